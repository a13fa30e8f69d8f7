//! The ways to score predictions, and those that count classes.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way to score predictions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    /// The share of rows classified correctly.
    Accuracy,
    /// The share of a class's predictions that are right.
    Precision,
    /// The share of a class's rows that are found.
    Recall,
    /// The F-measure: the harmonic mean of precision and recall.
    F1,
    /// The area under the ROC curve; with more than two classes, the mean of each against the rest.
    #[serde(alias = "roc-auc")]
    RocAuc,
    /// The mean F-measure of the classes that occur or are predicted, whatever their sizes.
    #[serde(alias = "macro-f1")]
    MacroF1,
    /// Pearson's correlation with the grades.
    Pearson,
    /// Spearman's correlation with the grades.
    Spearman,
}

impl Metric {
    /// The metrics of classification, in the order that tables show them.
    pub const OF_CLASSES: [Self; 6] =
        [Self::Accuracy, Self::Precision, Self::Recall, Self::F1, Self::RocAuc, Self::MacroF1];
    /// The metrics of regression.
    pub const OF_GRADES: [Self; 2] = [Self::Pearson, Self::Spearman];

    /// Whether it is a metric of regression.
    pub fn is_correlation(self) -> bool {
        Self::OF_GRADES.contains(&self)
    }

    /// Whether a confusion matrix is all that it reads.
    pub fn counts_classes(self) -> bool {
        self != Self::RocAuc && !self.is_correlation()
    }

    /// Its name at the head of a column.
    pub fn title(self) -> &'static str {
        match self {
            Self::Accuracy => "Accuracy",
            Self::Precision => "Precision",
            Self::Recall => "Recall",
            Self::F1 => "F1",
            Self::RocAuc => "ROC AUC",
            Self::MacroF1 => "Macro-F1",
            Self::Pearson => "Pearson",
            Self::Spearman => "Spearman",
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accuracy => "accuracy",
            Self::Precision => "precision",
            Self::Recall => "recall",
            Self::F1 => "f1",
            Self::RocAuc => "roc_auc",
            Self::MacroF1 => "macro_f1",
            Self::Pearson => "pearson",
            Self::Spearman => "spearman",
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
    ///
    /// The metrics that read scores take each answer as certain, so that a correlation is Matthews's.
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

    fn precision(self) -> f64 {
        ratio(self.hits, self.called)
    }

    fn recall(self) -> f64 {
        ratio(self.hits, self.size)
    }

    fn f1(self) -> f64 {
        ratio(2.0 * self.hits, self.called + self.size)
    }
}

/// [`Confusion::score`], from the counts of each class.
pub(crate) fn score(classes: &[ClassCounts], metric: Metric) -> f64 {
    let sum = |term: &dyn Fn(ClassCounts) -> f64| classes.iter().map(|&class| term(class)).sum::<f64>();
    let total = sum(&|class| class.size);
    let weighted = |measure: fn(ClassCounts) -> f64| match classes {
        &[_, positive] => measure(positive),
        _ => ratio(sum(&|class| class.size * measure(class)), total),
    };
    match metric {
        Metric::Accuracy => ratio(sum(&|class| class.hits), total),
        Metric::Precision => weighted(ClassCounts::precision),
        Metric::Recall => weighted(ClassCounts::recall),
        Metric::F1 => weighted(ClassCounts::f1),
        Metric::MacroF1 => ratio(sum(&ClassCounts::f1), sum(&|class| f64::from(class.size + class.called > 0.0))),
        Metric::RocAuc => {
            let has_curve = |class: ClassCounts| f64::from(class.size > 0.0 && class.size < total);
            let lead = |class: ClassCounts| class.recall() - ratio(class.called - class.hits, total - class.size);
            0.5 + 0.5 * ratio(sum(&|class| has_curve(class) * lead(class)), sum(&has_curve))
        }
        Metric::Pearson | Metric::Spearman => {
            let covariance = total * sum(&|class| class.hits) - sum(&|class| class.called * class.size);
            let of_answers = total * total - sum(&|class| class.called * class.called);
            let of_truth = total * total - sum(&|class| class.size * class.size);
            ratio(covariance, (of_answers * of_truth).sqrt())
        }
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
        assert_eq!(
            Metric::OF_CLASSES[..5].iter().map(|&metric| confusion.score(metric)).collect::<Vec<_>>(),
            [5. / 8., 3. / 5., 3. / 4., 2. / 3., 5. / 8.]
        );
        assert!((confusion.score(Metric::MacroF1) - (2. / 3. + 4. / 7.) / 2.).abs() < 1e-15);
        assert!((confusion.score(Metric::Pearson) - 4. / 240_f64.sqrt()).abs() < 1e-15);
    }

    #[test]
    fn nothing_to_count_scores_zero() {
        assert_eq!(
            Metric::OF_CLASSES.map(|metric| Confusion::new(2, &[0], &[0]).score(metric)),
            [1., 0., 0., 0., 0.5, 1.]
        );
        assert_eq!(
            Metric::OF_CLASSES.map(|metric| Confusion::new(3, &[], &[]).score(metric)),
            [0., 0., 0., 0., 0.5, 0.]
        );
    }
}
