//! Fits each system and records its answers on pairs that it has not seen.

use rayon::prelude::*;
use samesay_engine::{Environment, Error, Fitted, Prediction, Training, answers, fit, pooled};
use samesay_learn::{Answers, Fold, Folds, Learner, shuffled};
use samesay_selection::Outcome;
use serde::{Deserialize, Serialize};

use crate::plan::Entry;
use crate::trial::Trial;

/// The training pairs, spread over them all, that feature importance is averaged over.
const IMPORTANCE_PAIRS: usize = 1000;

/// All that is reported about one system under one seed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Scored {
    pub features: usize,
    /// One for each scored pair.
    pub answers: Vec<Prediction>,
    /// Whether it gave no probabilities, so that those of `answers` only restate their classes.
    pub labels_only: bool,
    /// How many of the scored pairs a ready-made or saved model was trained on, if it has that record.
    pub pairs_trained_on: Option<usize>,
    /// The comparison's metric in each fold of each repeat. Empty for a system that stays out of the fold tests.
    pub fold_scores: Vec<Vec<f64>>,
    /// The comparison's metric on the dev set.
    pub dev_score: Option<f64>,
    pub selection: Option<Outcome>,
    /// The columns that selection chose inside each fold.
    pub fold_subsets: Vec<Vec<usize>>,
    /// The winner of a grid.
    pub tuned: Option<Learner>,
    /// Each column's mean absolute contribution to the score, largest first.
    pub importance: Vec<(usize, f64)>,
    /// The number of training pairs, and the comparison's metric after training on so many.
    pub curve: Vec<(usize, f64)>,
}

impl Scored {
    /// Its answers in the form that metrics read.
    pub fn for_metrics(&self) -> Answers {
        if self.labels_only { Answers::of_classes(&self.predicted()) } else { answers(&self.answers) }
    }

    pub fn predicted(&self) -> Vec<usize> {
        self.answers.iter().map(|answer| answer.class).collect()
    }
}

/// The positions of the scored pairs that any of `systems` gets wrong, in a seeded order.
pub(crate) fn shuffled_mistakes(systems: &[Scored], truth: &[usize], seed: u64) -> Vec<usize> {
    let mut positions = shuffled(truth.len(), seed);
    positions.retain(|&at| systems.iter().any(|system| system.answers[at].class != truth[at]));
    positions
}

/// The scoring of one system in one trial.
pub(crate) struct Job<'a> {
    pub trial: &'a Trial<'a>,
    pub entry: &'a Entry,
    /// The trial's training pairs, in a table of [`samesay_corpus::Corpus::all_pairs`].
    pub training: &'a Training<'a>,
    pub environment: &'a Environment,
}

impl Job<'_> {
    pub fn run(&self) -> Result<Scored, Error> {
        let (trial, system, progress) = (self.trial, &self.entry.system, &*self.environment.progress);
        // A subset must not be tested on the folds that chose it: it is chosen afresh inside each, or stays out.
        let is_tested_fairly = system.select.is_none() || trial.nested;
        // Fine-tuning is too slow to repeat in folds, where a test set can judge it.
        let joins_folds = (is_tested_fairly && system.finetune.is_none()) || !trial.data.has_test_set();
        let repeats = if joins_folds { &trial.repeats[..] } else { &[] };
        let fits_a_share = if trial.data.has_test_set() { 1 } else { trial.repeats[0].folds.len() };
        let fits_in_folds: usize = repeats.iter().map(|repeat| repeat.folds.len()).sum();
        let fits = 1 + fits_in_folds + trial.curve_shares.len() * fits_a_share;
        progress.start(&system.name, (fits > 1).then_some(fits as u64));
        let scored = self.score(repeats);
        progress.finish();
        scored
    }

    fn score(&self, repeats: &[Folds]) -> Result<Scored, Error> {
        let Trial { data, scores_folds, curve_shares, .. } = *self.trial;
        let in_repeat = |repeat: &Folds| {
            let in_fold = |fold: &Fold| {
                let fitted = self.fit(&self.training.part(&fold.train))?;
                Ok((self.predict(&fitted, &fold.test)?, fitted.selection.map(|outcome| outcome.columns)))
            };
            repeat.folds.par_iter().map(in_fold).collect::<Result<(Vec<_>, Vec<_>), Error>>()
        };
        let (fitted, by_repeat) = rayon::join(
            || self.fit(self.training),
            || repeats.iter().map(in_repeat).collect::<Result<(Vec<_>, Vec<_>), _>>(),
        );
        let (fitted, (mut answers, subsets)) = (fitted?, by_repeat?);

        let fold_scores = |(repeat, answers): (&Folds, &Vec<Vec<Prediction>>)| {
            repeat.folds.iter().zip(answers).map(|(fold, answers)| self.trial.score(&fold.test, answers)).collect()
        };
        let dev: Vec<_> = data.dev_rows().collect();
        let sample: Vec<_> = (0..data.train.len()).step_by(data.train.len().div_ceil(IMPORTANCE_PAIRS)).collect();
        let means = fitted.scorer.importance(self.training.table, &sample)?;
        let mut importance: Vec<_> = fitted.columns.iter().copied().zip(means).collect();
        importance.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Scored {
            features: fitted.columns.len(),
            fold_scores: repeats.iter().zip(&answers).filter(|_| scores_folds).map(fold_scores).collect(),
            answers: match data.has_test_set() {
                true => self.predict(&fitted, &data.test_rows().collect::<Vec<_>>())?,
                false => pooled(&repeats[0].folds, answers.swap_remove(0)),
            },
            dev_score: if dev.is_empty() { None } else { Some(self.trial.score(&dev, &self.predict(&fitted, &dev)?)) },
            fold_subsets: subsets.into_iter().flatten().flatten().collect(),
            importance,
            curve: curve_shares.par_iter().map(|&share| self.curve_point(share)).collect::<Result<_, _>>()?,
            selection: fitted.selection,
            tuned: fitted.tuned,
            ..Scored::default()
        })
    }

    fn curve_point(&self, share: f64) -> Result<(usize, f64), Error> {
        let data = self.trial.data;
        let with_test_set = [Fold { train: self.training.rows.clone(), test: data.test_rows().collect() }];
        let folds = if data.has_test_set() { &with_test_set[..] } else { &self.trial.repeats[0].folds };
        let (mut size, mut rows, mut answers) = (0, Vec::new(), Vec::new());
        for fold in folds {
            let part = self.training.part(&fold.train).sample(share, self.trial.seed);
            size += part.rows.len();
            rows.extend(&fold.test);
            answers.extend(self.predict(&self.fit(&part)?, &fold.test)?);
        }
        Ok((size / folds.len(), self.trial.score(&rows, &answers)))
    }

    fn fit(&self, training: &Training<'_>) -> Result<Fitted, Error> {
        let fitted = fit(&self.entry.system, &self.entry.layout, training, self.trial.seed, self.environment)?;
        self.environment.progress.advance(1);
        Ok(fitted)
    }

    fn predict(&self, fitted: &Fitted, rows: &[usize]) -> Result<Vec<Prediction>, Error> {
        fitted.scorer.predict_rows(self.training.table, rows, &*self.environment.progress)
    }
}
