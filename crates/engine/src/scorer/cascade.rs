//! A fast model answers where it is sure, and passes the rest on.

use samesay_corpus::TextPair;
use samesay_resources::Progress;

use super::Scorer;
use crate::{Error, HeldOut, Prediction, Stage};

/// Two scorers, and where the first hands over to the second.
pub struct Cascade {
    pub(super) fast: Scorer,
    pub(super) full: Scorer,
    pub(super) band: Band,
}

impl Cascade {
    pub(super) fn predict(&self, pairs: &[TextPair], progress: &dyn Progress) -> Result<Vec<Prediction>, Error> {
        let sure: Vec<_> = self.fast.predict(pairs, progress)?.iter().map(|answer| self.band.accept(answer)).collect();
        let unsure: Vec<_> =
            pairs.iter().zip(&sure).filter(|(_, sure)| sure.is_none()).map(|(pair, _)| pair.clone()).collect();
        let mut full = self.full.predict(&unsure, progress)?.into_iter().map(passed_on);
        Ok(sure.into_iter().filter_map(|sure| sure.or_else(|| full.next())).collect())
    }
}

/// The fast model answers when its class has more than this probability.
#[derive(Clone, Copy)]
pub(super) struct Band(pub f64);

impl Band {
    /// Lets the fast model take over the held-out pairs from its surest down, and stops before the
    /// accuracy first falls by more than `loss`. Puts the cascade's answers in `full`.
    pub fn choose(fast: &HeldOut, full: &mut HeldOut, truth: &[usize], loss: f64) -> Self {
        // The fast model has a held-out prediction for every training pair.
        let rows = full
            .positions
            .iter()
            .map(|&position| (&fast.predictions[position], truth[position]))
            .zip(&full.predictions);
        let mut changes: Vec<_> = rows
            .map(|((fast, truth), full)| {
                (sureness(fast), f64::from(full.class == truth) - f64::from(fast.class == truth))
            })
            .collect();
        changes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut lost = 0.0;
        let too_far = changes.iter().find(|(_, change)| {
            lost += change;
            lost > loss * changes.len() as f64
        });
        let band = Self(too_far.map_or(0.0, |&(sureness, _)| sureness));
        for (answer, &position) in full.predictions.iter_mut().zip(&full.positions) {
            *answer = band.accept(&fast.predictions[position]).unwrap_or_else(|| passed_on(answer.clone()));
        }
        band
    }

    /// The fast model's answer, if it is sure enough.
    pub fn accept(self, fast: &Prediction) -> Option<Prediction> {
        (sureness(fast) > self.0).then(|| Prediction { stage: Some(Stage::Fast), ..fast.clone() })
    }
}

fn passed_on(full: Prediction) -> Prediction {
    Prediction { stage: Some(Stage::Full), ..full }
}

fn sureness(prediction: &Prediction) -> f64 {
    prediction.probabilities[prediction.class]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_stops_before_the_loss_is_passed() {
        let answers = |probabilities: [f64; 4]| HeldOut {
            folds: samesay_learn::Folds::given(&[0, 1, 0, 1], &Default::default()),
            positions: (0..4).collect(),
            predictions: probabilities.map(|p| Prediction::most_probable(vec![1.0 - p, p])).into(),
        };
        // The fast model is wrong on its second and third surest pairs, and the full one never.
        for (loss, taken) in [(0.0, 1), (0.25, 2), (0.5, 4)] {
            let mut full = answers([0.9; 4]);
            Band::choose(&answers([0.99, 0.1, 0.2, 0.6]), &mut full, &[1; 4], loss);
            assert_eq!(full.predictions.iter().filter(|answer| answer.stage == Some(Stage::Fast)).count(), taken);
        }
    }
}
