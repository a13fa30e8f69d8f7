//! Turns a row of features into probabilities, through one classifier or a calibrated blend of several.

use samesay_corpus::Labels;
use samesay_learn::{Classifier, Contributions, first_largest};
use serde::{Deserialize, Serialize};

use crate::Stage;

/// A class with the probabilities behind it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// An index into the labels. With two classes, 1 is the paraphrase.
    pub class: usize,
    /// One for each class.
    pub probabilities: Vec<f64>,
    /// Which model answered, in a cascade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
}

impl Prediction {
    /// The most probable class; the lower one in a tie.
    pub fn most_probable(probabilities: Vec<f64>) -> Self {
        Self { class: first_largest(&probabilities), probabilities, stage: None }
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

/// What a system's learners learned.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Predictor {
    /// One classifier, or with a calibrator any number.
    pub(crate) members: Vec<Classifier>,
    /// A linear model of the members' scores, fitted on rows that they had not seen.
    pub(crate) calibrator: Option<Classifier>,
}

impl Predictor {
    /// The prediction for one row of features.
    pub fn predict(&self, row: &[f32]) -> Prediction {
        Prediction::most_probable(match &self.calibrator {
            Some(calibrator) => calibrator.probabilities(&member_scores(&self.members, row)),
            None => self.members[0].probabilities(row),
        })
    }

    /// How much each feature adds to the score of `class`.
    pub(crate) fn contributions(&self, row: &[f32], class: usize) -> Contributions {
        let Some(calibrator) = &self.calibrator else { return self.members[0].contributions(row, class) };
        // The calibrator is linear, so a member's parts pass through it scaled by one weight.
        let mut input = vec![0.0; calibrator.columns()];
        let intercept = calibrator.scores(&input)[class];
        let mut total = Contributions { base: intercept, features: vec![0.0; row.len()] };
        let inputs = self.members.iter().flat_map(|member| scored_classes(member).map(move |class| (member, class)));
        for (index, (member, member_class)) in inputs.enumerate() {
            input.fill(0.0);
            input[index] = 1.0;
            let weight = calibrator.scores(&input)[class] - intercept;
            let parts = member.contributions(row, member_class);
            total.base += weight * parts.base;
            total.features.iter_mut().zip(parts.features).for_each(|(sum, part)| *sum += weight * part);
        }
        total
    }

    /// Whether a predictor that was read from a file fits rows of `columns` features and `classes` classes.
    pub(crate) fn fits(&self, columns: usize, classes: usize) -> bool {
        let fits =
            |one: &Classifier, columns| one.validate().is_ok() && one.columns() == columns && one.classes() == classes;
        let scores = self.members.iter().flat_map(scored_classes).count();
        !self.members.is_empty()
            && self.members.iter().all(|member| fits(member, columns))
            && self.calibrator.iter().all(|calibrator| fits(calibrator, scores))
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

/// The calibrator's input for one row.
pub(crate) fn member_scores(members: &[Classifier], row: &[f32]) -> Vec<f32> {
    let scores = |member: &Classifier| member.scores(row).into_iter().skip(scored_classes(member).start);
    members.iter().flat_map(scores).map(|score| score as f32).collect()
}

/// Of two classes, the first one's score says nothing more.
fn scored_classes(member: &Classifier) -> std::ops::Range<usize> {
    usize::from(member.classes() == 2)..member.classes()
}
