//! Feature sets that learn a state from training pairs, such as term weights.

use std::sync::Arc;

use samesay_abstractions::Pair;

/// What a fitted set keeps of a pair, so that the text is analysed once however many folds there are.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// Numbers, in an order of the set's own.
    pub values: Vec<f32>,
    /// Identities of terms, likewise.
    pub terms: Vec<u64>,
}

/// The training pairs of one split.
#[derive(Clone, Copy)]
pub struct Examples<'a> {
    /// One for each pair.
    pub evidence: &'a [&'a Evidence],
    /// The class of each pair. It is empty unless [`Fitter::uses_labels`].
    pub labels: &'a [usize],
    /// The number of classes. Of two, 1 is the paraphrase.
    pub classes: usize,
    /// All randomness comes from it.
    pub seed: u64,
}

/// How a fitted set learns.
pub trait Fitter: Send + Sync {
    /// What fitting and measuring need to know of `pair`.
    fn gather(&self, pair: &Pair<'_>) -> Evidence;

    /// Whether the state depends on labels. If so, training rows get their values from states
    /// that were fitted without them.
    fn uses_labels(&self) -> bool;

    /// Learns the state.
    fn fit(&self, examples: Examples<'_>) -> Arc<dyn State>;

    /// Reads what [`State::to_bytes`] wrote, or gives `None` if it is damaged.
    fn restore(&self, bytes: &[u8]) -> Option<Arc<dyn State>>;
}

/// What a fitted set has learned.
pub trait State: Send + Sync {
    /// Pushes one finite value for each of the set's columns.
    fn compute(&self, evidence: &Evidence, row: &mut Vec<f32>);

    /// The state as a model file holds it: the same bytes for the same state, on any machine.
    fn to_bytes(&self) -> Vec<u8>;
}
