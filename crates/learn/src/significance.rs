//! Tests of whether two systems differ.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};

/// Differences below this share of the scores are rounding error.
const ROUNDING: f64 = 1e-12;

/// A paired t-test over folds, plain and corrected. Both are two-sided.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PairedTest {
    /// The mean of a − b.
    pub mean_difference: f64,
    /// The plain statistic, which takes the folds as independent.
    pub t: f64,
    /// Its p-value. Too small, because the folds' training rows overlap.
    pub p: f64,
    /// The statistic of Nadeau and Bengio, which allows for that overlap.
    pub t_corrected: f64,
    /// Its p-value.
    pub p_corrected: f64,
    /// Cohen's d: the mean of a − b over its standard deviation. It is 0 or ±[`Self::T_LIMIT`] where t is.
    pub effect_size: f64,
}

impl PairedTest {
    /// Stands for an infinite t, so that tables hold only finite numbers.
    pub const T_LIMIT: f64 = 1e6;
}

/// Compares two systems' scores on the same folds. `test_to_train` is held-out rows over training rows in a fold.
///
/// Systems that never differ, or have under two folds, get t = 0 and p = 1. A difference that is the same in every
/// fold gets t = ±[`PairedTest::T_LIMIT`] and p = 0.
///
/// # Panics
/// If `a` and `b` differ in length.
pub fn paired_t_test(a: &[f64], b: &[f64], test_to_train: f64) -> PairedTest {
    assert_eq!(a.len(), b.len(), "both systems need a score on every fold");
    let folds = a.len() as f64;
    let differences = || a.iter().zip(b).map(|(a, b)| a - b);
    let noise = ROUNDING * a.iter().chain(b).fold(0.0, |largest, score| score.abs().max(largest));
    let mean = differences().sum::<f64>() / folds.max(1.0);
    let mean = if mean.abs() <= noise { 0.0 } else { mean };
    let variance = differences().map(|d| (d - mean) * (d - mean)).sum::<f64>() / (folds - 1.0);
    let test = |variance_factor: f64| {
        let t = mean / (variance * variance_factor).sqrt();
        match StudentsT::new(0.0, 1.0, folds - 1.0) {
            Ok(_) if mean != 0.0 && variance.sqrt() <= noise => (PairedTest::T_LIMIT.copysign(mean), 0.0),
            Ok(distribution) if t.is_finite() => (t, (2.0 * distribution.sf(t.abs())).min(1.0)),
            _ => (0.0, 1.0),
        }
    };
    let ((t, p), (t_corrected, p_corrected)) = (test(1.0 / folds), test(1.0 / folds + test_to_train));
    let (effect_size, _) = test(1.0);
    PairedTest { mean_difference: mean, t, p, t_corrected, p_corrected, effect_size }
}

/// Holm's step-down correction of a family of p-values, in their given order.
pub fn holm(p: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p.len()).collect();
    order.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
    let (mut adjusted, mut highest) = (vec![0.0; p.len()], 0.0_f64);
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(((p.len() - rank) as f64 * p[index]).min(1.0));
        adjusted[index] = highest;
    }
    adjusted
}

/// McNemar's test of two systems on the same test rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct McNemar {
    /// Rows that only the first system gets right.
    pub only_a: usize,
    /// Rows that only the second system gets right.
    pub only_b: usize,
    /// The exact two-sided p-value; 1 when the two counts are equal.
    pub p: f64,
    /// Cohen's g: the first system's share of those rows, minus a half. It is 0 when there are none.
    pub effect_size: f64,
}

/// Compares the accuracy of two systems' predictions by the exact binomial form of McNemar's test.
///
/// # Panics
/// If the slices differ in length.
pub fn mcnemar(truth: &[usize], a: &[usize], b: &[usize]) -> McNemar {
    assert!(a.len() == truth.len() && b.len() == truth.len(), "both systems need a prediction for every row");
    let only = |right: &[usize], wrong: &[usize]| {
        (0..truth.len()).filter(|&row| right[row] == truth[row] && wrong[row] != truth[row]).count()
    };
    let (only_a, only_b) = (only(a, b), only(b, a));
    let p = match Binomial::new(0.5, (only_a + only_b) as u64) {
        Ok(coin) if only_a.abs_diff(only_b) > 1 => (2.0 * coin.cdf(only_a.min(only_b) as u64)).min(1.0),
        _ => 1.0,
    };
    let effect_size = (only_a as f64 - only_b as f64) / (2 * (only_a + only_b)).max(1) as f64;
    McNemar { only_a, only_b, p, effect_size }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(a: &[f64], b: &[f64]) -> [f64; 4] {
        let test = paired_t_test(a, b, 0.5);
        [test.t, test.p, test.t_corrected, test.p_corrected]
    }

    #[test]
    fn no_evidence_of_a_difference_gives_p_one() {
        assert_eq!(outcome(&[0.7, 0.8], &[0.7, 0.8]), [0., 1., 0., 1.]);
        assert_eq!(outcome(&[0.1 + 0.2; 3], &[0.3; 3]), [0., 1., 0., 1.]);
        assert_eq!(outcome(&[0.9], &[0.1]), [0., 1., 0., 1.]);
        assert_eq!(paired_t_test(&[0.7, 0.8], &[0.7, 0.8], 0.5).effect_size, 0.0);
        assert_eq!(outcome(&[], &[]), [0., 1., 0., 1.]);
        assert_eq!(mcnemar(&[0, 1], &[0, 0], &[0, 0]), McNemar { only_a: 0, only_b: 0, p: 1.0, effect_size: 0.0 });
    }

    #[test]
    fn a_constant_difference_is_finite_despite_rounding() {
        assert_eq!(outcome(&[0.1, 0.2, 0.7], &[0.2, 0.3, 0.8]), [-1e6, 0., -1e6, 0.]);
        assert_eq!(paired_t_test(&[0.1, 0.2, 0.7], &[0.2, 0.3, 0.8], 0.5).effect_size, -1e6);
    }
}
