//! What mining asks of a model.

use std::sync::Arc;

use samesay_abstractions::Language;
use samesay_resources::Progress;

/// Judges the candidates that an index proposes.
pub trait Verifier: Sync {
    /// Its own errors, which those of mining join.
    type Error: From<crate::Error>;

    /// The language whose spelling the index folds.
    fn spelling(&self) -> &Language;

    /// The least probability that it takes for a match.
    fn match_threshold(&self) -> f64;

    /// Refuses a list that it cannot judge.
    fn check_list(&self, texts: &[&str]) -> Result<(), Self::Error>;

    /// For each pair, the probability that its texts say the same.
    fn verify(&self, pairs: &[[&str; 2]], progress: &dyn Progress) -> Result<Vec<f64>, Self::Error>;

    /// A vector of length 1 for each text.
    fn sentence_vectors(&self, texts: &[&str], progress: &Arc<dyn Progress>) -> Result<Vec<Vec<f32>>, Self::Error>;
}
