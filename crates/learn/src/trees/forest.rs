//! Random forests (Breiman 2001).

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Ensemble;
use super::grower::{Grower, shape};
use super::regression::Targets;
use super::tree::Tree;
use crate::link::{Link, modelled_classes};
use crate::{Dataset, Error, limits};

/// Bootstrap weights are whole numbers, so this asks for one row in a leaf.
const LEAST_WEIGHT: f64 = 0.5;

/// Classification trees on bootstrap samples, which vote with the class shares of their leaves.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Forest {
    /// The number of trees. The default is 100.
    pub trees: usize,
    /// The most splits from root to leaf. By default there is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<usize>,
    /// The share of the features that each split chooses from. The default is the square root of their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feature_share: Option<f64>,
    /// The most intervals that a feature is cut into. The default is 64.
    pub bins: usize,
}

impl Default for Forest {
    fn default() -> Self {
        Self { trees: 100, depth: None, feature_share: None, bins: 64 }
    }
}

impl Forest {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        limits::trees("trees", self.trees)?;
        self.depth.map_or(Ok(()), limits::depth)?;
        self.feature_share.map_or(Ok(()), |share| limits::share("feature_share", share))?;
        limits::bins(self.bins)
    }

    pub(crate) fn fit(&self, data: &Dataset, seed: u64) -> Result<Ensemble, Error> {
        let (rows, columns) = (data.labels.len(), data.features.columns());
        let (grower, modelled) = (Grower::new(data, self.bins)?, modelled_classes(data.classes));
        // hessboost rounds the number of features down, which the half allows for.
        let share = self.feature_share.unwrap_or(((columns.isqrt() as f64 + 0.5) / columns as f64).min(1.0));
        let targets = data.is_graded().then(|| Targets::new(data));
        let grow = |index: usize| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(index as u64);
            let mut draws = vec![0.0; rows];
            (0..rows).for_each(|_| draws[rng.random_range(0..rows)] += 1.0);
            let settings = shape(self.depth, LEAST_WEIGHT).colsample_bynode(share).seed(rng.random());
            if let Some(targets) = &targets {
                return Ok(targets.grow(&grower, settings.eta(1.0 / self.trees as f64), draws, 1)?.remove(0));
            }
            let grown = grower.classify(settings, draws)?;
            Ok(Tree::new(&grown, 0..modelled.len(), |node, votes| {
                for (vote, share) in votes.iter_mut().zip(&grown.leaf_vector(node)[modelled.clone()]) {
                    *vote = share / self.trees as f32;
                }
            }))
        };
        let trees = (0..self.trees).into_par_iter().map(grow).collect::<Result<_, Error>>()?;
        Ok(match targets {
            Some(targets) => targets.ensemble(data, trees),
            None => Ensemble { columns, link: Link::Vote, start: vec![0.0; modelled.len()], trees },
        })
    }
}
