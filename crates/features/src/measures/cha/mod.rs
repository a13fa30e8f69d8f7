//! Measures between two vectors from Cha (2007), "Comprehensive survey on distance/similarity measures
//! between probability density functions".
//!
//! A measure is one line of [`MEASURES`]. The terms that it sums are in `sums.rs`, a line each.

mod inputs;
mod sums;
#[cfg(test)]
mod tests;

use inputs::Inputs;
use sums::{Sums, sums};

/// Keeps Kulczynski's similarity, which is infinite for equal vectors, at 100 or less.
const MIN_GAP: f64 = 0.01;

/// One of the survey's measures.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    /// Its name in the survey.
    pub name: &'static str,
    /// What it says of two vectors, in plain words.
    pub meaning: &'static str,
    formula: fn(&Sums) -> f64,
}

const fn measure(name: &'static str, meaning: &'static str, formula: fn(&Sums) -> f64) -> Measure {
    Measure { name, meaning, formula }
}

/// The survey's measures by family, without cosine and without those that are a multiple of another.
#[rustfmt::skip]
pub const MEASURES: [Measure; 44] = [
    // Lp
    measure("euclidean", "straight-line distance", |s| s.squared_euclidean.sqrt()),
    measure("city_block", "total difference", |s| s.city_block),
    measure("minkowski", "distance that stresses large differences", |s| libm::cbrt(s.cubes)),
    measure("chebyshev", "largest difference", |s| s.chebyshev),
    // L1
    measure("sorensen", "total difference over total size", |s| share(s.city_block, s.magnitude)),
    measure("soergel", "unshared part of the union", |s| s.gap / s.max),
    measure("kulczynski_distance", "difference over overlap", |s| s.gap / s.min),
    measure("canberra", "total relative difference", |s| s.canberra),
    measure("lorentzian", "distance that damps large differences", |s| s.lorentzian),
    // Intersection
    measure("intersection", "overlap", |s| s.min),
    measure("wave_hedges", "differences over the larger values", |s| s.wave_hedges),
    measure("czekanowski", "unshared part of the total", |s| s.gap / (s.min + s.max)),
    measure("motyka", "union over the total", |s| s.max / (s.min + s.max)),
    measure("kulczynski_similarity", "overlap over difference", |s| s.min / s.gap.max(MIN_GAP)),
    measure("ruzicka", "overlap over union", |s| s.min / s.max),
    // Inner product
    measure("inner_product", "dot product", |s| s.inner_product),
    measure("harmonic_mean", "overlap by harmonic means", |s| s.harmonic_mean),
    measure("kumar_hassebrook", "dot product over joint size", |s| share(s.inner_product, s.squares - s.inner_product)),
    measure("jaccard", "squared distance over joint size", |s| share(s.squared_euclidean, s.squares - s.inner_product)),
    measure("dice", "squared distance over total size", |s| share(s.squared_euclidean, s.squares)),
    // Squared chord
    measure("fidelity", "overlap by geometric means", |s| s.fidelity),
    measure("bhattacharyya", "lack of overlap on a log scale", |s| -libm::log1p(-0.5 * s.squared_chord)),
    measure("matusita", "distance by square roots", |s| s.squared_chord.sqrt()),
    measure("squared_chord", "squared distance by square roots", |s| s.squared_chord),
    // Chi-square
    measure("squared_euclidean", "squared straight-line distance", |s| s.squared_euclidean),
    measure("pearson", "squared differences over the second", |s| s.pearson),
    measure("neyman", "squared differences over the first", |s| s.neyman),
    measure("squared_chi", "squared differences over both", |s| s.squared_chi),
    measure("divergence", "total squared relative difference", |s| s.divergence),
    measure("clark", "relative straight-line distance", |s| (0.5 * s.divergence).sqrt()),
    measure("additive_chi", "squared differences over each in turn", |s| s.pearson + s.neyman),
    // Entropy
    measure("kullback_leibler", "information lost in taking the second for the first", |s| not_negative(s.kullback_leibler)),
    measure("jeffreys", "information lost in taking each for the other", |s| not_negative(s.jeffreys)),
    measure("k_divergence", "information lost in taking the mean for the first", |s| not_negative(s.k_divergence)),
    measure("topsoe", "information lost in taking the mean for each", |s| not_negative(s.topsoe)),
    // Combinations
    measure("taneja", "gap between arithmetic and geometric means", |s| not_negative(s.taneja)),
    measure("kumar_johnson", "relative difference of squares", |s| s.kumar_johnson),
    measure("average_l1_linf", "mean of total and largest difference", |s| 0.5 * (s.city_block + s.chebyshev)),
    // Vicissitude
    measure("vicis_wave_hedges", "differences over the smaller values", |s| s.vicis_wave_hedges),
    measure("vicis_chi_1", "squared differences over the smaller squares", |s| s.vicis_chi_1),
    measure("vicis_chi_2", "squared differences over the smaller values", |s| s.vicis_chi_2),
    measure("vicis_chi_3", "squared differences over the larger values", |s| s.vicis_chi_3),
    measure("max_chi", "larger one-sided chi-square distance", |s| s.pearson.max(s.neyman)),
    measure("min_chi", "smaller one-sided chi-square distance", |s| s.pearson.min(s.neyman)),
];

/// The value of each of [`MEASURES`], finite for any input.
pub fn compare(first: &[f32], second: &[f32]) -> [f32; MEASURES.len()] {
    let Inputs { vectors: [x, y], distributions: [p, q] } = Inputs::new(first, second);
    let sums = sums(&x, &y, &p, &q);
    MEASURES.map(|measure| (measure.formula)(&sums) as f32)
}

/// A divergence whose terms have both signs. Between near-equal vectors they cancel, and rounding can leave less than 0.
fn not_negative(divergence: f64) -> f64 {
    if divergence > 0.0 { divergence } else { 0.0 }
}

/// `part / whole`, or 0 for two zero vectors.
fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
