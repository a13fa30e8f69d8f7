//! What fitting a system gives.

use samesay_learn::Learner;
use samesay_selection::Outcome;

use crate::{HeldOut, Scorer};

/// A system after training.
pub struct Fitted {
    /// What answers for pairs.
    pub scorer: Scorer,
    /// The positions in the system's layout of the columns that the scorer reads.
    pub columns: Vec<usize>,
    /// How feature selection went, if the system has it.
    pub selection: Option<Outcome>,
    /// The winner, if the system has a grid of learners.
    pub tuned: Option<Learner>,
    /// What fitting found out about training rows that it had held out, if anything.
    pub(crate) held_out: Option<HeldOut>,
}
