//! 95% confidence intervals on a test score.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Confusion, Metric};

/// The standard normal quantile at 0.975.
const Z: f64 = 1.959_963_984_540_054;
const RESAMPLES: usize = 2000;

/// A 95% interval on [`Confusion::score`], treating the rows as independent.
///
/// A score that is a proportion gets Wilson's interval, which stays honest on few rows and at 0 or 100%. So does
/// two-class F1, which is 2J / (1 + J) for the proportion J = TP / (TP + FP + FN). Weighted precision and F1 are
/// not proportions and get a percentile bootstrap, the only use of `seed`. With nothing to count it is (0, 1).
///
/// # Panics
/// As [`Confusion::new`].
pub fn interval(classes: usize, truth: &[usize], predicted: &[usize], metric: Metric, seed: u64) -> (f64, f64) {
    let confusion = Confusion::new(classes, truth, predicted);
    let count = |truth, predicted| confusion.count(truth, predicted);
    match (metric, classes) {
        (Metric::Precision, 2) => wilson(count(1, 1), count(0, 1)),
        (Metric::Recall, 2) => wilson(count(1, 1), count(1, 0)),
        (Metric::F1, 2) => {
            let (low, high) = wilson(count(1, 1), count(0, 1) + count(1, 0));
            (2.0 * low / (1.0 + low), 2.0 * high / (1.0 + high))
        }
        (Metric::Precision | Metric::F1, _) if !truth.is_empty() => bootstrap(classes, truth, predicted, metric, seed),
        // Weighted recall is accuracy.
        _ => wilson(confusion.correct(), truth.len() - confusion.correct()),
    }
}

fn wilson(successes: usize, failures: usize) -> (f64, f64) {
    let lower = |hits: f64, misses: f64| {
        if hits == 0.0 {
            return 0.0;
        }
        let spread = Z * (hits * misses / (hits + misses) + Z * Z / 4.0).sqrt();
        (hits + Z * Z / 2.0 - spread) / (hits + misses + Z * Z)
    };
    (lower(successes as f64, failures as f64), 1.0 - lower(failures as f64, successes as f64))
}

fn bootstrap(classes: usize, truth: &[usize], predicted: &[usize], metric: Metric, seed: u64) -> (f64, f64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut scores: Vec<f64> = (0..RESAMPLES)
        .map(|_| {
            let rows = (0..truth.len()).map(|_| rng.random_range(0..truth.len()));
            Confusion::tally(classes, rows.map(|row| (truth[row], predicted[row]))).score(metric)
        })
        .collect();
    scores.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    (scores[tail], scores[RESAMPLES - 1 - tail])
}
