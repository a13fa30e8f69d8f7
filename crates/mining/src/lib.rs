//! Finds the paraphrases in a list of texts: an index proposes candidates, and a [`Verifier`] judges them.

mod candidates;
mod error;
mod found;
mod groups;
mod index;
mod list;
mod meaning;
mod miner;
mod pool;
mod sample;
mod spelling;
mod verifier;

pub use candidates::Candidates;
pub use error::Error;
pub use found::Found;
pub use groups::{Match, Member};
pub use list::List;
pub use miner::{Miner, repeats};
pub use pool::Goal;
pub use sample::{Estimate, sample, threshold_for};
pub use verifier::Verifier;
