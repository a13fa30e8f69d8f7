//! Tests of whether two systems differ.

use std::collections::BTreeMap;

use statrs::distribution::{Binomial, ContinuousCDF, Discrete, StudentsT};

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
    /// The exact two-sided p-value, with each group of rows as one piece of evidence; 1 when the two counts are equal.
    pub p: f64,
    /// Cohen's g: the first system's share of those rows, minus a half. It is 0 when there are none.
    pub effect_size: f64,
}

/// Compares the accuracy of two systems' predictions by McNemar's exact test, extended to groups of related rows.
/// `groups` holds each row's group, as from [`Links::components`](crate::Links::components); if it is empty, each row
/// stands alone.
///
/// p is the chance of so large a lead if a coin decided, for each group, whether the systems swap their answers.
/// Where every row stands alone, that is the usual binomial test.
///
/// # Panics
/// If the slices differ in length.
pub fn mcnemar(truth: &[usize], a: &[usize], b: &[usize], groups: &[u32]) -> McNemar {
    assert!(a.len() == truth.len() && b.len() == truth.len(), "both systems need a prediction for every row");
    assert!(groups.is_empty() || groups.len() == truth.len(), "every row needs a group");
    let (mut only_a, mut only_b) = (0, 0);
    let mut leads = BTreeMap::<usize, isize>::new();
    for row in 0..truth.len() {
        let (count, lead) = match (a[row] == truth[row], b[row] == truth[row]) {
            (true, false) => (&mut only_a, 1),
            (false, true) => (&mut only_b, -1),
            _ => continue,
        };
        *count += 1;
        *leads.entry(groups.get(row).map_or(row, |&group| group as usize)).or_default() += lead;
    }
    let p = sign_flip_p(&leads.into_values().collect::<Vec<_>>());
    let effect_size = (only_a as f64 - only_b as f64) / (2 * (only_a + only_b)).max(1) as f64;
    McNemar { only_a, only_b, p, effect_size }
}

/// The chance that `leads` would sum to at least as far from zero as they do, if a coin gave each its sign.
fn sign_flip_p(leads: &[isize]) -> f64 {
    let won = |sign| leads.iter().filter(|lead| lead.signum() == sign).map(|lead| lead.unsigned_abs()).sum::<usize>();
    let won_by_loser = won(1).min(won(-1));
    let mut count_of_size = BTreeMap::<usize, u64>::new();
    for lead in leads.iter().filter(|&&lead| lead != 0) {
        *count_of_size.entry(lead.unsigned_abs()).or_default() += 1;
    }

    // The chance that one side wins each total, up to the loser's. Most of a long list are too small for a float.
    let mut chances = vec![0.0; won_by_loser + 1];
    chances[0] = 1.0;
    for (size, count) in count_of_size {
        let coins = Binomial::new(0.5, count).expect("a half is a probability");
        let gains = (0..=count).map(|heads| (size * heads as usize, coins.pmf(heads)));
        let gains: Vec<_> = gains.filter(|&(_, chance)| chance > 0.0).collect();
        let mut next = vec![0.0; chances.len()];
        for (total, &so_far) in chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            for (gain, chance) in gains.iter().take_while(|(gain, _)| total + gain <= won_by_loser) {
                next[total + gain] += so_far * chance;
            }
        }
        chances = next;
    }
    (2.0 * chances.iter().sum::<f64>()).min(1.0)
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
        assert_eq!(mcnemar(&[0, 1], &[0, 0], &[0, 0], &[]), McNemar { only_a: 0, only_b: 0, p: 1.0, effect_size: 0.0 });
    }

    /// The p-value where the first system leads by so many rows in each group.
    fn p_of_leads(leads: &[i32]) -> f64 {
        let (mut a, mut b, mut groups) = (Vec::new(), Vec::new(), Vec::new());
        for (&lead, group) in leads.iter().zip(0..) {
            // The first two rows of each group cancel.
            for is_a_right in [true, false].into_iter().chain((0..lead.abs()).map(|_| lead > 0)) {
                a.push(usize::from(is_a_right));
                b.push(usize::from(!is_a_right));
                groups.push(group);
            }
        }
        mcnemar(&vec![1; a.len()], &a, &b, &groups).p
    }

    #[test]
    fn p_is_the_share_of_all_swaps_of_whole_groups_that_give_such_a_lead() {
        let cases: [&[i32]; 5] =
            [&[40], &[5; 6], &[3, -1, 2, 2, 0, 1, 1, -2, 7, 1], &[-9, 1, 1, -1, -3, -3, -1], &[2, -1, -1]];
        for leads in cases {
            let swapped = |mask: u32| -> i32 {
                leads.iter().enumerate().map(|(at, &lead)| if mask >> at & 1 == 1 { -lead } else { lead }).sum()
            };
            let swaps = 1_u32 << leads.len();
            let as_large = (0..swaps).filter(|&mask| swapped(mask).abs() >= swapped(0).abs()).count();
            assert!((p_of_leads(leads) - as_large as f64 / f64::from(swaps)).abs() < 1e-12, "{leads:?}");
        }
    }

    #[test]
    fn repeating_every_row_within_its_group_adds_no_evidence() {
        let p = |copies: i32| p_of_leads(&[vec![copies; 2100], vec![-copies; 1900]].concat());
        assert!(p(1) > 0.001 && p(1) < 0.002 && (p(5) - p(1)).abs() < 1e-12, "{} and {}", p(1), p(5));
    }

    #[test]
    fn a_constant_difference_is_finite_despite_rounding() {
        assert_eq!(outcome(&[0.1, 0.2, 0.7], &[0.2, 0.3, 0.8]), [-1e6, 0., -1e6, 0.]);
        assert_eq!(paired_t_test(&[0.1, 0.2, 0.7], &[0.2, 0.3, 0.8], 0.5).effect_size, -1e6);
    }
}
