//! The one function that fits a system to pairs.

use rayon::prelude::*;
use samesay_learn::Fold;

use crate::fit_features::fit_features;
use crate::training::INNER_FOLDS;
use crate::{Environment, Error, Fitted, HeldOut, Layout, Scorer, System, Training};

/// Fits `system`, whose columns are `layout`, to the training rows.
pub fn fit(
    system: &System,
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    environment: &Environment,
) -> Result<Fitted, Error> {
    match system.finetune {
        None => fit_features(system, layout, training, seed, &*environment.progress),
        #[cfg(feature = "encoder")]
        Some(options) => crate::finetune::fit_encoder((system, layout), options, training, seed, environment),
        #[cfg(not(feature = "encoder"))]
        Some(_) => Err(Error::NoEncoder),
    }
}

/// Like [`fit`], but also gives predictions for training rows by scorers that had not seen them.
pub fn fit_and_score(
    system: &System,
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    environment: &Environment,
) -> Result<(Scorer, HeldOut), Error> {
    let (progress, folds) = (&*environment.progress, training.inner_folds(seed)?);
    if folds.folds.len() < INNER_FOLDS && training.grade_range.is_none() {
        let ((class, size), count) = (training.smallest_class(), folds.folds.len());
        let class = &training.classes[class];
        progress.note(&format!("the pairs allow only {count} folds; the smallest class, `{class}`, has {size}"));
    }
    let Fitted { scorer, held_out, .. } = fit(system, layout, training, seed, environment)?;
    if let Some(held_out) = held_out {
        return Ok((scorer, held_out));
    }
    let predict = |fold: &Fold| {
        let fitted = fit_features(system, layout, &training.part(&fold.train), seed, progress)?;
        fitted.scorer.predict_rows(training.table, &training.part(&fold.test).rows, progress)
    };
    let by_fold = folds.folds.par_iter().map(predict).collect::<Result<_, Error>>()?;
    Ok((scorer, HeldOut::of_all(folds, by_fold)))
}
