//! Fits a described system to sentence pairs, and scores pairs with it.
//!
//! A [`System`] describes feature sets, options, learners and feature selection. A [`Pipeline`] turns text into a
//! [`FeatureTable`], [`fit`] fits a system to some of its rows, and the [`Scorer`] that comes of it answers for any pair.

mod ablation;
mod asset;
mod coverage;
mod cut;
mod environment;
mod error;
mod explanation;
mod extractor;
#[cfg(feature = "encoder")]
mod finetune;
mod fit;
mod fit_features;
mod fitted;
mod folds;
mod layout;
mod learners;
mod live;
#[cfg(test)]
mod needs_tests;
mod order;
mod pipeline;
mod prediction;
mod predictor;
mod preset;
mod pretrained;
mod recognition;
mod remembering;
mod resolving;
mod scorer;
mod sentences;
mod setup;
mod states;
mod system;
mod table;
mod training;

pub use asset::Asset;
pub use cut::{Cut, Scope};
pub use environment::Environment;
pub use error::Error;
pub use explanation::{AlignedWord, Contribution, Explanation};
pub use extractor::Extractor;
pub use fit::{fit, fit_and_score};
pub use fitted::Fitted;
pub use folds::{folds, pooled};
pub use layout::Layout;
pub use learners::Learners;
pub use order::note_ordered_by_labels;
pub use pipeline::Pipeline;
pub use prediction::{HeldOut, Prediction, Stage, answers, probability_columns};
pub use predictor::Predictor;
pub use preset::Preset;
pub use recognition::{language_sample, texts_of};
pub use scorer::{Scorer, StoredReading, StoredScorer};
pub use sentences::links;
pub use setup::{AnnotatorChoice, EncoderChoice, LexiconChoice, Setup};
pub use system::{Ablation, FineTuning, System, Tuning};
pub use table::FeatureTable;
pub use training::Training;
