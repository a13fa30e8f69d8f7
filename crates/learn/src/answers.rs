//! What a metric compares: the truth about some rows, and a system's answers for them.

use crate::ranked::Ranked;
use crate::{Classifier, Confusion, Matrix, Metric};

/// What is known of some rows.
#[derive(Clone, Copy, Debug)]
pub struct Truth<'a> {
    /// The number of classes.
    pub classes: usize,
    /// The class of each row.
    pub labels: &'a [usize],
    /// The grade of each row in regression, and otherwise empty.
    pub grades: &'a [f64],
}

/// A system's answers for some rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// The class given to each row.
    pub classes: Vec<usize>,
    /// A column of probabilities for each class or, of two classes, for the second. In regression its one column
    /// holds the grades. A system that gives only classes has no column.
    pub scores: Vec<Vec<f64>>,
}

impl Answers {
    /// Only classes.
    pub fn of_classes(classes: &[usize]) -> Self {
        Self { classes: classes.into(), scores: Vec::new() }
    }

    /// The answers with a probability of 1 for each one's class, if they have no scores of their own.
    pub(crate) fn made_certain(&self, classes: usize) -> Option<Self> {
        let column = |class: usize| self.classes.iter().map(|&given| f64::from(given == class)).collect();
        let scores = || crate::modelled_classes(classes).map(column).collect();
        self.scores.is_empty().then(|| Self { classes: self.classes.clone(), scores: scores() })
    }
}

impl Classifier {
    /// Its answers for rows of `features`, as far as `metric` reads them.
    pub fn answers(&self, features: &Matrix, metric: Metric) -> Answers {
        if metric.is_correlation() {
            return Answers {
                classes: Vec::new(),
                scores: vec![features.iter_rows().map(|row| self.grade(row)).collect()],
            };
        }
        if metric.counts_classes() {
            return Answers { classes: self.predict_all(features), scores: Vec::new() };
        }
        let rows: Vec<_> = features.iter_rows().map(|row| self.probabilities(row)).collect();
        let column = |class: usize| rows.iter().map(|row| row[class]).collect();
        Answers { classes: Vec::new(), scores: crate::modelled_classes(self.classes()).map(column).collect() }
    }
}

impl Metric {
    /// The score of `answers`: from 0 to 1, or from −1 to 1 for a correlation.
    ///
    /// A correlation with a constant is 0, and the ROC AUC on rows of one class is a half. Answers without scores
    /// are judged by their classes.
    ///
    /// # Panics
    /// If the answers are for another number of rows.
    pub fn score(self, truth: Truth<'_>, answers: &Answers) -> f64 {
        match Ranked::new(self, truth, answers) {
            Some(ranked) => ranked.score(&vec![1.0; truth.labels.len()]),
            None => Confusion::new(truth.classes, truth.labels, &answers.classes).score(self),
        }
    }
}
