//! A subset scorer made for ridge regression: each fold's normal equations serve every subset.

use rayon::prelude::*;
use samesay_learn::{Classifier, Learner, MaxEnt, Metric, Ridge, Split};

use crate::scorer::mean_over_folds;
use crate::{Error, Family, RefitScorer, Stop, SubsetScorer};

/// Gives the scores of a [`RefitScorer`] with the `maxent` learner on grades, without reading the training rows again.
pub(crate) struct RidgeScorer<'a> {
    folds: Vec<Ridge>,
    checked: RefitScorer<'a>,
}

impl<'a> RidgeScorer<'a> {
    pub fn new(maxent: MaxEnt, splits: &'a [Split], metric: Metric, stop: Stop<'a>) -> Result<Self, Error> {
        let checked = RefitScorer::new(&Learner::MaxEnt(maxent), splits, metric, 0)?.stopping_when(stop);
        let folds = splits.par_iter().map(|split| Ridge::new(&split.train, maxent.l2, maxent.standardize)).collect();
        Ok(Self { folds, checked })
    }
}

impl SubsetScorer for RidgeScorer<'_> {
    fn columns(&self) -> usize {
        self.checked.columns()
    }

    fn score(&self, families: &[Family]) -> Result<Vec<f64>, Error> {
        mean_over_folds(self.folds.len(), families, |fold, family| {
            self.checked.go_on()?;
            let score = |columns: Vec<usize>| {
                let model = Classifier::Linear(self.folds[fold].model(&columns));
                self.checked.score_model(fold, &columns, &model)
            };
            Ok(family.children().map(score).collect())
        })
    }
}

#[cfg(test)]
mod tests {
    use samesay_learn::{Dataset, Fold, Matrix};

    use super::*;

    #[test]
    fn it_scores_as_fresh_fits_do() {
        let values: Vec<f32> = (0..240).map(|at| (at * at % 37) as f32).collect();
        let grades = values.chunks(4).map(|row| f64::from(row[0] - 2.0 * row[3] + row[1] % 3.0)).collect();
        let data = Dataset { grades, ..Dataset::new(Matrix::new(4, values), (0..60).map(|row| row % 2).collect(), 2) };
        let splits = [data.split(&Fold { train: (0..40).collect(), test: (40..60).collect() })];
        let families = [Family { parent: vec![3], additions: vec![0, 1, 2] }];
        for metric in [Metric::Pearson, Metric::Spearman] {
            let fast =
                RidgeScorer::new(MaxEnt::default(), &splits, metric, &|| false).unwrap().score(&families).unwrap();
            let fresh = RefitScorer::new(&Learner::default(), &splits, metric, 0).unwrap().score(&families).unwrap();
            assert_eq!(fast, fresh);
            assert!(fast[0] > 0.98 && fast[0] > fast[2], "{fast:?}");
        }
    }
}
