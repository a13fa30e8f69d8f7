//! Folds whose errors name the class, and answers gathered from them.

use samesay_learn::{self as learn, Fold, Folds, Grouping, Links};

use crate::Error;

/// Stratified folds of labelled rows, with errors that name the class.
pub fn folds(
    labels: &[usize],
    classes: &[String],
    links: &Links,
    grouping: Grouping,
    count: usize,
    seed: u64,
) -> Result<Folds, Error> {
    learn::folds(labels, classes.len(), links, grouping, count, seed).map_err(|error| name_class(error, classes))
}

impl Error {
    /// In regression, the classes that stratify the folds are only the two halves of the grades.
    pub fn of_folds(self, is_graded: bool) -> Self {
        match self {
            Self::SmallClass { count, folds, .. } if is_graded => Self::FewGrades { count, folds },
            other => other,
        }
    }
}

/// Puts what was found for each fold's test rows back in the order of the rows.
pub fn pooled<T: Clone + Default>(folds: &[Fold], by_fold: Vec<Vec<T>>) -> Vec<T> {
    let mut pooled = vec![T::default(); folds.iter().map(|fold| fold.test.len()).sum()];
    for (&row, value) in folds.iter().flat_map(|fold| &fold.test).zip(by_fold.into_iter().flatten()) {
        pooled[row] = value;
    }
    pooled
}

pub(crate) fn name_class(error: learn::Error, classes: &[String]) -> Error {
    let name = |class: usize| classes[class].clone();
    match error {
        learn::Error::SmallClass { class, count, folds } => Error::SmallClass { class: name(class), count, folds },
        learn::Error::OneClass { class, count } => Error::OneClass { class: name(class), count },
        other => other.into(),
    }
}
