//! `tfkld`: discriminative term weights and a low-rank projection (Ji and Eisenstein 2013).

mod space;
mod svd;
mod terms;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use samesay_abstractions::Pair;

use self::space::Space;
use crate::{Evidence, Examples, FeatureSet, Fitter, Need, State};

pub(super) fn set() -> FeatureSet {
    let columns = space::columns().into_iter().map(|column| column.needing([Need::Lemmas])).collect();
    FeatureSet::fitted("tfkld", "Similarity in the words and phrases that best tell the classes apart", columns, TfKld)
}

struct TfKld;

impl Fitter for TfKld {
    fn gather(&self, pair: &Pair<'_>) -> Evidence {
        Evidence { values: Vec::new(), terms: terms::of_pair(pair) }
    }

    fn uses_labels(&self) -> bool {
        true
    }

    fn fit(&self, examples: Examples<'_>) -> Arc<dyn State> {
        Arc::new(Space::fit(examples))
    }

    fn restore(&self, bytes: &[u8]) -> Option<Arc<dyn State>> {
        Some(Arc::new(Space::from_bytes(bytes)?))
    }
}
