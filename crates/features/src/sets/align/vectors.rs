//! Carries the alignment on by word vectors, where the setup has them.

use samesay_abstractions::Pair;

use super::{damped, push_sides};
use crate::sets::min_and_max;
use crate::{Column, Need};

/// Below this cosine two words are no partners.
const LEAST_COSINE: f32 = 0.2;
/// From this cosine on they count as saying nearly the same.
const CLOSE_COSINE: f32 = 0.5;

pub(super) fn columns() -> Vec<Column> {
    let columns = [
        min_and_max("align.vectors.coverage", "share of content words matched, counting close ones in part"),
        min_and_max("align.vectors.nearest", "closeness of the unshared words to the other sentence"),
        min_and_max("align.vectors.left", "content words with nothing close in the other sentence"),
    ];
    columns.into_iter().flatten().map(|column| column.needing([Need::ChosenVectors])).collect()
}

pub(super) fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    if pair.context.vectors.is_none() {
        return row.extend([0.0; 6]);
    }
    let (vocabulary, embedding) = (pair.vocabulary(), pair.embedding());
    let rest = [0, 1].map(|side| vocabulary.remainder(side).collect::<Vec<_>>());
    let (mut nearest, mut partnered) = (vec![0.0_f32; vocabulary.words.len()], vec![0.0_f32; vocabulary.words.len()]);
    let mut candidates = Vec::new();
    for (side, &word) in rest.iter().enumerate().flat_map(|(side, rest)| rest.iter().map(move |word| (side, word))) {
        // Two unshared words are compared once, from the first sentence.
        let opposite =
            |&other: &usize| vocabulary.occurs_in[other][1 - side] && (side == 0 || vocabulary.occurs_in[other][side]);
        for other in (0..vocabulary.words.len()).filter(opposite) {
            let cosine = embedding.cosine(word, other);
            nearest[word] = nearest[word].max(cosine);
            if !vocabulary.occurs_in[other][side] {
                nearest[other] = nearest[other].max(cosine);
                candidates.extend((cosine >= LEAST_COSINE).then_some((cosine, word, other)));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (cosine, one, other) in candidates {
        if partnered[one] == 0.0 && partnered[other] == 0.0 {
            (partnered[one], partnered[other]) = (cosine, cosine);
        }
    }
    let sum = |side: usize, values: &[f32]| rest[side].iter().map(|&word| f64::from(values[word])).sum::<f64>();
    let size = |side: usize| vocabulary.occurs_in.iter().filter(|occurs_in| occurs_in[side]).count().max(1) as f64;
    push_sides(row, |side| 1.0 - (rest[side].len() as f64 - sum(side, &partnered)) / size(side));
    push_sides(row, |side| if rest[side].is_empty() { 1.0 } else { sum(side, &nearest) / rest[side].len() as f64 });
    push_sides(row, |side| damped(rest[side].iter().filter(|&&word| nearest[word] < CLOSE_COSINE).count()));
}
