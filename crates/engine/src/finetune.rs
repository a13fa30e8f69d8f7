//! Fits a system that trains the top layers of an encoder. Its features are kept if they do better.

use samesay_encoder::{Schedule, fine_tune};
use samesay_learn::{Dataset, Learner, log_loss};

use crate::fit_features::fit_features;
use crate::pretrained::with_texts;
use crate::scorer::{EncoderScorer, logits, pair_order};
use crate::{Environment, Error, FineTuning, Fitted, HeldOut, Layout, Prediction, Predictor, Scorer, System, Training};

/// A tenth of the pairs is held out, unless a class is too small for that.
const HOLDOUT_FOLDS: usize = 10;

/// Fits once. One holdout calibrates the encoder, scores it, and decides between it and the features.
pub(crate) fn fit_encoder(
    (system, layout): (&System, &Layout),
    FineTuning { layers, epochs, batch, rate }: FineTuning,
    training: &Training<'_>,
    seed: u64,
    environment: &Environment,
) -> Result<Fitted, Error> {
    let (table, classes, progress) = (training.table, training.classes.len(), &*environment.progress);
    if training.grade_range.is_some() {
        return Err(Error::NotForRegression("fine-tuning"));
    }
    let folds = training.most_folds(HOLDOUT_FOLDS, seed)?;
    let (train, holdout) = (training.part(&folds.folds[0].train), training.part(&folds.folds[0].test));

    let checkpoint = table.pipeline.checkpoint(&environment.store)?;
    let schedule = Schedule { layers, epochs, batch, rate: rate as f32, seed };
    let tuned = with_texts(&table.pairs(&train.rows), |texts| {
        fine_tune(checkpoint, texts, &train.labels, classes, pair_order(system.is_ordered()), schedule, progress)
    })?;
    let features = logits(&tuned, &table.pairs(&holdout.rows), progress)?;
    let data = Dataset { features, labels: holdout.labels.clone(), classes, grades: Vec::new() };
    let predictor =
        Predictor { members: vec![Learner::default().fit(&data, seed)?], calibrator: None, grade_range: None };
    let predictions: Vec<_> = data.features.iter_rows().map(|row| predictor.predict(row)).collect();

    if !system.is_only_encoder() {
        let rival = fit_features(system, layout, &train, seed, progress)?.scorer;
        let (loss, accuracy) = scores(&predictions, &holdout.labels);
        let (rival_loss, rival_accuracy) =
            scores(&rival.predict_rows(table, &holdout.rows, progress)?, &holdout.labels);
        let winner = if loss <= rival_loss { "the fine-tuned encoder" } else { "the features" };
        progress.note(&format!(
            "{}: keeping {winner}; on {} held-out pairs the encoder has a log loss of {loss:.3} and gets \
             {accuracy:.1}% right, the features {rival_loss:.3} and {rival_accuracy:.1}%",
            system.name,
            holdout.rows.len()
        ));
        if loss > rival_loss {
            return fit_features(system, layout, training, seed, progress);
        }
    }
    Ok(Fitted {
        scorer: Scorer::Encoder(EncoderScorer::new(tuned, predictor, table.pipeline.clone()).into()),
        columns: Vec::new(),
        selection: None,
        tuned: None,
        held_out: Some(HeldOut { positions: folds.folds[0].test.clone(), predictions, folds }),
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
