//! Similarity measures over sequences of symbols.

mod bleu;
pub mod cha;
mod chrf;
mod meteor;
mod nist;
mod overlap;
mod sequence;
mod shares;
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
pub use shares::{harmonic_mean, ratio};
pub use soft_cosine::soft_cosine;
pub use string::{Comparison, MEASURES, Measure, Similarities};
pub use ter::ter;
