//! AdaBoost for any number of classes: SAMME (Zhu, Zou, Rosset and Hastie 2009).

use hessboost::tree::RegTree;
use serde::{Deserialize, Serialize};

use super::Ensemble;
use super::grower::{Grower, shape};
use super::tree::Tree;
use crate::link::{Link, first_largest, modelled_classes};
use crate::{Dataset, Error, limits};

/// The least weight in a leaf, where the mean row weighs 1. It only keeps rounding error from being divided by.
const LEAST_WEIGHT: f64 = 1e-6;

/// Small trees in a weighted vote, each grown with more weight on the rows that the last one got wrong.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AdaBoost {
    /// The most trees. The default is 50.
    pub rounds: usize,
    /// The most splits from root to leaf. The default is 1: a stump.
    pub depth: usize,
    /// The factor on each tree's say. The default is 1.
    pub rate: f64,
    /// The most intervals that a feature is cut into. The default is 256.
    pub bins: usize,
}

impl Default for AdaBoost {
    fn default() -> Self {
        Self { rounds: 50, depth: 1, rate: 1.0, bins: 256 }
    }
}

impl AdaBoost {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        limits::trees("rounds", self.rounds)?;
        limits::depth(self.depth)?;
        limits::share("rate", self.rate)?;
        limits::bins(self.bins)
    }

    /// Scores are scaled as in scikit-learn, so that the probabilities agree. They are not calibrated.
    pub(crate) fn fit(&self, data: &Dataset, _seed: u64) -> Result<Ensemble, Error> {
        let (voters, modelled) = (self.voters(data)?, modelled_classes(data.classes));
        let rivals = (data.classes - 1) as f64;
        let scale = if data.classes == 2 { 2.0 } else { rivals.recip() };
        let total: f64 = voters.iter().map(|(_, say)| say).sum();
        let trees = voters.iter().map(|(grown, say)| {
            let vote = scale * say / total;
            Tree::new(grown, 0..modelled.len(), |node, values| {
                let chosen = first_largest(grown.leaf_vector(node));
                for (value, class) in values.iter_mut().zip(modelled.clone()) {
                    *value = if class == chosen { vote } else { -vote / rivals } as f32;
                }
            })
        });
        let (columns, start) = (data.features.columns(), vec![0.0; modelled.len()]);
        Ok(Ensemble { columns, link: Link::LogOdds, start, trees: trees.collect() })
    }

    /// Each tree with its say. Boosting ends early at a tree that is perfect, or no better than chance.
    fn voters(&self, data: &Dataset) -> Result<Vec<(RegTree, f64)>, Error> {
        let (grower, rows) = (Grower::new(data, self.bins)?, data.labels.len());
        let (mut weights, mut voters) = (vec![1.0_f64; rows], Vec::new());
        for _ in 0..self.rounds {
            let rounded = weights.iter().map(|&weight| weight as f32).collect();
            let grown = grower.classify(shape(Some(self.depth), LEAST_WEIGHT), rounded)?;
            let predict = |row| first_largest(grown.leaf_vector(grown.leaf_id_dense(data.features.row(row), f32::NAN)));
            let wrong: Vec<usize> = (0..rows).filter(|&row| predict(row) != data.labels[row]).collect();
            let error = wrong.iter().map(|&row| weights[row]).sum::<f64>() / rows as f64;
            if error < f64::EPSILON {
                voters.push((grown, 1.0));
                break;
            }
            let odds = (1.0 - error) / error * (data.classes - 1) as f64;
            if odds <= 1.0 {
                break;
            }
            let say = self.rate * libm::log(odds);
            voters.push((grown, say));
            let boost = libm::exp(say);
            wrong.iter().for_each(|&row| weights[row] *= boost);
            let mean = weights.iter().sum::<f64>() / rows as f64;
            weights.iter_mut().for_each(|weight| *weight /= mean);
        }
        Ok(voters)
    }
}
