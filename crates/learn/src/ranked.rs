//! ROC AUC and correlations on rows that have weights. The rows are sorted once, however often they are reweighted.

use crate::{Answers, Metric, Truth, modelled_classes};

/// Scores and the truth, ready for one metric.
pub(crate) enum Ranked<'a> {
    /// Each class's scores, with the class.
    RocAuc(&'a [usize], Vec<(Sorted<'a>, usize)>),
    Pearson(&'a [f64], &'a [f64]),
    Spearman(Sorted<'a>, Sorted<'a>),
}

impl<'a> Ranked<'a> {
    /// `None` if the metric counts classes, or lacks the scores or grades that it reads.
    pub fn new(metric: Metric, truth: Truth<'a>, answers: &'a Answers) -> Option<Self> {
        let first = answers.scores.first().filter(|_| !metric.counts_classes())?;
        assert_eq!(first.len(), truth.labels.len(), "each row needs one answer");
        match metric {
            Metric::RocAuc => {
                let columns = answers.scores.iter().map(|scores| Sorted::new(scores));
                Some(Self::RocAuc(truth.labels, columns.zip(modelled_classes(truth.classes)).collect()))
            }
            _ if truth.grades.is_empty() => None,
            Metric::Pearson => Some(Self::Pearson(truth.grades, first)),
            _ => Some(Self::Spearman(Sorted::new(truth.grades), Sorted::new(first))),
        }
    }

    /// The score when each row counts as often as its weight says.
    pub fn score(&self, weights: &[f64]) -> f64 {
        match self {
            Self::RocAuc(labels, columns) => {
                let area =
                    |(scores, class): &(Sorted<'_>, usize)| area(&scores.ranks(weights), labels, *class, weights);
                let areas: Vec<_> = columns.iter().filter_map(area).collect();
                if areas.is_empty() { 0.5 } else { areas.iter().sum::<f64>() / areas.len() as f64 }
            }
            Self::Pearson(a, b) => correlation(a, b, weights),
            Self::Spearman(a, b) => correlation(&a.ranks(weights), &b.ranks(weights), weights),
        }
    }
}

/// Values, with their positions in rising order.
pub(crate) struct Sorted<'a> {
    values: &'a [f64],
    order: Vec<usize>,
}

impl<'a> Sorted<'a> {
    pub fn new(values: &'a [f64]) -> Self {
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]).then(a.cmp(&b)));
        Self { values, order }
    }

    /// For each row, the weight below its value and half of the weight at it.
    pub fn ranks(&self, weights: &[f64]) -> Vec<f64> {
        let (mut ranks, mut below) = (vec![0.0; self.values.len()], 0.0);
        for tied in self.order.chunk_by(|&a, &b| self.values[a] == self.values[b]) {
            let weight: f64 = tied.iter().map(|&row| weights[row]).sum();
            tied.iter().for_each(|&row| ranks[row] = below + weight / 2.0);
            below += weight;
        }
        ranks
    }
}

/// Mann and Whitney's form of the area under the ROC curve, or `None` unless there are rows in and out of `class`.
fn area(ranks: &[f64], labels: &[usize], class: usize, weights: &[f64]) -> Option<f64> {
    let (mut inside, mut outside, mut rank_sum) = (0.0, 0.0, 0.0);
    for ((rank, &label), weight) in ranks.iter().zip(labels).zip(weights) {
        if label == class {
            inside += weight;
            rank_sum += weight * rank;
        } else {
            outside += weight;
        }
    }
    (inside > 0.0 && outside > 0.0).then(|| (rank_sum / inside - inside / 2.0) / outside)
}

fn correlation(a: &[f64], b: &[f64], weights: &[f64]) -> f64 {
    // Measured from a row that counts, a constant side is exactly 0 throughout.
    let Some(origin) = weights.iter().position(|&weight| weight > 0.0) else { return 0.0 };
    let [mut total, mut sum_a, mut sum_b, mut aa, mut bb, mut ab] = [0.0; 6];
    for ((x, y), weight) in a.iter().zip(b).zip(weights) {
        let (x, y) = (x - a[origin], y - b[origin]);
        total += weight;
        sum_a += weight * x;
        sum_b += weight * y;
        aa += weight * x * x;
        bb += weight * y * y;
        ab += weight * x * y;
    }
    let spread = (aa - sum_a * sum_a / total).sqrt() * (bb - sum_b * sum_b / total).sqrt();
    if spread > 0.0 { ((ab - sum_a * sum_b / total) / spread).clamp(-1.0, 1.0) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{operating_points, pearson, roc_auc, spearman};

    #[test]
    fn a_weight_counts_as_that_many_copies_of_a_row() {
        let (labels, grades) = ([1, 0, 1, 1, 0, 0], [4.0, 1.0, 2.5, 5.0, 2.5, 0.0]);
        let (scores, copies) = ([0.9, 0.9, 0.3, 0.8, 0.4, 0.1], [2, 1, 3, 0, 1, 2]);
        let rows: Vec<usize> = (0..6).flat_map(|row| vec![row; copies[row]]).collect();
        let copied = |values: [f64; 6]| rows.iter().map(|&row| values[row]).collect::<Vec<_>>();
        let area = roc_auc(&operating_points(rows.iter().map(|&row| (scores[row], labels[row] == 1))));
        let expected = [area, pearson(&copied(grades), &copied(scores)), spearman(&copied(grades), &copied(scores))];

        let truth = Truth { classes: 2, labels: &labels, grades: &grades };
        let answers = Answers { classes: Vec::new(), scores: vec![scores.into()] };
        for (metric, expected) in [Metric::RocAuc, Metric::Pearson, Metric::Spearman].into_iter().zip(expected) {
            let found = Ranked::new(metric, truth, &answers).unwrap().score(&copies.map(|count| count as f64));
            assert!((found - expected.unwrap()).abs() < 1e-12, "{metric}");
        }
    }

    #[test]
    fn what_is_undefined_scores_as_chance() {
        let truth = Truth { classes: 2, labels: &[1, 1, 1], grades: &[1.0, 2.0, 3.0] };
        let answers = Answers { classes: Vec::new(), scores: vec![vec![0.1; 3]] };
        let scores = [Metric::RocAuc, Metric::Pearson, Metric::Spearman].map(|metric| metric.score(truth, &answers));
        assert_eq!(scores, [0.5, 0.0, 0.0]);
    }
}
