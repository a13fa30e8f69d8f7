//! A subset scorer made for maximum entropy.
//!
//! A child subset differs from its parent by one column, so its fit starts at the parent's optimum, with the
//! parent's Hessian extended by that column, and stops as soon as no held-out prediction can still change.

mod design;
mod fit;
mod kernels;

use rayon::prelude::*;
use samesay_learn::{Classifier, Learner, MaxEnt, Metric, Solver, Split};

use self::design::Design;
use self::fit::Parent;
use crate::scorer::mean_over_folds;
use crate::{Error, Family, RefitScorer, Stop, SubsetScorer};

/// A Hessian grows with the square of the classes. Beyond this many, the learner, which never forms it, takes over.
const MAX_CLASSES: usize = 32;

/// Gives the scores of a [`RefitScorer`] with the `maxent` learner, at a small part of the cost.
///
/// It works in single precision, and hands any fit that this cannot settle to the learner itself.
pub struct MaxEntScorer<'a> {
    folds: Vec<Design>,
    metric: Metric,
    fallback: RefitScorer<'a>,
}

impl<'a> MaxEntScorer<'a> {
    /// Whether a search should use this scorer. One that asks for linfa's solver has every fit made by it.
    pub(crate) fn suits(maxent: &MaxEnt, splits: &[Split]) -> bool {
        maxent.solver == Solver::Newton && splits.iter().all(|split| split.train.classes <= MAX_CLASSES)
    }

    /// Checks the splits, and lays each out column by column.
    pub fn new(maxent: MaxEnt, splits: &'a [Split], metric: Metric) -> Result<Self, Error> {
        let fallback = RefitScorer::new(&Learner::MaxEnt(maxent), splits, metric, 0)?;
        Ok(Self { folds: splits.par_iter().map(|split| Design::new(maxent, split)).collect(), metric, fallback })
    }

    /// Gives up with [`Error::Interrupted`] once `stop` says so.
    pub fn stopping_when(self, stop: Stop<'a>) -> Self {
        Self { fallback: self.fallback.stopping_when(stop), ..self }
    }

    /// The model of `columns` that this scorer converges to on one fold; none where it defers to the learner.
    pub fn model(&self, fold: usize, columns: &[usize]) -> Option<Classifier> {
        Parent::fit(&self.folds[fold], columns).map(|parent| parent.model())
    }

    /// The held-out score of `columns`, which are the parent's and one more, if it can be settled here.
    fn score_child(&self, fold: usize, parent: &Parent<'_>, columns: &[usize]) -> Option<f64> {
        if self.metric.counts_classes() {
            Some(parent.test_child(columns)?.score(self.metric))
        } else {
            Some(self.fallback.score_model(fold, columns, &parent.child_model(columns)?))
        }
    }
}

impl SubsetScorer for MaxEntScorer<'_> {
    fn columns(&self) -> usize {
        self.fallback.columns()
    }

    fn score(&self, families: &[Family]) -> Result<Vec<f64>, Error> {
        mean_over_folds(self.folds.len(), families, |fold, Family { parent, additions }| {
            self.fallback.go_on()?;
            let fitted = Parent::fit(&self.folds[fold], parent);
            let score = |&addition: &usize| {
                let columns = [parent, &[addition][..]].concat();
                match fitted.as_ref().and_then(|fitted| self.score_child(fold, fitted, &columns)) {
                    Some(score) => Ok(score),
                    None => self.fallback.score_fold(fold, parent, addition),
                }
            };
            additions.iter().map(score).collect()
        })
    }
}
