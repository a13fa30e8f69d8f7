//! 95% confidence intervals on a test score.

use crate::metrics::{ClassCounts, score};
use crate::resampling::{Resampler, middle_95};
use crate::{Confusion, Metric};

/// The standard normal quantile at 0.975.
const Z: f64 = 1.959_963_984_540_054;
const RESAMPLES: usize = 2000;

/// A 95% interval on [`Confusion::score`] for each of [`Metric::ALL`], treating the rows as independent.
///
/// A score that is a proportion gets Wilson's interval, which stays honest on few rows and at 0 or 100%. So does
/// two-class F1, which is 2J / (1 + J) for the proportion J = TP / (TP + FP + FN). Weighted precision and F1 are
/// not proportions and get a percentile bootstrap, the only use of `seed`. With nothing to count it is (0, 1).
///
/// # Panics
/// As [`Confusion::new`].
pub fn intervals(classes: usize, truth: &[usize], predicted: &[usize], seed: u64) -> [(f64, f64); 4] {
    let confusion = Confusion::new(classes, truth, predicted);
    let accuracy = accuracy_interval(confusion.correct(), truth.len());
    if truth.is_empty() {
        return [accuracy; 4];
    }
    if classes != 2 {
        let [precision, f1] = bootstrap(&confusion, [Metric::Precision, Metric::F1], seed);
        // Weighted recall is accuracy.
        return [accuracy, precision, accuracy, f1];
    }
    let (hits, false_alarms, misses) = (confusion.count(1, 1), confusion.count(0, 1), confusion.count(1, 0));
    let (low, high) = wilson(hits, false_alarms + misses);
    [accuracy, wilson(hits, false_alarms), wilson(hits, misses), (2.0 * low / (1.0 + low), 2.0 * high / (1.0 + high))]
}

/// Wilson's 95% interval on an accuracy of `right` rows out of `all`.
pub fn accuracy_interval(right: usize, all: usize) -> (f64, f64) {
    wilson(right, all.saturating_sub(right))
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

/// Resamples the cells of the confusion matrix, so the number of rows does not matter.
fn bootstrap(confusion: &Confusion, metrics: [Metric; 2], seed: u64) -> [(f64, f64); 2] {
    let classes = confusion.classes();
    let cells = (0..classes).flat_map(|truth| (0..classes).map(move |predicted| (truth, predicted)));
    let cells: Vec<_> = cells.filter(|&(truth, predicted)| confusion.count(truth, predicted) > 0).collect();
    let mut resampler = Resampler::new(cells.iter().map(|&(truth, predicted)| confusion.count(truth, predicted)), seed);
    let mut scores = [Vec::new(), Vec::new()];
    for _ in 0..RESAMPLES {
        let mut counts = vec![ClassCounts::default(); classes];
        for (&(truth, predicted), &rows) in cells.iter().zip(resampler.draw()) {
            ClassCounts::record(&mut counts, truth, predicted, rows);
        }
        scores.iter_mut().zip(metrics).for_each(|(scores, metric)| scores.push(score(&counts, metric)));
    }
    scores.map(middle_95)
}
