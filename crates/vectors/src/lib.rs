//! Reads and trains the word vectors that samesay uses.
//!
//! [`Vectors`] converts a file of any supported format once into a table in the cache, and maps that
//! table on later runs. [`train`] makes skip-gram vectors from plain text.

mod bytes;
mod cache;
mod dot;
mod error;
mod format;
mod index;
mod navec;
mod pieces;
mod safetensors;
#[cfg(feature = "train")]
mod skip_gram;
mod table;
mod vectors;
mod word2vec;

pub use dot::dot;
pub use error::Error;
#[cfg(feature = "train")]
pub use skip_gram::{SkipGram, TrainedVectors, train};
pub use vectors::Vectors;
