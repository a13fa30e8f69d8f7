//! How well scores rank positive rows above negative ones, at every threshold.

/// What happens when every row that scores `threshold` or more is called positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OperatingPoint {
    /// A score that some row has.
    pub threshold: f64,
    /// Positive rows at or above it.
    pub true_positives: usize,
    /// Negative rows at or above it.
    pub false_positives: usize,
    /// The share of those rows that are positive.
    pub precision: f64,
    /// The share of all positive rows that are among them; 0 if there are none.
    pub recall: f64,
}

/// Every attainable operating point, from the highest threshold down. Rows with one score go together.
pub fn operating_points(rows: impl IntoIterator<Item = (f64, bool)>) -> Vec<OperatingPoint> {
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let positives = rows.iter().filter(|row| row.1).count().max(1);
    let (mut true_positives, mut called) = (0, 0);
    let point = |tied: &[(f64, bool)]| {
        true_positives += tied.iter().filter(|row| row.1).count();
        called += tied.len();
        OperatingPoint {
            threshold: tied[0].0,
            true_positives,
            false_positives: called - true_positives,
            precision: true_positives as f64 / called as f64,
            recall: true_positives as f64 / positives as f64,
        }
    };
    rows.chunk_by(|a, b| a.0 == b.0).map(point).collect()
}

/// The area under the ROC curve, or `None` unless there are rows of both kinds.
pub fn roc_auc(points: &[OperatingPoint]) -> Option<f64> {
    let last = points.last().filter(|last| last.true_positives > 0 && last.false_positives > 0)?;
    let (mut area, mut before) = (0.0, (0, 0));
    for point in points {
        area += (point.false_positives - before.1) as f64 * (point.true_positives + before.0) as f64 / 2.0;
        before = (point.true_positives, point.false_positives);
    }
    Some(area / (last.true_positives as f64 * last.false_positives as f64))
}

/// What a threshold is asked to achieve, as a share from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// At least this precision, with the most recall.
    Precision(f64),
    /// At least this recall, with the highest threshold.
    Recall(f64),
}

impl Target {
    /// The point that meets the target, if any does.
    pub fn meet(self, points: &[OperatingPoint]) -> Option<OperatingPoint> {
        match self {
            Self::Precision(least) => {
                let good = || points.iter().filter(|point| point.precision >= least);
                let most = good().next_back()?.true_positives;
                good().find(|point| point.true_positives == most).copied()
            }
            Self::Recall(least) => points.iter().find(|point| point.recall >= least).copied(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points() -> Vec<OperatingPoint> {
        operating_points([(0.9, true), (0.9, false), (0.8, true), (0.7, true), (0.4, false), (0.1, true), (0.0, false)])
    }

    #[test]
    fn tied_scores_are_not_split_by_a_threshold() {
        assert_eq!((points()[0].precision, points()[0].recall), (0.5, 0.25));
        assert_eq!(Target::Precision(0.95).meet(&points()), None);
        assert_eq!(Target::Precision(0.75).meet(&points()).unwrap().threshold, 0.7);
        assert_eq!(Target::Recall(0.5).meet(&points()).unwrap().threshold, 0.8);
    }

    #[test]
    fn the_area_counts_a_tie_as_half() {
        // Of 4 × 3 pairs of a positive and a negative row, 7 are in order and one is tied.
        assert_eq!(roc_auc(&points()), Some(7.5 / 12.0));
        assert_eq!(roc_auc(&operating_points([(0.3, true)])), None);
    }
}
