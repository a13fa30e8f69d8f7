//! The kind of system that trains the top layers of an encoder, and keeps its features if they do better.

use std::sync::Arc;

use samesay_features::ModelSource;
use samesay_learn::{Dataset, Learner, log_loss};
use samesay_resources::Progress;
use serde::{Deserialize, Serialize};

use crate::fit::{HeldOut, fit_features};
use crate::tuned::TunedEncoder;
use crate::{Error, Fitted, Layout, Prediction, Predictor, States, System, Training};

/// A tenth of the pairs is held out, unless a class is too small for that.
const HOLDOUT_FOLDS: usize = 10;

/// How an encoder is fine-tuned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FineTuning {
    /// The layers to train, from the top. Default: 2.
    pub layers: usize,
    /// Default: 3.
    pub epochs: usize,
    /// Pairs in one step. Default: 32.
    pub batch: usize,
    /// AdamW's highest learning rate. Default: 1e-4.
    pub rate: f64,
}

impl Default for FineTuning {
    fn default() -> Self {
        Self { layers: 2, epochs: 3, batch: 32, rate: 1e-4 }
    }
}

/// Fits once. One holdout calibrates the encoder, scores it, and decides between it and the features.
pub(crate) fn fit(
    system: &System,
    (source, options): &(ModelSource, FineTuning),
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Fitted, Error> {
    let folds = training.most_folds(HOLDOUT_FOLDS, seed)?;
    let fold = &folds.folds[0];
    let (train, holdout, table) = (training.part(&fold.train), training.part(&fold.test), training.table);
    let classes = training.classes.len();
    let encoder = TunedEncoder::train(source, options, table.pairs(&train.rows), &train.labels, classes, seed)?;
    let data =
        Dataset { features: encoder.logits(table.pairs(&holdout.rows))?, labels: holdout.labels.clone(), classes };
    let predictor = Predictor { members: vec![Learner::default().fit(&data, seed)?], calibrator: None };
    let predictions: Vec<_> = data.features.iter_rows().map(|row| predictor.predict(row)).collect();

    if layout.columns().next().is_some() {
        let rival = fit_features(system, layout, &train, seed, progress)?.predict(table, layout, &holdout.rows)?;
        let [own, rival] = [&predictions, &rival].map(|predictions| scores(predictions, &holdout.labels));
        let winner = if own.0 <= rival.0 { "the fine-tuned encoder" } else { "the features" };
        progress.note(&format!(
            "{}: keeping {winner}; on {} held-out pairs the encoder has a log loss of {:.3} and gets {:.1}% right, the features {:.3} and {:.1}%",
            system.name, holdout.rows.len(), own.0, own.1, rival.0, rival.1
        ));
        if own.0 > rival.0 {
            return fit_features(system, layout, training, seed, progress);
        }
    }
    Ok(Fitted {
        columns: Vec::new(),
        states: States::default(),
        predictor,
        selection: None,
        tuned: None,
        encoder: Some(Arc::new(encoder)),
        held_out: Some(HeldOut { positions: fold.test.clone(), predictions, folds }),
    })
}

/// The log loss, and the accuracy in percent.
fn scores(predictions: &[Prediction], truth: &[usize]) -> (f64, f64) {
    let rows = || predictions.iter().zip(truth);
    let right = rows().filter(|(prediction, truth)| prediction.class == **truth).count();
    (
        log_loss(rows().map(|(prediction, &truth)| prediction.probabilities[truth])),
        100.0 * right as f64 / truth.len() as f64,
    )
}
