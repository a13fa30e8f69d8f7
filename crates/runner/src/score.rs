//! Fits each system and records its answers on pairs that it has not seen.

use rayon::prelude::*;
use samesay_engine::{FeatureTable, Fitted, Prediction, Training, fit, pooled};
use samesay_learn::{Confusion, Fold, Folds, Learner, Metric};
use samesay_selection::Outcome;
use serde::{Deserialize, Serialize};

use crate::data::Pairs;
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
    pub fn predicted(&self) -> Vec<usize> {
        self.answers.iter().map(|answer| answer.class).collect()
    }

    /// The system that ignores the text, with its name: it gives the positive class or, of more
    /// than two, the most frequent in training.
    pub fn constant(data: &Pairs) -> (&'static str, Self) {
        let classes = data.labels.names().len();
        let count = |class: &usize| data.classes[data.train.clone()].iter().filter(|&label| label == class).count();
        let (name, class) = match classes {
            2 => ("always-positive", 1),
            _ => ("majority", (0..classes).rev().max_by_key(count).unwrap_or(0)),
        };
        let answer = Prediction::most_probable((0..classes).map(|other| f64::from(other == class)).collect());
        (name, Self { answers: vec![answer; data.truth().len()], ..Self::default() })
    }
}

impl Trial<'_> {
    pub fn score(&self, table: &FeatureTable<'_>, entry: &Entry) -> Result<Scored, samesay_engine::Error> {
        let (data, config, progress) = (self.data, &self.plan.config, &*self.plan.environment.progress);
        let training = self.training(table);
        // A subset must not be tested on the folds that chose it: it is chosen afresh inside each, or stays out.
        let is_tested_fairly = entry.system.select.is_none() || config.compare.nested;
        // Fine-tuning is too slow to repeat in folds, where a test set can judge it.
        let joins_folds = (is_tested_fairly && entry.system.finetune.is_none()) || !data.has_test_set();
        let repeats = if joins_folds { &self.repeats[..] } else { &[] };
        let shares = if self.is_first { &config.report.learning_curve[..] } else { &[] };
        let fits_a_share = if data.has_test_set() { 1 } else { self.repeats[0].folds.len() };
        let fits = 1 + repeats.iter().map(|repeat| repeat.folds.len()).sum::<usize>() + shares.len() * fits_a_share;
        progress.start(&entry.system.name, (fits > 1).then_some(fits as u64));
        let scored = Job { trial: self, entry, training }.score(repeats, shares);
        progress.finish();
        scored
    }
}

struct Job<'a> {
    trial: &'a Trial<'a>,
    entry: &'a Entry,
    training: Training<'a>,
}

impl Job<'_> {
    fn score(&self, repeats: &[Folds], shares: &[f64]) -> Result<Scored, samesay_engine::Error> {
        let (data, config) = (self.trial.data, &self.trial.plan.config);
        let in_repeat = |repeat: &Folds| {
            let in_fold = |fold: &Fold| {
                let fitted = self.fit(&self.training.part(&fold.train))?;
                Ok((self.predict(&fitted, &fold.test)?, fitted.selection.map(|outcome| outcome.columns)))
            };
            repeat.folds.par_iter().map(in_fold).collect::<Result<(Vec<_>, Vec<_>), samesay_engine::Error>>()
        };
        let (fitted, by_repeat) = rayon::join(
            || self.fit(&self.training),
            || repeats.iter().map(in_repeat).collect::<Result<(Vec<_>, Vec<_>), _>>(),
        );
        let (fitted, (mut answers, subsets)) = (fitted?, by_repeat?);

        let fold_scores = |(repeat, answers): (&Folds, &Vec<Vec<Prediction>>)| {
            repeat.folds.iter().zip(answers).map(|(fold, answers)| self.metric(&fold.test, answers)).collect()
        };
        let dev: Vec<_> = data.dev.clone().collect();
        let sample: Vec<_> = data.train.clone().step_by(data.train.len().div_ceil(IMPORTANCE_PAIRS)).collect();
        let means = fitted.scorer.importance(self.training.table, &sample)?;
        let mut importance: Vec<_> = fitted.columns.iter().copied().zip(means).collect();
        importance.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Scored {
            features: fitted.columns.len(),
            fold_scores: repeats.iter().zip(&answers).filter(|_| config.compare.folds > 0).map(fold_scores).collect(),
            answers: match data.has_test_set() {
                true => self.predict(&fitted, &data.test.clone().collect::<Vec<_>>())?,
                false => pooled(&repeats[0].folds, answers.swap_remove(0)),
            },
            dev_score: if dev.is_empty() { None } else { Some(self.metric(&dev, &self.predict(&fitted, &dev)?)) },
            fold_subsets: subsets.into_iter().flatten().flatten().collect(),
            importance,
            curve: shares.par_iter().map(|&share| self.curve_point(share)).collect::<Result<_, _>>()?,
            selection: fitted.selection,
            tuned: fitted.tuned,
        })
    }

    fn curve_point(&self, share: f64) -> Result<(usize, f64), samesay_engine::Error> {
        let data = self.trial.data;
        let with_test_set = [Fold { train: data.train.clone().collect(), test: data.test.clone().collect() }];
        let folds = if data.has_test_set() { &with_test_set[..] } else { &self.trial.repeats[0].folds };
        let (mut size, mut rows, mut answers) = (0, Vec::new(), Vec::new());
        for fold in folds {
            let part = self.training.part(&fold.train).sample(share, self.trial.seed);
            size += part.rows.len();
            rows.extend(&fold.test);
            answers.extend(self.predict(&self.fit(&part)?, &fold.test)?);
        }
        Ok((size / folds.len(), self.metric(&rows, &answers)))
    }

    fn fit(&self, training: &Training<'_>) -> Result<Fitted, samesay_engine::Error> {
        let environment = &self.trial.plan.environment;
        let fitted = fit(&self.entry.system, &self.entry.layout, training, self.trial.seed, environment)?;
        environment.progress.advance(1);
        Ok(fitted)
    }

    fn predict(&self, fitted: &Fitted, rows: &[usize]) -> Result<Vec<Prediction>, samesay_engine::Error> {
        fitted.scorer.predict_rows(self.training.table, rows, &*self.trial.plan.environment.progress)
    }

    fn metric(&self, rows: &[usize], answers: &[Prediction]) -> f64 {
        let truth: Vec<_> = rows.iter().map(|&row| self.trial.data.classes[row]).collect();
        let predicted: Vec<_> = answers.iter().map(|answer| answer.class).collect();
        let metric: Metric = self.trial.plan.config.compare.metric;
        Confusion::new(self.training.classes.len(), &truth, &predicted).score(metric)
    }
}
