//! Carries the alignment on by word vectors, where the setup has them.

use samesay_abstractions::Pair;

use crate::sets::definition::Formula::{self, EachSide};
use crate::sets::definition::{Definition, damped, formula_columns, push_values};
use crate::{Column, Need};

/// Below this cosine two words are no partners.
const LEAST_COSINE: f32 = 0.2;
/// From this cosine on they count as saying nearly the same.
const CLOSE_COSINE: f32 = 0.5;

/// How close the unshared words are to the other sentence. Words are numbered as in the pair's vocabulary.
struct Closeness {
    /// The unshared words of each sentence.
    rest: [Vec<usize>; 2],
    /// How many distinct content words each sentence has.
    sizes: [usize; 2],
    /// Each word's highest cosine with a word opposite.
    nearest: Vec<f32>,
    /// Each word's cosine with its partner, or 0.
    partnered: Vec<f32>,
}

type Measure = Formula<fn(&Closeness) -> f64, fn(&Closeness, usize) -> f64>;

const COLUMNS: &[Definition<Measure>] = &[
    ("coverage", "share of content words matched, counting close ones in part", EachSide(Closeness::coverage)),
    ("nearest", "closeness of the unshared words to the other sentence", EachSide(Closeness::mean_nearest)),
    ("left", "content words with nothing close in the other sentence", EachSide(Closeness::left)),
];

pub(super) fn columns() -> Vec<Column> {
    formula_columns("align.vectors", COLUMNS, &[Need::ChosenVectors])
}

pub(super) fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    match pair.context.vectors {
        Some(_) => push_values(COLUMNS, &closeness(pair), row),
        None => row.extend([0.0; 2 * COLUMNS.len()]),
    }
}

fn closeness(pair: &Pair<'_>) -> Closeness {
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
                if cosine >= LEAST_COSINE {
                    candidates.push((cosine, word, other));
                }
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (cosine, one, other) in candidates {
        if partnered[one] == 0.0 && partnered[other] == 0.0 {
            (partnered[one], partnered[other]) = (cosine, cosine);
        }
    }
    let sizes = [0, 1].map(|side| vocabulary.size(side));
    Closeness { rest, sizes, nearest, partnered }
}

impl Closeness {
    fn coverage(&self, side: usize) -> f64 {
        let uncovered = self.rest[side].len() as f64 - self.sum(side, &self.partnered);
        1.0 - uncovered / self.sizes[side].max(1) as f64
    }

    fn mean_nearest(&self, side: usize) -> f64 {
        if self.rest[side].is_empty() { 1.0 } else { self.sum(side, &self.nearest) / self.rest[side].len() as f64 }
    }

    fn left(&self, side: usize) -> f64 {
        damped(self.rest[side].iter().filter(|&&word| self.nearest[word] < CLOSE_COSINE).count())
    }

    fn sum(&self, side: usize, cosines: &[f32]) -> f64 {
        self.rest[side].iter().map(|&word| f64::from(cosines[word])).sum()
    }
}
