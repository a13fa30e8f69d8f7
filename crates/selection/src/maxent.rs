//! A subset scorer made for two-class maximum entropy.
//!
//! A child subset differs from its parent by one column, so its fit starts at the parent's optimum, with the
//! parent's Hessian extended by one row, and stops as soon as no held-out prediction can still change.

mod design;
mod fit;
mod kernels;

use rayon::prelude::*;
use samesay_learn::{Learner, Linear, MaxEnt, Metric, Split};

use self::design::Design;
use self::fit::Parent;
use crate::scorer::mean_over_folds;
use crate::{Error, Family, RefitScorer, Stop, SubsetScorer};

/// Gives the scores of a [`RefitScorer`] with the `maxent` learner, at a small part of the cost.
///
/// It works in single precision, and hands any fit that this cannot settle to the learner itself.
pub struct MaxEntScorer<'a> {
    folds: Vec<Design>,
    metric: Metric,
    fallback: RefitScorer<'a>,
}

impl<'a> MaxEntScorer<'a> {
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
    pub fn model(&self, fold: usize, columns: &[usize]) -> Option<Linear> {
        Parent::fit(&self.folds[fold], columns).map(|parent| parent.model(columns))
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
            let score = |&addition: &usize| match fitted.as_ref().and_then(|fitted| fitted.test_child(addition)) {
                Some(confusion) => Ok(confusion.score(self.metric)),
                None => self.fallback.score_fold(fold, parent, addition),
            };
            additions.iter().map(score).collect()
        })
    }
}
