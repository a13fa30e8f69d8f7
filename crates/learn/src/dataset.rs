//! Labelled feature rows.

use serde::Serialize;

use crate::{Error, Matrix, Truth};

/// Features with a label for each row.
#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    /// One row for each example.
    pub features: Matrix,
    /// The class of each row, below `classes`. With two classes, 1 is the positive one.
    pub labels: Vec<usize>,
    /// The number of classes.
    pub classes: usize,
    /// In regression, the grade of each row, and otherwise empty. The classes then only stratify the rows.
    pub grades: Vec<f64>,
}

/// The two sides of one fold. Each fold has its own matrices, because features may be fitted on its training rows.
#[derive(Debug, Clone, PartialEq)]
pub struct Split {
    /// The rows to fit on.
    pub train: Dataset,
    /// The rows held out.
    pub test: Dataset,
}

/// The rows on each side of one fold, in ascending order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fold {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows held out.
    pub test: Vec<usize>,
}

impl Dataset {
    /// Rows to classify.
    pub fn new(features: Matrix, labels: Vec<usize>, classes: usize) -> Self {
        Self { features, labels, classes, grades: Vec::new() }
    }

    /// Whether its grades are to be learned, and not its classes.
    pub fn is_graded(&self) -> bool {
        !self.grades.is_empty()
    }

    /// What answers for its rows are scored against.
    pub fn truth(&self) -> Truth<'_> {
        Truth { classes: self.classes, labels: &self.labels, grades: &self.grades }
    }

    /// A copy of the given rows, in the given order.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        let labels = rows.iter().map(|&row| self.labels[row]).collect();
        let grades = rows.iter().filter_map(|&row| self.grades.get(row).copied()).collect();
        Self { features: self.features.select_rows(rows), labels, classes: self.classes, grades }
    }

    /// A copy of the given columns, in the given order.
    pub fn select_columns(&self, columns: &[usize]) -> Self {
        let (labels, grades) = (self.labels.clone(), self.grades.clone());
        Self { features: self.features.select_columns(columns), labels, classes: self.classes, grades }
    }

    /// Both sides of a fold, for features that are not fitted.
    pub fn split(&self, fold: &Fold) -> Split {
        Split { train: self.select_rows(&fold.train), test: self.select_rows(&fold.test) }
    }

    /// Checks that every row has a known label and finite features.
    pub fn validate(&self) -> Result<(), Error> {
        let (found, labels) = (self.features.rows(), self.labels.len());
        if found != labels {
            return Err(Error::Length { what: "rows of features", found, labels });
        }
        if self.is_graded() && self.grades.len() != labels {
            return Err(Error::Length { what: "grades", found: self.grades.len(), labels });
        }
        class_counts(&self.labels, self.classes)?;
        let (values, columns) = (self.features.values(), self.features.columns());
        match values.iter().position(|value| !value.is_finite()) {
            Some(at) => Err(Error::NotFinite { row: at / columns, column: at % columns, value: values[at] }),
            None => Ok(()),
        }
    }
}

/// The number of rows in each class.
pub(crate) fn class_counts(labels: &[usize], classes: usize) -> Result<Vec<usize>, Error> {
    let mut counts = vec![0; classes];
    for &label in labels {
        *counts.get_mut(label).ok_or(Error::UnknownLabel { label, classes })? += 1;
    }
    Ok(counts)
}

/// Refuses class counts that leave nothing to tell apart.
pub(crate) fn require_two_classes(counts: &[usize]) -> Result<(), Error> {
    let mut present = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
    match (present.next(), present.next()) {
        (None, _) => Err(Error::NoRows),
        (Some((class, &count)), None) => Err(Error::OneClass { class, count }),
        _ => Ok(()),
    }
}
