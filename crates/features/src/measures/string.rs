//! The nine string similarity measures of Malakasiotis 2009, over tokens and not characters.
//!
//! Each is a similarity in [0, 1]. Two empty sequences score 1, and one empty sequence scores 0.

use rapidfuzz::distance::jaro_winkler;
use samesay_abstractions::{Symbol, Symbols};

use super::{Overlap, edit_similarity, ratio};

/// The length of the n-grams in the n-gram measure.
pub(super) const N: usize = 3;

/// Two sequences, neither empty, with the counts that several measures share.
#[derive(Clone, Copy)]
pub(super) struct Operands<'a> {
    pub a: &'a [Symbol],
    pub b: &'a [Symbol],
    pub tokens: Overlap,
    pub ngrams: Overlap,
}

/// One similarity measure.
pub struct Measure {
    /// How the names of its columns end.
    pub name: &'static str,
    /// What it measures, in plain words.
    pub meaning: &'static str,
    pub(super) similarity: fn(&Operands<'_>) -> f64,
    /// For a costly measure, a cheap value that it never exceeds.
    pub(super) ceiling: Option<fn(&Operands<'_>) -> f64>,
}

const fn cheap(name: &'static str, meaning: &'static str, similarity: fn(&Operands<'_>) -> f64) -> Measure {
    Measure { name, meaning, similarity, ceiling: None }
}

/// The measures, in the paper's order.
pub const MEASURES: &[Measure] = &[
    Measure { ceiling: Some(levenshtein_ceiling), ..cheap("levenshtein", "edit similarity", levenshtein) },
    Measure { ceiling: Some(jaro_winkler_ceiling), ..cheap("jaro_winkler", "Jaro-Winkler similarity", jaro_winkler) },
    cheap("manhattan", "Manhattan similarity", manhattan),
    cheap("euclidean", "Euclidean similarity", euclidean),
    cheap("cosine", "cosine similarity", cosine),
    cheap("trigram", "shared runs of three", ngram),
    cheap("matching", "matching coefficient", matching),
    cheap("dice", "Dice overlap", dice),
    cheap("jaccard", "Jaccard overlap", jaccard),
];

/// One value for each of [`MEASURES`].
pub type Similarities = [f64; MEASURES.len()];

fn levenshtein(x: &Operands<'_>) -> f64 {
    edit_similarity(x.a, x.b)
}

/// Every token that the other side lacks costs an edit.
fn levenshtein_ceiling(x: &Operands<'_>) -> f64 {
    ratio(x.tokens.shared, x.a.len().max(x.b.len()))
}

fn jaro_winkler(x: &Operands<'_>) -> f64 {
    jaro_winkler::similarity(x.a.iter().copied(), x.b.iter().copied())
}

/// At best every shared token matches, in order, and the common prefix earns its bonus.
fn jaro_winkler_ceiling(x: &Operands<'_>) -> f64 {
    let jaro = (ratio(x.tokens.shared, x.a.len()) + ratio(x.tokens.shared, x.b.len()) + 1.0) / 3.0;
    let prefix = x.a.iter().zip(x.b).take(4).take_while(|(a, b)| a == b).count();
    jaro + 0.1 * prefix as f64 * (1.0 - jaro)
}

/// One minus the L1 distance of the counts over its largest value, the total length.
fn manhattan(x: &Operands<'_>) -> f64 {
    x.tokens.dice()
}

/// One minus the L2 distance of the counts over its value for sequences that share nothing.
fn euclidean(x: &Operands<'_>) -> f64 {
    1.0 - ratio(x.tokens.squares - 2 * x.tokens.dot, x.tokens.squares).sqrt()
}

fn cosine(x: &Operands<'_>) -> f64 {
    x.tokens.shared_types as f64 / ((x.tokens.types[0] * x.tokens.types[1]) as f64).sqrt()
}

/// Sequences too short for any n-gram score 1 if they are equal.
fn ngram(x: &Operands<'_>) -> f64 {
    if x.ngrams.lengths == [0, 0] { f64::from(x.a == x.b) } else { x.ngrams.dice() }
}

fn matching(x: &Operands<'_>) -> f64 {
    ratio(x.tokens.shared_types, x.tokens.types[0].max(x.tokens.types[1]))
}

fn dice(x: &Operands<'_>) -> f64 {
    ratio(2 * x.tokens.shared_types, x.tokens.types[0] + x.tokens.types[1])
}

fn jaccard(x: &Operands<'_>) -> f64 {
    ratio(x.tokens.shared_types, x.tokens.types[0] + x.tokens.types[1] - x.tokens.shared_types)
}

/// Two sequences made ready for the measures.
pub struct Comparison<'a> {
    pub(super) tokens: &'a Symbols,
    pub(super) ngrams: Symbols,
}

impl<'a> Comparison<'a> {
    /// Prepares the two sequences.
    pub fn new(tokens: &'a Symbols) -> Self {
        Self { tokens, ngrams: tokens.ngrams(N) }
    }

    /// Every measure on the whole sequences.
    pub fn similarities(&self) -> Similarities {
        let (a, b) = (self.tokens.a(), self.tokens.b());
        if a.is_empty() || b.is_empty() || a == b {
            return [f64::from(a == b); _];
        }
        Operands { a, b, tokens: Overlap::of(self.tokens), ngrams: Overlap::of(&self.ngrams) }.similarities()
    }
}

impl Operands<'_> {
    #[inline]
    pub(super) fn similarities(&self) -> Similarities {
        std::array::from_fn(|index| (MEASURES[index].similarity)(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn similarities(a: &str, b: &str) -> Similarities {
        Comparison::new(&Symbols::new(a.chars().map(u64::from), b.chars().map(u64::from))).similarities()
    }

    #[test]
    fn agrees_with_a_hand_calculation() {
        // Counts of a, b, c, d, e: (2, 1, 1, 1, 0) and (1, 1, 1, 0, 1). Three tokens match in order,
        // all of them in the prefix.
        let jaro = (3.0 / 5.0 + 3.0 / 4.0 + 1.0) / 3.0;
        let expected = [
            1.0 - 2.0 / 5.0,
            jaro + 0.3 * (1.0 - jaro),
            1.0 - 3.0 / 9.0,
            1.0 - (3.0_f64 / 11.0).sqrt(),
            3.0 / 4.0,
            2.0 / 5.0,
            3.0 / 4.0,
            6.0 / 8.0,
            3.0 / 5.0,
        ];
        for ((actual, expected), measure) in similarities("abcad", "abce").iter().zip(expected).zip(MEASURES) {
            assert!((actual - expected).abs() < 1e-12, "{}: {actual} is not {expected}", measure.name);
        }
    }

    #[test]
    fn empty_and_short_sequences_have_fixed_values() {
        assert_eq!(similarities("", ""), [1.0; 9]);
        assert_eq!(similarities("a", ""), [0.0; 9]);
        assert_eq!(similarities("a", "a"), [1.0; 9]);
        assert_eq!(similarities("ab", "c"), [0.0; 9]);
    }
}
