//! What a learner leaves behind.

use serde::{Deserialize, Serialize};

use crate::link::{Link, first_largest};
use crate::{Contributions, Ensemble, Error, Linear, Matrix, Threshold};

/// A fitted model, as plain data that can be saved.
///
/// Every row given to it must have [`columns`](Self::columns) values. Call [`validate`](Self::validate) on one that
/// was read from a file before anything else.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Classifier {
    /// One feature against a threshold.
    Threshold(Threshold),
    /// A weighted sum of the features, for two classes.
    Linear(Linear),
    /// A weighted sum for each of three classes or more.
    Multinomial {
        /// The sums, in class order.
        classes: Vec<Linear>,
    },
    /// A sum of decision trees.
    Trees(Ensemble),
}

impl From<Ensemble> for Classifier {
    fn from(trees: Ensemble) -> Self {
        Self::Trees(trees)
    }
}

impl Classifier {
    /// The number of features in a row. Check it after loading a classifier from a file.
    pub fn columns(&self) -> usize {
        match self {
            Self::Threshold(_) => 1,
            Self::Linear(linear) => linear.weights.len(),
            Self::Multinomial { classes } => classes.first().map_or(0, |linear| linear.weights.len()),
            Self::Trees(ensemble) => ensemble.columns,
        }
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        match self {
            Self::Threshold(_) | Self::Linear(_) => 2,
            Self::Multinomial { classes } => classes.len(),
            Self::Trees(ensemble) => ensemble.start.len().max(2),
        }
    }

    /// Checks that the classifier is well formed, so that using it can neither panic nor loop.
    pub fn validate(&self) -> Result<(), Error> {
        let fault = match self {
            Self::Threshold(it) => (!it.threshold.is_finite()).then_some("its threshold is not finite"),
            Self::Linear(linear) => linear.fault(self.columns()),
            Self::Multinomial { classes } if classes.len() < 3 => Some("it has weights for fewer than three classes"),
            Self::Multinomial { classes } => classes.iter().find_map(|linear| linear.fault(self.columns())),
            Self::Trees(ensemble) => ensemble.fault(),
        };
        fault.map_or(Ok(()), |fault| Err(Error::Damaged { fault }))
    }

    /// The raw score of each class.
    ///
    /// A forest's is its share of the vote. Otherwise it is the class's log odds where there are two classes, and
    /// its log probability up to a constant where there are more.
    pub fn scores(&self, row: &[f32]) -> Vec<f64> {
        debug_assert_eq!(row.len(), self.columns());
        let both = |score| vec![self.link().total() - score, score];
        match self {
            Self::Threshold(threshold) => both(threshold.log_odds(row[0])),
            Self::Linear(linear) => both(linear.log_odds(row)),
            Self::Multinomial { classes } => classes.iter().map(|linear| linear.log_odds(row)).collect(),
            Self::Trees(ensemble) => match ensemble.outputs(row) {
                outputs if outputs.len() == 1 => both(outputs[0]),
                outputs => outputs,
            },
        }
    }

    /// What each feature adds to the score of `class`: measured from its training mean in a linear model, and
    /// along the row's paths in trees.
    ///
    /// # Panics
    /// If `class` is not below [`classes`](Self::classes).
    pub fn contributions(&self, row: &[f32], class: usize) -> Contributions {
        assert!(class < self.classes(), "there is no class {class}");
        let binary = self.classes() == 2;
        let mut parts = match self {
            Self::Threshold(threshold) => Contributions { base: 0.0, features: vec![threshold.log_odds(row[0])] },
            Self::Linear(linear) => linear.contributions(row),
            Self::Multinomial { classes } => classes[class].contributions(row),
            Self::Trees(ensemble) => ensemble.contributions(row, if binary { 0 } else { class }),
        };
        if binary && class == 0 {
            parts.base = self.link().total() - parts.base;
            parts.features.iter_mut().for_each(|part| *part = 0.0 - *part);
        }
        parts
    }

    /// The grade of a row, by a model that was fitted to grades. It is kept as the score of class 1 of two.
    pub fn grade(&self, row: &[f32]) -> f64 {
        match self {
            Self::Linear(linear) => linear.log_odds(row),
            _ => self.scores(row)[1],
        }
    }

    /// The probability of each class.
    pub fn probabilities(&self, row: &[f32]) -> Vec<f64> {
        let mut scores = self.scores(row);
        self.link().normalize(&mut scores);
        scores
    }

    /// The most probable class; the lower one in a tie.
    pub fn predict(&self, row: &[f32]) -> usize {
        first_largest(&self.scores(row))
    }

    /// The most probable class of every row.
    pub fn predict_all(&self, features: &Matrix) -> Vec<usize> {
        features.iter_rows().map(|row| self.predict(row)).collect()
    }

    fn link(&self) -> Link {
        match self {
            Self::Trees(ensemble) => ensemble.link,
            _ => Link::LogOdds,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_classifier_predicts() {
        let saved = r#"{"kind":"linear","weights":[1.0,-2.0],"intercept":1.0986122886681098,"means":[0.5,0.25]}"#;
        let classifier: Classifier = serde_json::from_str(saved).unwrap();
        assert_eq!(serde_json::to_string(&classifier).unwrap(), saved);
        // The intercept is ln 3, so the odds are 3 to 1 where the features cancel.
        let probabilities = classifier.probabilities(&[1.0, 0.5]);
        assert!((probabilities[0] - 0.25).abs() < 1e-15 && (probabilities[1] - 0.75).abs() < 1e-15);
        assert_eq!(classifier.predict_all(&Matrix::new(2, vec![0., 0., 0., 1.])), [1, 0]);
        assert_eq!(classifier.probabilities(&[f32::MAX, 0.0]), [0.0, 1.0]);
        assert_eq!(classifier.contributions(&[1.0, 1.0], 1).features, [0.5, -1.5]);
    }
}
