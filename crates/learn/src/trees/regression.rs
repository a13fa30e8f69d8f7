//! Trees that are fitted to grades, by squared error.

use hessboost::config::TrainingParamsBuilder;
use hessboost::objective::{CustomLoss, GradPair};

use super::Ensemble;
use super::grower::Grower;
use super::tree::Tree;
use crate::link::Link;
use crate::{Dataset, Error};

/// Grades with mean 0 and variance 1, since the tree builder takes a small enough gain for none.
pub(super) struct Targets {
    values: Vec<f32>,
    mean: f64,
    deviation: f64,
}

impl Targets {
    pub fn new(data: &Dataset) -> Self {
        let rows = data.grades.len() as f64;
        let mean = data.grades.iter().sum::<f64>() / rows;
        let variance = data.grades.iter().map(|grade| (grade - mean) * (grade - mean)).sum::<f64>() / rows;
        let deviation = variance.sqrt().max(f64::MIN_POSITIVE);
        Self { values: data.grades.iter().map(|grade| ((grade - mean) / deviation) as f32).collect(), mean, deviation }
    }

    /// A tree for each of `rounds`, on rows with these `weights`. Each adds to the mean grade.
    pub fn grow(
        &self,
        grower: &Grower<'_>,
        settings: TrainingParamsBuilder,
        weights: Vec<f32>,
        rounds: usize,
    ) -> Result<Vec<Tree>, Error> {
        let targets = self.values.clone();
        let loss = CustomLoss::new("squared-error", 1, move |margins, _, _, gradients| {
            for (pair, ((margin, target), weight)) in
                gradients.iter_mut().zip(margins.iter().zip(&targets).zip(&weights))
            {
                *pair = GradPair::new(weight * (margin - target), *weight);
            }
        });
        let model = grower.boost(settings, loss, rounds)?;
        let scale = self.deviation as f32;
        let trees = model.trees().iter();
        Ok(trees
            .map(|grown| Tree::new(grown, 0..1, |node, values| values[0] = scale * grown.node(node).leaf_value))
            .collect())
    }

    pub fn ensemble(&self, data: &Dataset, trees: Vec<Tree>) -> Ensemble {
        Ensemble { columns: data.features.columns(), link: Link::LogOdds, start: vec![self.mean], trees }
    }
}
