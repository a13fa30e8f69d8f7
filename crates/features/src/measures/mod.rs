//! Similarity measures over sequences of symbols.

mod bleu;
pub mod cha;
mod chrf;
mod meteor;
mod nist;
mod overlap;
mod sequence;
mod soft_cosine;
mod string;
mod ter;
#[cfg(test)]
mod translation_tests;
mod window;

pub use bleu::{bleu, ngram_overlaps};
pub use chrf::chrf;
pub use meteor::meteor;
pub use nist::nist;
pub use overlap::Overlap;
pub use sequence::{edit_similarity, longest_common_subsequence, longest_common_substring, skip_gram_overlap};
pub use soft_cosine::soft_cosine;
pub use string::{Comparison, MEASURES, Measure, Similarities};
pub use ter::ter;

/// `part / whole`, or 0 when there is no whole.
#[inline]
pub fn ratio(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// The F-measure of two shares, or 0 when both are 0.
#[inline]
pub fn harmonic_mean(a: f64, b: f64) -> f64 {
    if a + b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 }
}
