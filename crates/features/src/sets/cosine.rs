//! The cosine of averaged word vectors, and its two variations (Pronoza and Yagunova 2015, section IV-C).

use samesay_abstractions::Pair;
use samesay_vectors::dot;

use crate::measures::soft_cosine;
use crate::{Column, FeatureSet, Need};

/// Unrelated words have small cosines, which would outweigh the related ones by their number.
const LEAST_WORD_COSINE: f32 = 0.3;

pub(super) fn set() -> FeatureSet {
    let column = Column::new("cosine", "cosine of the averaged word vectors").needing([Need::Lemmas, Need::Vectors]);
    FeatureSet::fixed("cosine", "Cosine of the averaged word vectors", vec![column], |pair, row| {
        row.push(cosine(pair.averages()));
    })
}

pub(super) fn extended_set() -> FeatureSet {
    let columns = [
        Column::new("cosine_ext.rest", "cosine of the vectors of the unshared words"),
        Column::new("cosine_ext.matrix", "overlap of words, counting those with close vectors in part"),
    ];
    let columns = columns.map(|column| column.needing([Need::Lemmas, Need::Vectors])).into();
    FeatureSet::fixed(
        "cosine_ext",
        "Cosine of the differing words, and the matrix metric on word cosines",
        columns,
        extended,
    )
}

fn extended(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let (vocabulary, embedding) = (pair.vocabulary(), pair.embedding());
    let nothing_differs = vocabulary.occurs_in.iter().all(|&occurs_in| occurs_in == [true; 2]);
    row.push(if nothing_differs {
        1.0
    } else {
        cosine(&[0, 1].map(|side| embedding.average(vocabulary.remainder(side))))
    });

    let words = (0..vocabulary.words.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let cosines = words.map(|(one, other)| (one, other, embedding.cosine(one, other)));
    let similar =
        cosines.filter(|&(.., cosine)| cosine >= LEAST_WORD_COSINE).map(|(i, j, cosine)| (i, j, cosine.into()));
    row.push(soft_cosine(&vocabulary.occurs_in, similar) as f32);
}

/// 0 if either vector is all zeros.
fn cosine([a, b]: &[Vec<f32>; 2]) -> f32 {
    let norms = dot(a, a).sqrt() * dot(b, b).sqrt();
    if norms > 0.0 { (dot(a, b) / norms).clamp(-1.0, 1.0) } else { 0.0 }
}
