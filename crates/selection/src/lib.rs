//! Forward hill-climbing and beam search over feature subsets. This crate sees numbers, never text.

mod error;
mod maxent;
mod ridge;
mod scorer;
mod search;
mod settings;

pub use error::Error;
pub use maxent::MaxEntScorer;
pub use scorer::{Family, RefitScorer, Stop, SubsetScorer};
pub use search::{Outcome, Step, beam_search, select};
pub use settings::{Search, Selection};
