//! Fits each system and records its answers on pairs that it has not seen.

use rayon::prelude::*;
use samesay::{FeatureTable, Layout, Prediction, System, Training, fit, links, pooled};
use samesay_learn::{Confusion, Fold, Folds, Metric};
use samesay_selection::Outcome;

use crate::{Error, Plan};

/// The measures of every results table, in order.
pub(crate) const METRICS: [Metric; 4] = [Metric::Accuracy, Metric::Precision, Metric::Recall, Metric::F1];

/// The folds that stand in for a test set when the config has neither.
const FALLBACK_FOLDS: usize = 10;

/// All that is reported about one system.
pub(crate) struct Scored {
    pub name: String,
    pub features: usize,
    /// One for each of the plan's scored rows.
    pub answers: Vec<Prediction>,
    /// The comparison's metric in each fold. Empty for a system that stays out of the fold tests.
    pub fold_scores: Vec<f64>,
    pub selection: Option<Outcome>,
}

impl Scored {
    pub fn predicted(&self) -> Vec<usize> {
        self.answers.iter().map(|answer| answer.class).collect()
    }
}

/// The training data and folds that all systems share.
pub(crate) struct Bench<'a> {
    plan: &'a Plan,
    training: Training<'a>,
    pub folds: Option<Folds>,
}

impl<'a> Bench<'a> {
    pub fn new(plan: &'a Plan, table: &'a FeatureTable) -> Result<Self, Error> {
        let training = Training {
            table,
            rows: (0..plan.training_pairs).collect(),
            labels: plan.classes[..plan.training_pairs].to_vec(),
            links: links(&plan.pairs[..plan.training_pairs]),
            classes: plan.labels.names(),
            grouping: plan.config.data.grouping,
        };
        let count = match plan.config.compare.folds {
            0 if plan.has_test_set() => None,
            0 => Some(FALLBACK_FOLDS),
            count => Some(count),
        };
        let folds = count.map(|count| training.folds(count, plan.config.seed)).transpose()?;
        Ok(Self { plan, training, folds })
    }

    pub fn score(&self, system: &System, layout: &Layout) -> Result<Scored, samesay::Error> {
        let plan = self.plan;
        let progress = &*plan.pipeline.environment.progress;
        // A subset must not be tested on the folds that chose it. Without a test set, it is chosen
        // afresh inside each fold.
        let joins_folds = system.select.is_none() || !plan.has_test_set();
        let folds = self.folds.as_ref().filter(|_| joins_folds).map_or(&[][..], |folds| &folds.folds);
        progress.start(&system.name, (!folds.is_empty()).then_some(folds.len() as u64 + 1));

        let train = |training: &Training<'_>| {
            fit(system, layout, training, plan.config.seed, progress).inspect(|_| progress.advance(1))
        };
        let in_fold =
            |fold: &Fold| Ok(train(&self.training.part(&fold.train))?.predict(self.training.table, layout, &fold.test));
        let (fitted, by_fold) = rayon::join(
            || train(&self.training),
            || folds.par_iter().map(in_fold).collect::<Result<Vec<_>, samesay::Error>>(),
        );
        progress.finish();
        let (fitted, by_fold) = (fitted?, by_fold?);

        let mut fold_scores = Vec::new();
        if plan.config.compare.folds > 0 {
            fold_scores.extend(folds.iter().zip(&by_fold).map(|(fold, answers)| self.fold_score(fold, answers)));
        }
        let answers = if plan.has_test_set() {
            fitted.predict(self.training.table, layout, &plan.scored_rows().collect::<Vec<_>>())
        } else {
            pooled(folds, by_fold)
        };
        let (name, features) = (system.name.clone(), fitted.columns.len());
        Ok(Scored { name, features, answers, fold_scores, selection: fitted.selection })
    }

    /// The answer of a system that ignores the text: the positive class or, of more than two, the
    /// most frequent in training.
    pub fn constant(&self) -> Scored {
        let classes = self.training.classes.len();
        let count = |class: &usize| self.training.labels.iter().filter(|&label| label == class).count();
        let (name, class) = match classes {
            2 => ("always-positive", 1),
            _ => ("majority", (0..classes).rev().max_by_key(count).unwrap_or(0)),
        };
        let answer = Prediction { class, probabilities: (0..classes).map(|other| f64::from(other == class)).collect() };
        let answers = vec![answer; self.plan.truth().len()];
        Scored { name: name.into(), features: 0, answers, fold_scores: Vec::new(), selection: None }
    }

    fn fold_score(&self, fold: &Fold, answers: &[Prediction]) -> f64 {
        let truth: Vec<_> = fold.test.iter().map(|&row| self.plan.classes[row]).collect();
        let predicted: Vec<_> = answers.iter().map(|answer| answer.class).collect();
        Confusion::new(self.training.classes.len(), &truth, &predicted).score(self.plan.config.compare.metric)
    }
}
