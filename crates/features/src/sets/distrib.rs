//! Distributional measures: Cha's survey on averaged word vectors (Pronoza and Yagunova 2015, section IV.C).

use crate::measures::cha;
use crate::{Column, FeatureSet, Need};

pub(super) fn set() -> FeatureSet {
    let columns = cha::MEASURES.map(|measure| {
        Column::new(format!("distrib.{}", measure.name), format!("the sentences' vectors: {}", measure.meaning))
            .needing([Need::Lemmas, Need::Vectors])
    });
    FeatureSet::fixed("distrib", "Cha's measures between averaged word vectors", columns.into(), |pair, row| {
        let [a, b] = pair.averages();
        row.extend(cha::compare(a, b));
    })
}
