//! Gradient-boosted trees on the log loss (Friedman 2001).

use hessboost::objective::{CustomLoss, GradPair};
use hessboost::prelude::BoostedModel;
use serde::{Deserialize, Serialize};

use super::Ensemble;
use super::grower::{Grower, shape};
use super::regression::Targets;
use super::tree::Tree;
use crate::dataset::class_counts;
use crate::link::{Link, modelled_classes, sigmoid, softmax};
use crate::{Dataset, Error, limits};

/// The least curvature in a leaf. It only keeps rounding error from being divided by.
const LEAST_CURVATURE: f64 = 1e-3;
/// The longest Newton step. Without a bound, one confidently wrong row gets a leaf of its own with a huge value.
const LONGEST_STEP: f64 = 20.0;
/// The rows credited to a class that has none, so that its starting score is finite.
const ABSENT: f64 = 1e-9;

/// Gradient-boosted trees: in each round, one tree for each class, or one in all for two classes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gbt {
    /// The number of rounds. The default is 100.
    pub rounds: usize,
    /// The most splits from root to leaf. The default is 3.
    pub depth: usize,
    /// The share of each tree's step that is taken. The default is 0.1.
    pub rate: f64,
    /// The most intervals that a feature is cut into. The default is 64.
    pub bins: usize,
}

impl Default for Gbt {
    fn default() -> Self {
        Self { rounds: 100, depth: 3, rate: 0.1, bins: 64 }
    }
}

impl Gbt {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        limits::trees("rounds", self.rounds)?;
        limits::depth(self.depth)?;
        limits::share("rate", self.rate)?;
        limits::bins(self.bins)
    }

    pub(crate) fn fit(&self, data: &Dataset, _seed: u64) -> Result<Ensemble, Error> {
        if data.is_graded() {
            let (targets, settings) = (Targets::new(data), shape(Some(self.depth), 0.5).eta(self.rate));
            let trees =
                targets.grow(&Grower::new(data, self.bins)?, settings, vec![1.0; data.grades.len()], self.rounds)?;
            return Ok(targets.ensemble(data, trees));
        }
        let start = log_priors(data)?;
        let model = self.boost(data, start.clone())?;
        let trees = model.trees().iter().zip((0..start.len()).cycle()).map(|(grown, output)| {
            Tree::new(grown, output..output + 1, |node, values| values[0] = grown.node(node).leaf_value)
        });
        Ok(Ensemble { columns: data.features.columns(), link: Link::LogOdds, trees: trees.collect(), start })
    }

    /// hessboost's model of what to add to `start`.
    fn boost(&self, data: &Dataset, start: Vec<f64>) -> Result<BoostedModel, Error> {
        let settings = shape(Some(self.depth), LEAST_CURVATURE).eta(self.rate);
        Grower::new(data, self.bins)?.boost(settings, log_loss(data.classes, start), self.rounds)
    }
}

fn log_priors(data: &Dataset) -> Result<Vec<f64>, Error> {
    let counts = class_counts(&data.labels, data.classes)?;
    let whole = if data.classes == 2 { counts[0] } else { data.labels.len() } as f64;
    Ok(counts[modelled_classes(data.classes)]
        .iter()
        .map(|&count| libm::log((count as f64).max(ABSENT) / whole))
        .collect())
}

fn log_loss(classes: usize, start: Vec<f64>) -> CustomLoss {
    let outputs = start.len();
    // The trees of a round all move at once, so Friedman shortens each one's step by (K - 1) / K.
    let damping = if classes == 2 { 1.0 } else { classes as f64 / (classes - 1) as f64 };
    CustomLoss::new("log-loss", outputs, move |margins, labels, _, gradients| {
        let mut probabilities = vec![0.0; outputs];
        let rows = margins.chunks_exact(outputs).zip(labels).zip(gradients.chunks_exact_mut(outputs));
        for ((margins, &label), pairs) in rows {
            for ((score, &margin), start) in probabilities.iter_mut().zip(margins).zip(&start) {
                *score = start + f64::from(margin);
            }
            match &mut probabilities[..] {
                [log_odds] => *log_odds = sigmoid(*log_odds),
                scores => _ = softmax(scores),
            }
            for ((pair, &p), class) in pairs.iter_mut().zip(&probabilities).zip(modelled_classes(classes)) {
                let slope = p - f64::from(class == label as usize);
                let curvature = (damping * p * (1.0 - p)).max(slope.abs() * LONGEST_STEP.recip());
                *pair = GradPair::new(slope as f32, curvature as f32);
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use hessboost::prelude::Iterations;

    use super::*;
    use crate::Matrix;

    #[test]
    fn the_copy_predicts_as_hessboost_does_on_and_beside_every_threshold() {
        for classes in [2, 3] {
            let values: Vec<f32> = (0..600).map(|index| (index * index % 41) as f32 / 7.0).collect();
            let labels = (0..200).map(|row| (values[3 * row] + (row % 3) as f32 / 2.0) as usize % classes).collect();
            let data = Dataset { features: Matrix::new(3, values), labels, classes, grades: Vec::new() };
            let ours = Gbt::default().fit(&data, 0).unwrap();
            let theirs = Gbt::default().boost(&data, ours.start.clone()).unwrap();
            for nudge in [f32::next_down, std::convert::identity, f32::next_up] {
                let values: Vec<f32> = data.features.values().iter().copied().map(nudge).collect();
                let margins = theirs.predict_margin_rows(&values, Iterations::Best).unwrap();
                for (row, margins) in values.chunks(3).zip(margins.rows()) {
                    for ((found, start), &margin) in ours.outputs(row).iter().zip(&ours.start).zip(margins) {
                        assert!((found - start - f64::from(margin)).abs() < 1e-4, "{row:?}");
                    }
                }
            }
        }
    }
}
