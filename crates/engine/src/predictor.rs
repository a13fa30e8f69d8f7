//! Turns a row of features into probabilities, through one classifier or a calibrated blend of several.

use samesay_learn::{Classifier, Contributions};
use serde::{Deserialize, Serialize};

use crate::{Error, Prediction};

/// What a system's learners learned.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Predictor {
    /// One classifier, or with a calibrator any number.
    pub(crate) members: Vec<Classifier>,
    /// A linear model of the members' scores, fitted on rows that they had not seen.
    pub(crate) calibrator: Option<Classifier>,
    /// In regression, the lowest and the highest grade that it was trained on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) grade_range: Option<[f64; 2]>,
}

impl Predictor {
    /// The prediction for one row of features.
    pub fn predict(&self, row: &[f32]) -> Prediction {
        let scores = self.calibrator.as_ref().map(|calibrator| (calibrator, member_scores(&self.members, row)));
        let (last, input) =
            scores.as_ref().map_or((&self.members[0], row), |(calibrator, scores)| (calibrator, scores));
        match self.grade_range {
            Some(range) => Prediction::graded(last.grade(input), range),
            None => Prediction::most_probable(last.probabilities(input)),
        }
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

    /// Checks that a predictor from a file fits rows of `columns` features and `classes` classes.
    pub(crate) fn check(&self, columns: usize, classes: usize) -> Result<(), Error> {
        let fits =
            |one: &Classifier, columns| one.validate().is_ok() && one.columns() == columns && one.classes() == classes;
        let scores = self.members.iter().flat_map(scored_classes).count();
        let is_whole = !self.members.is_empty()
            && self.grade_range.is_none_or(|[lowest, highest]| classes == 2 && lowest <= highest)
            && self.members.iter().all(|member| fits(member, columns))
            && self.calibrator.iter().all(|calibrator| fits(calibrator, scores));
        if is_whole { Ok(()) } else { Err(Error::Damaged("its parts do not fit together")) }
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
