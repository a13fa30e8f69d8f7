//! Decides whether two sentences say the same thing.
//!
//! ```
//! use samesay::{Corpus, Model, Trainer};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (pairs, path) = (folder.path().join("pairs.tsv"), folder.path().join("pairs.model"));
//! # std::fs::write(&pairs, samesay_data_sample::TRAIN)?;
//! let model = Trainer::default().train(&Corpus::read(pairs)?)?;
//! println!("{:.1}% right in cross-validation", model.cross_validation().accuracy);
//! model.save(&path)?;
//!
//! let model = Model::open(&path)?;
//! let predictions = model.predict([("The shop opens at noon.", "At noon the shop opens.")])?;
//! assert!(predictions[0].probability() > 0.5);
//! println!("{}", model.compare("The shop opens at noon.", "The bridge was closed for a year.")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Underneath, a [`System`] describes feature sets, options, learners and feature selection. A
//! [`Pipeline`] turns text into a [`FeatureTable`], and [`fit`] fits a system to some of its rows.

mod ablation;
mod choices;
mod coverage;
mod cut;
mod environment;
mod error;
mod evaluation;
mod explanation;
mod extractor;
mod finetune;
mod fit;
mod folds;
mod layout;
mod learners;
mod live;
pub mod mining;
mod model;
mod pipeline;
mod predictor;
mod preset;
mod pretrained;
mod recognition;
mod remembering;
mod sentences;
mod setup;
mod states;
mod system;
mod table;
mod text;
mod training;
#[cfg_attr(not(feature = "encoder"), path = "untuned.rs")]
mod tuned;

pub use ablation::Ablation;
pub use choices::Choices;
pub use cut::{Cut, Scope};
pub use environment::Environment;
pub use error::Error;
pub use evaluation::Evaluation;
pub use explanation::{AlignedWord, Contribution, Explanation};
pub use extractor::Extractor;
pub use finetune::FineTuning;
pub use fit::{Fitted, fit};
pub use folds::{folds, pooled};
pub use layout::Layout;
pub use learners::Learners;
pub use model::{Model, ModelFault, Stage, Trainer};
pub use pipeline::Pipeline;
pub use predictor::{Prediction, Predictor, probability_columns};
pub use preset::Preset;
pub use recognition::texts_of;
pub use samesay_abstractions as abstractions;
pub use samesay_corpus::{self as corpus, Corpus};
pub use samesay_features as features;
pub use samesay_learn::{self as learn, Target};
pub use sentences::links;
pub use setup::{AnnotatorChoice, EncoderChoice, LexiconChoice, Setup};
pub use states::States;
pub use system::{System, Tuning};
pub use table::FeatureTable;
pub use text::{MAX_CHARACTERS, TextFault, check_text};
pub use training::Training;
