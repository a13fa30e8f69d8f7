//! The trivial baselines, which give every pair the same answer.

use samesay_corpus::{Corpus, LabelledPairs};
use samesay_engine::Prediction;
use samesay_learn::{Fold, Folds};

use crate::Plan;
use crate::score::Scored;
use crate::trial::Trial;

/// A system that ignores the text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Constant {
    /// The second of two classes.
    AlwaysPositive,
    /// The class that is the most frequent in training.
    Majority,
    /// The mean grade in training.
    Mean,
}

impl Constant {
    pub const ALL: [Self; 3] = [Self::AlwaysPositive, Self::Majority, Self::Mean];

    pub fn name(self) -> &'static str {
        match self {
            Self::AlwaysPositive => "always-positive",
            Self::Majority => "majority",
            Self::Mean => "mean",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::AlwaysPositive => "gives every pair the positive class",
            Self::Majority => "gives every pair the most frequent class in training",
            Self::Mean => "gives every pair the mean grade in training",
        }
    }

    /// Whether it can answer with the labels of `data`.
    pub fn suits(self, data: &Corpus) -> bool {
        match self {
            Self::AlwaysPositive => !data.is_graded() && data.labels.positive().is_some(),
            Self::Majority => !data.is_graded(),
            Self::Mean => data.is_graded(),
        }
    }

    /// The one that every table of scores on `data` ends with.
    pub fn usual(data: &Corpus) -> Self {
        Self::ALL.into_iter().find(|constant| constant.suits(data)).unwrap_or(Self::Majority)
    }

    /// The one that `compare.baseline` names, unless a system has that name.
    pub fn baseline(plan: &Plan) -> Option<Self> {
        let name = plan.config.compare.baseline.as_deref().filter(|name| plan.position(name).is_err())?;
        Self::ALL.into_iter().find(|constant| constant.name() == name)
    }

    /// Those that follow the systems in the main table.
    pub fn shown(plan: &Plan) -> Vec<Self> {
        let (data, usual) = (plan.data(), Self::usual(plan.data()));
        // Where most pairs are negative, always-positive is not the accuracy to beat.
        let is_mostly_negative = |pairs: &LabelledPairs| pairs.count_of(0) > pairs.count_of(1);
        let beats_always_positive =
            usual == Self::AlwaysPositive && is_mostly_negative(known(data)) && is_mostly_negative(data.scored());
        let needs_majority = beats_always_positive || Self::baseline(plan) == Some(Self::Majority);
        if needs_majority && usual != Self::Majority { vec![Self::Majority, usual] } else { vec![usual] }
    }

    /// Its answers on the scored pairs.
    pub fn answers(self, data: &Corpus) -> Scored {
        let answer = self.answer(data, known(data), &Vec::from_iter(0..known(data).len()));
        Scored { answers: vec![answer; data.truth().len()], ..Scored::default() }
    }

    /// Like [`Constant::answers`], but with its score in each fold.
    pub fn score(self, trial: &Trial<'_>) -> Scored {
        let data = trial.data;
        let in_fold = |fold: &Fold| {
            let answer = self.answer(data, &data.train, &fold.train);
            trial.score(&fold.test, &vec![answer; fold.test.len()])
        };
        let in_repeat = |repeat: &Folds| repeat.folds.iter().map(in_fold).collect();
        let fold_scores = trial.repeats.iter().filter(|_| trial.scores_folds).map(in_repeat).collect();
        Scored { fold_scores, ..self.answers(data) }
    }

    /// What it answers after seeing these `rows` of `known`.
    fn answer(self, data: &Corpus, known: &LabelledPairs, rows: &[usize]) -> Prediction {
        if let Some(range) = known.grade_range() {
            let sum: f64 = rows.iter().map(|&row| known.targets[row]).sum();
            return Prediction::graded(sum / rows.len() as f64, range);
        }
        let classes = data.labels.names().len();
        let count = |class: &usize| rows.iter().filter(|&&row| known.classes[row] == *class).count();
        let class = if self == Self::AlwaysPositive { 1 } else { (0..classes).rev().max_by_key(count).unwrap_or(0) };
        Prediction::certain(class, classes)
    }
}

/// The pairs whose labels a constant may learn from.
fn known(data: &Corpus) -> &LabelledPairs {
    if data.train.is_empty() { &data.test } else { &data.train }
}
