//! The answers that scorers give.

use samesay_corpus::Labels;
use samesay_learn::{Answers, Folds, first_largest, modelled_classes};
use serde::{Deserialize, Serialize};

use crate::pooled;

/// A class with the probabilities behind it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// An index into the labels. With two classes, 1 is the paraphrase.
    pub class: usize,
    /// One for each class.
    pub probabilities: Vec<f64>,
    /// In regression, the answer. The two `probabilities` then only say where it lies on the scale of grades.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<f64>,
    /// Which model answered, in a cascade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
}

impl Prediction {
    /// The most probable class; the lower one in a tie.
    pub fn most_probable(probabilities: Vec<f64>) -> Self {
        Self { class: first_largest(&probabilities), probabilities, grade: None, stage: None }
    }

    /// A grade, held within the range of those that were trained on.
    pub fn graded(grade: f64, [lowest, highest]: [f64; 2]) -> Self {
        let grade = grade.max(lowest).min(highest);
        let share = (grade - lowest) / (highest - lowest).max(f64::MIN_POSITIVE);
        Self { grade: Some(grade), ..Self::most_probable(vec![1.0 - share, share]) }
    }

    /// The answer `class`, which leaves no probability to the rest of so many `classes`.
    pub fn certain(class: usize, classes: usize) -> Self {
        Self::most_probable((0..classes).map(|other| f64::from(other == class)).collect())
    }

    /// With two classes, the probability of a paraphrase; with more, that of the predicted class.
    pub fn probability(&self) -> f64 {
        self.probabilities[self.focus()]
    }

    /// The class whose probability is reported.
    pub fn focus(&self) -> usize {
        if self.probabilities.len() == 2 { 1 } else { self.class }
    }
}

/// `predictions` in the form that metrics read.
pub fn answers(predictions: &[Prediction]) -> Answers {
    let column = |class: usize| predictions.iter().map(|one| one.grade.unwrap_or(one.probabilities[class])).collect();
    let scored = predictions.first().map_or(0..0, |first| modelled_classes(first.probabilities.len()));
    Answers { classes: predictions.iter().map(|one| one.class).collect(), scores: scored.map(column).collect() }
}

/// Which model of a cascade answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// The first.
    Fast,
    /// The one that was asked for.
    Full,
}

impl Stage {
    /// As output spells it.
    pub fn name(self) -> &'static str {
        ["fast", "full"][self as usize]
    }
}

/// The output columns of a prediction's probabilities, each with its class: `probability` for the
/// paraphrase or, with more than two classes, a `p_<label>` for each.
pub fn probability_columns(labels: &Labels) -> Vec<(String, usize)> {
    match labels.names() {
        [_, _] => vec![("probability".into(), 1)],
        names => names.iter().map(|name| format!("p_{name}")).zip(0..).collect(),
    }
}

/// Predictions for some training rows, each by a scorer that had not seen it.
#[derive(Clone, Debug)]
pub struct HeldOut {
    /// The rows' places among the training rows.
    pub positions: Vec<usize>,
    /// One for each of them.
    pub predictions: Vec<Prediction>,
    /// The folds that held them out.
    pub folds: Folds,
}

impl HeldOut {
    pub(crate) fn of_all(folds: Folds, by_fold: Vec<Vec<Prediction>>) -> Self {
        let predictions = pooled(&folds.folds, by_fold);
        Self { positions: (0..predictions.len()).collect(), predictions, folds }
    }
}
