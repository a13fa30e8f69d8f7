//! From probabilities to a verdict, and how sure that verdict is.

use samesay_learn::{Target, operating_points};
use serde::{Deserialize, Serialize};

use crate::{Error, Prediction};

/// The number of equal shares into which the training pairs are divided by certainty.
const QUANTILES: usize = 200;

/// What cross-validation on the training pairs settled. A model file holds it as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Decision {
    /// The least probability that counts as a paraphrase. Without one, the most probable class wins.
    pub threshold: Option<f64>,
    /// The certainty at or below which each further share of the training pairs fell.
    certainties: Vec<f64>,
}

impl Decision {
    pub fn new(target: Option<Target>, truth: &[usize], out_of_fold: &[Prediction]) -> Result<Self, Error> {
        let threshold = target.map(|target| threshold(target, truth, out_of_fold)).transpose()?;
        let mut decision = Self { threshold, certainties: Vec::new() };
        let mut all: Vec<_> = out_of_fold.iter().map(|prediction| decision.certainty(prediction)).collect();
        all.sort_unstable_by(f64::total_cmp);
        decision.certainties = (1..=QUANTILES).map(|share| all[(share * all.len()).div_ceil(QUANTILES) - 1]).collect();
        Ok(decision)
    }

    pub fn apply(&self, mut prediction: Prediction) -> Prediction {
        if let Some(threshold) = self.threshold {
            prediction.class = usize::from(prediction.probability() >= threshold);
        }
        prediction
    }

    /// Whether `prediction` is in the band that held the least certain `share` of the training pairs.
    pub fn is_doubtful(&self, prediction: &Prediction, share: f64) -> bool {
        let shares = (share * self.certainties.len() as f64).ceil() as usize;
        match shares.checked_sub(1) {
            Some(last) => {
                share >= 1.0 || self.certainties.get(last).is_none_or(|&edge| self.certainty(prediction) <= edge)
            }
            None => false,
        }
    }

    /// The distance from the threshold in log-odds, or the lead of the first class over the second.
    fn certainty(&self, prediction: &Prediction) -> f64 {
        let mut probabilities = prediction.probabilities.clone();
        if let Some(threshold) = self.threshold {
            probabilities = vec![probabilities[0] * threshold, probabilities[1] * (1.0 - threshold)];
        }
        probabilities.sort_unstable_by(|a, b| b.total_cmp(a));
        libm::log(probabilities[0].max(f64::MIN_POSITIVE) / probabilities[1].max(f64::MIN_POSITIVE))
    }
}

fn threshold(target: Target, truth: &[usize], out_of_fold: &[Prediction]) -> Result<f64, Error> {
    let points = operating_points(out_of_fold.iter().zip(truth).map(|(p, &truth)| (p.probability(), truth == 1)));
    // A precision that a handful of pairs reach by luck promises nothing.
    let supported: Vec<_> = points
        .iter()
        .filter(|point| {
            point.true_positives >= LEAST_SUPPORT || point.recall >= 0.5 || matches!(target, Target::Recall(_))
        })
        .copied()
        .collect();
    let best = supported.iter().map(|point| point.precision).fold(0.0, f64::max);
    target.meet(&supported).map(|point| point.threshold).ok_or(Error::UnreachableTarget { best: 100.0 * best })
}

/// The fewest paraphrases that must lie above a threshold chosen for its precision.
const LEAST_SUPPORT: usize = 20;
