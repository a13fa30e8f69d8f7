//! Scoring feature subsets by cross-validation.

use rayon::prelude::*;
use samesay_learn::{Classifier, Learner, Metric, Split};

use crate::Error;

/// Asked before each fit whether to stop.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The subsets that add one column to the same parent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Family {
    /// The columns that they share.
    pub parent: Vec<usize>,
    /// The column that each adds.
    pub additions: Vec<usize>,
}

impl Family {
    /// The columns of each subset.
    pub fn children(&self) -> impl Iterator<Item = Vec<usize>> {
        self.additions.iter().map(|&addition| [&self.parent[..], &[addition]].concat())
    }
}

/// Gives a feature subset its predictive power. Higher is better.
pub trait SubsetScorer: Sync {
    /// The number of columns to choose from.
    fn columns(&self) -> usize;

    /// The score of every child of every family, in order. They come together so that they can share work.
    fn score(&self, families: &[Family]) -> Result<Vec<f64>, Error>;
}

/// Scores a subset with any learner, as the mean over folds of a fresh fit's held-out score.
pub struct RefitScorer<'a> {
    learner: Learner,
    splits: &'a [Split],
    metric: Metric,
    seed: u64,
    stop: Stop<'a>,
}

impl<'a> RefitScorer<'a> {
    /// Checks that the learner can be fitted on every split.
    pub fn new(learner: &Learner, splits: &'a [Split], metric: Metric, seed: u64) -> Result<Self, Error> {
        let first = &splits.first().ok_or(Error::Splits)?.train;
        in_order(splits.par_iter().map(|Split { train, test }| {
            let shape = (first.features.columns(), first.classes);
            if test.labels.is_empty() || [train, test].iter().any(|it| (it.features.columns(), it.classes) != shape) {
                return Err(Error::Splits);
            }
            if shape.0 == 0 {
                return Err(Error::NoColumns);
            }
            learner.validate(train)?;
            Ok(test.validate()?)
        }))?;
        Ok(Self { learner: learner.clone(), splits, metric, seed, stop: &|| false })
    }

    /// Gives up with [`Error::Interrupted`] once `stop` says so.
    pub fn stopping_when(self, stop: Stop<'a>) -> Self {
        Self { stop, ..self }
    }

    pub(crate) fn go_on(&self) -> Result<(), Error> {
        if (self.stop)() { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// The held-out score of `parent` with `addition` on one fold.
    pub(crate) fn score_fold(&self, fold: usize, parent: &[usize], addition: usize) -> Result<f64, Error> {
        self.go_on()?;
        let columns = [parent, &[addition]].concat();
        let classifier = self.learner.fit(&self.splits[fold].train.select_columns(&columns), self.seed)?;
        Ok(self.score_model(fold, &columns, &classifier))
    }

    /// The held-out score of a model of `columns` on one fold.
    pub(crate) fn score_model(&self, fold: usize, columns: &[usize], model: &Classifier) -> f64 {
        let test = &self.splits[fold].test;
        self.metric.score(test.truth(), &model.answers(&test.features.select_columns(columns), self.metric))
    }
}

impl SubsetScorer for RefitScorer<'_> {
    fn columns(&self) -> usize {
        self.splits[0].train.features.columns()
    }

    fn score(&self, families: &[Family]) -> Result<Vec<f64>, Error> {
        mean_over_folds(self.splits.len(), families, |fold, Family { parent, additions }| {
            in_order(additions.par_iter().map(|&addition| self.score_fold(fold, parent, addition)))
        })
    }
}

/// Scores each family on each fold in parallel, and averages each subset's scores in fold order.
///
/// Families are the inner loop, so that a fold's data stays in cache for all of them.
pub(crate) fn mean_over_folds(
    folds: usize,
    families: &[Family],
    scores: impl Fn(usize, &Family) -> Result<Vec<f64>, Error> + Sync,
) -> Result<Vec<f64>, Error> {
    let score_fold = |fold| Ok(in_order(families.par_iter().with_max_len(1).map(|it| scores(fold, it)))?.concat());
    let scores = in_order((0..folds).into_par_iter().with_max_len(1).map(score_fold))?;
    let mean = |subset: usize| scores.iter().map(|fold| fold[subset]).sum::<f64>() / folds as f64;
    Ok((0..scores[0].len()).map(mean).collect())
}

/// Collects parallel results, with the first error by position and not by whichever thread met one first.
fn in_order<T: Send>(results: impl ParallelIterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    results.collect::<Vec<_>>().into_iter().collect()
}
