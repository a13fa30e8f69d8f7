//! BERT, RoBERTa and XLM-R encoders on a CPU: sentence vectors, entailment and fine-tuning.
//!
//! A [`Checkpoint`] is a model's files. A [`SentenceEncoder`] and an [`Entailment`] model use one as
//! it is, and [`fine_tune`] trains its top layers into a [`Tuned`] classifier of pairs.

mod checkpoint;
mod entailment;
mod error;
mod network;
mod sentences;
mod sets;
mod tokens;
mod tuning;

pub use checkpoint::Checkpoint;
pub use entailment::Entailment;
pub use error::Error;
pub use sentences::{SentenceEncoder, TokenVectors};
pub use sets::feature_sets;
pub use tuning::{PairOrder, Schedule, Tuned, fine_tune};
