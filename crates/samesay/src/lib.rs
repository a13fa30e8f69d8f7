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
//! [`mining`] finds the paraphrases in a list, and [`judging`] turns rows into the columns of `samesay predict`.
//! [`abstractions`] and [`features`] are for writing a measure of your own.

mod built_in;
mod choices;
mod decision;
mod error;
mod evaluation;
mod file;
mod fingerprints;
mod grading;
pub mod judging;
pub mod mining;
mod model;
mod model_name;
mod trainer;

pub use choices::Choices;
pub use error::Error;
pub use evaluation::Evaluation;
pub use fingerprints::Fingerprints;
pub use model::Model;
pub use model_name::ModelName;
pub use samesay_abstractions as abstractions;
pub use samesay_corpus::{Corpus, LabelOptions, Task, TextPair};
pub use samesay_engine::{Environment, Explanation, Extractor, Prediction, Preset, Setup, System};
pub use samesay_features as features;
pub use samesay_learn::Target;
pub use samesay_resources::{Advice, FrontEnd, Progress};
pub use trainer::Trainer;
