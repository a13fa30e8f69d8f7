//! `align`: what a one-to-one alignment of the words covers, leaves over and moves.

mod leftovers;
mod structure;
mod vectors;
mod weights;

use std::sync::Arc;

use samesay_abstractions::Pair;

use self::weights::Frequencies;
use crate::{Evidence, Examples, FeatureSet, Fitter, Need, State};

pub(super) fn set() -> FeatureSet {
    let columns = [leftovers::columns(), structure::columns(), vectors::columns(), weights::columns()].concat();
    let columns = columns.into_iter().map(|column| column.needing([Need::Lemmas, Need::AnyThesaurus])).collect();
    FeatureSet::fitted(
        "align",
        "Coverage, leftovers, crossings and roles under a one-to-one word alignment",
        columns,
        Align,
    )
}

struct Align;

impl Fitter for Align {
    fn gather(&self, pair: &Pair<'_>) -> Evidence {
        let mut values = Vec::with_capacity(64);
        leftovers::compute(pair, &mut values);
        structure::compute(pair, &mut values);
        vectors::compute(pair, &mut values);
        Evidence { values, terms: weights::terms(pair) }
    }

    fn uses_labels(&self) -> bool {
        false
    }

    fn fit(&self, examples: Examples<'_>) -> Arc<dyn State> {
        Arc::new(Frequencies::count(examples.evidence))
    }

    fn restore(&self, bytes: &[u8]) -> Option<Arc<dyn State>> {
        Some(Arc::new(Frequencies::from_bytes(bytes)?))
    }
}
