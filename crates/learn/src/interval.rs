//! 95% confidence intervals on a test score.

use crate::metrics::{ClassCounts, score};
use crate::resampling::{Resampler, middle_95};
use crate::{Answers, Confusion, Metric, Truth, modelled_classes};

/// The standard normal quantile at 0.975.
const Z: f64 = 1.959_963_984_540_054;
const RESAMPLES: usize = 2000;

/// A 95% interval on [`Metric::score`], treating the rows as independent.
///
/// A score that is a proportion gets Wilson's interval, which stays honest on few rows and at 0 or 100%. So does
/// two-class F1, which is 2J / (1 + J) for the proportion J = TP / (TP + FP + FN). The other scores of classes get a
/// percentile bootstrap, the only use of `seed`. ROC AUC and the correlations have formulas. With nothing to count,
/// the interval is the whole range.
///
/// # Panics
/// As [`Metric::score`].
pub fn interval(metric: Metric, truth: Truth<'_>, answers: &Answers, seed: u64) -> (f64, f64) {
    let Truth { classes, labels, .. } = truth;
    if metric.is_correlation() {
        return fisher(metric.score(truth, answers), metric, labels.len());
    }
    if metric == Metric::RocAuc {
        return area_interval(metric.score(truth, answers), truth);
    }
    let confusion = Confusion::new(classes, labels, &answers.classes);
    // Weighted recall is accuracy.
    if metric == Metric::Accuracy || labels.is_empty() || (classes != 2 && metric == Metric::Recall) {
        return accuracy_interval(confusion.correct(), labels.len());
    }
    if classes != 2 || metric == Metric::MacroF1 {
        return bootstrap(&confusion, metric, seed);
    }
    let (hits, false_alarms, misses) = (confusion.count(1, 1), confusion.count(0, 1), confusion.count(1, 0));
    match metric {
        Metric::Precision => wilson(hits, false_alarms),
        Metric::Recall => wilson(hits, misses),
        _ => {
            let (low, high) = wilson(hits, false_alarms + misses);
            (2.0 * low / (1.0 + low), 2.0 * high / (1.0 + high))
        }
    }
}

/// By Fisher's transform. Spearman's correlation takes the wider variance of Bonett and Wright (2000).
fn fisher(correlation: f64, metric: Metric, rows: usize) -> (f64, f64) {
    if rows <= 3 {
        return (-1.0, 1.0);
    }
    let widening = if metric == Metric::Spearman { 1.0 + correlation * correlation / 2.0 } else { 1.0 };
    let (centre, reach) = (libm::atanh(correlation), Z * (widening / (rows - 3) as f64).sqrt());
    (libm::tanh(centre - reach), libm::tanh(centre + reach))
}

/// The areas that lie within 1.96 of their own standard errors of the one found, as Wilson's interval does for a
/// proportion. The variance is Hanley and McNeil's, made symmetric as in Newcombe (2006).
fn area_interval(found: f64, Truth { classes, labels, .. }: Truth<'_>) -> (f64, f64) {
    let rows = labels.len() as f64;
    let sizes = modelled_classes(classes).map(|class| labels.iter().filter(|&&label| label == class).count() as f64);
    let products: Vec<_> = sizes.map(|size| size * (rows - size)).filter(|&product| product > 0.0).collect();
    if products.is_empty() {
        return (0.0, 1.0);
    }
    // The error of a mean over classes is at most the mean of their errors.
    let scale = products.iter().map(|product| product.sqrt().recip()).sum::<f64>() / products.len() as f64;
    let is_plausible = |area: f64| {
        let ties = (rows / 2.0 - 1.0) * ((1.0 - area) / (2.0 - area) + area / (1.0 + area));
        (found - area).abs() <= Z * scale * (area * (1.0 - area) * (1.0 + ties)).sqrt()
    };
    let bound = |mut outside: f64| {
        let mut inside = found;
        for _ in 0..50 {
            let middle = (inside + outside) / 2.0;
            *if is_plausible(middle) { &mut inside } else { &mut outside } = middle;
        }
        inside
    };
    (bound(0.0), bound(1.0))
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
fn bootstrap(confusion: &Confusion, metric: Metric, seed: u64) -> (f64, f64) {
    let classes = confusion.classes();
    let cells = (0..classes).flat_map(|truth| (0..classes).map(move |predicted| (truth, predicted)));
    let cells: Vec<_> = cells.filter(|&(truth, predicted)| confusion.count(truth, predicted) > 0).collect();
    let mut resampler = Resampler::new(cells.iter().map(|&(truth, predicted)| confusion.count(truth, predicted)), seed);
    let mut scores = Vec::new();
    for _ in 0..RESAMPLES {
        let mut counts = vec![ClassCounts::default(); classes];
        for (&(truth, predicted), &rows) in cells.iter().zip(resampler.draw()) {
            ClassCounts::record(&mut counts, truth, predicted, rows);
        }
        scores.push(score(&counts, metric));
    }
    middle_95(scores)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_correlations_interval_is_fishers() {
        // tanh(atanh(0.5) ± 1.96 / 10), as in the textbooks.
        let (low, high) = fisher(0.5, Metric::Pearson, 103);
        assert!((low - 0.3393).abs() < 1e-4 && (high - 0.6323).abs() < 1e-4);
        assert_eq!(fisher(1.0, Metric::Spearman, 10), (1.0, 1.0));
    }

    #[test]
    fn the_interval_of_an_area_covers_it_as_often_as_it_claims() {
        // Uniform scores, with the positive ones half a unit higher, have an area of 7/8.
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let labels: Vec<usize> = (0..90).map(|row| usize::from(row % 3 == 0)).collect();
        let covers = |_: &usize| {
            let scores = labels.iter().map(|&label| random.random::<f64>() + label as f64 / 2.0).collect();
            let answers = Answers { classes: Vec::new(), scores: vec![scores] };
            let (low, high) = interval(Metric::RocAuc, Truth { classes: 2, labels: &labels, grades: &[] }, &answers, 0);
            (low..=high).contains(&0.875)
        };
        let covered = (0..1000).filter(covers).count();
        assert!((935..=990).contains(&covered), "{covered}");
    }
}
