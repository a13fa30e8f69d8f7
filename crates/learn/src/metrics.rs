//! Accuracy, precision, recall and F-measure.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way to score predictions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// The share of rows classified correctly.
    Accuracy,
    /// The share of a class's predictions that are right.
    Precision,
    /// The share of a class's rows that are found.
    Recall,
    /// The F-measure: the harmonic mean of precision and recall.
    F1,
}

impl Metric {
    /// Every metric, in the order that tables show them.
    pub const ALL: [Self; 4] = [Self::Accuracy, Self::Precision, Self::Recall, Self::F1];
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accuracy => "accuracy",
            Self::Precision => "precision",
            Self::Recall => "recall",
            Self::F1 => "f1",
        })
    }
}

/// How often each true class was given each prediction.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Confusion {
    classes: usize,
    counts: Vec<usize>,
}

impl Confusion {
    /// Counts the predictions.
    ///
    /// # Panics
    /// If the slices differ in length, or hold a class that is not below `classes`.
    pub fn new(classes: usize, truth: &[usize], predicted: &[usize]) -> Self {
        assert_eq!(truth.len(), predicted.len(), "each row needs one prediction");
        Self::tally(classes, truth.iter().copied().zip(predicted.iter().copied()))
    }

    /// Two classes, from `counts[truth][predicted]`.
    pub fn binary(counts: [[usize; 2]; 2]) -> Self {
        Self { classes: 2, counts: counts.concat() }
    }

    pub(crate) fn tally(classes: usize, outcomes: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![0; classes * classes];
        for (truth, predicted) in outcomes {
            counts[truth * classes..][..classes][predicted] += 1;
        }
        Self { classes, counts }
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The number of rows of class `truth` that were called `predicted`.
    pub fn count(&self, truth: usize, predicted: usize) -> usize {
        self.counts[truth * self.classes..][..self.classes][predicted]
    }

    /// The score, from 0 to 1: of class 1 when there are two classes, else the mean over classes weighted by
    /// their true sizes (scikit-learn's `average="weighted"`). A ratio with nothing to count is 0.
    pub fn score(&self, metric: Metric) -> f64 {
        score(&(0..self.classes).map(|class| self.class_counts(class)).collect::<Vec<_>>(), metric)
    }

    /// For each true class, the count of each prediction.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        let row = |truth| (0..self.classes).map(|predicted| self.count(truth, predicted)).collect();
        (0..self.classes).map(row).collect()
    }

    pub(crate) fn correct(&self) -> usize {
        (0..self.classes).map(|class| self.count(class, class)).sum()
    }

    fn class_counts(&self, class: usize) -> ClassCounts {
        ClassCounts {
            hits: self.count(class, class) as f64,
            called: (0..self.classes).map(|truth| self.count(truth, class)).sum::<usize>() as f64,
            size: (0..self.classes).map(|predicted| self.count(class, predicted)).sum::<usize>() as f64,
        }
    }
}

/// All that a score needs to know of one class.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ClassCounts {
    /// Its rows that were found.
    pub hits: f64,
    /// The rows predicted to be in it.
    pub called: f64,
    /// The rows that are in it.
    pub size: f64,
}

impl ClassCounts {
    /// Adds `rows` rows of class `truth` that were called `predicted`.
    pub fn record(classes: &mut [Self], truth: usize, predicted: usize, rows: f64) {
        classes[truth].size += rows;
        classes[predicted].called += rows;
        if truth == predicted {
            classes[truth].hits += rows;
        }
    }

    fn score(self, metric: Metric) -> f64 {
        match metric {
            Metric::Precision => ratio(self.hits, self.called),
            Metric::Accuracy | Metric::Recall => ratio(self.hits, self.size),
            Metric::F1 => ratio(2.0 * self.hits, self.called + self.size),
        }
    }
}

/// [`Confusion::score`], from the counts of each class.
pub(crate) fn score(classes: &[ClassCounts], metric: Metric) -> f64 {
    let total = classes.iter().map(|class| class.size).sum();
    match (metric, classes) {
        (Metric::Accuracy, _) => ratio(classes.iter().map(|class| class.hits).sum(), total),
        (_, [_, positive]) => positive.score(metric),
        _ => ratio(classes.iter().map(|class| class.size * class.score(metric)).sum(), total),
    }
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { part / whole }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_classes_score_the_positive_one() {
        let confusion = Confusion::new(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 1, 0, 1, 1, 0, 0]);
        assert_eq!(confusion, Confusion::binary([[2, 2], [1, 3]]));
        assert_eq!(Metric::ALL.map(|metric| confusion.score(metric)), [5. / 8., 3. / 5., 3. / 4., 2. / 3.]);
    }

    #[test]
    fn nothing_to_count_scores_zero() {
        assert_eq!(Metric::ALL.map(|metric| Confusion::new(2, &[0], &[0]).score(metric)), [1., 0., 0., 0.]);
        assert_eq!(Metric::ALL.map(|metric| Confusion::new(3, &[], &[]).score(metric)), [0.; 4]);
    }
}
