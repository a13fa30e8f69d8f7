//! What a learner leaves behind.

use serde::{Deserialize, Serialize};

use crate::{Linear, Matrix, Threshold};

/// A fitted model, as plain data that can be saved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Classifier {
    /// One feature against a threshold.
    Threshold(Threshold),
    /// A weighted sum of the features.
    Linear(Linear),
}

impl Classifier {
    /// The number of features in a row. Check it after loading a classifier from a file.
    pub fn columns(&self) -> usize {
        match self {
            Self::Threshold(_) => 1,
            Self::Linear(linear) => linear.weights.len(),
        }
    }

    /// The probability of each class.
    pub fn probabilities(&self, row: &[f32]) -> Vec<f64> {
        let log_odds = self.log_odds(row);
        vec![sigmoid(-log_odds), sigmoid(log_odds)]
    }

    /// The most probable class; the lower one in a tie.
    pub fn predict(&self, row: &[f32]) -> usize {
        usize::from(self.log_odds(row) > 0.0)
    }

    /// The most probable class of every row.
    pub fn predict_all(&self, features: &Matrix) -> Vec<usize> {
        features.iter_rows().map(|row| self.predict(row)).collect()
    }

    fn log_odds(&self, row: &[f32]) -> f64 {
        debug_assert_eq!(row.len(), self.columns());
        match self {
            Self::Threshold(threshold) => threshold.log_odds(row[0]),
            Self::Linear(linear) => linear.log_odds(row),
        }
    }
}

pub(crate) fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_classifier_predicts() {
        let saved = r#"{"kind":"linear","weights":[1.0,-2.0],"intercept":1.0986122886681098}"#;
        let classifier: Classifier = serde_json::from_str(saved).unwrap();
        assert_eq!(serde_json::to_string(&classifier).unwrap(), saved);
        // The intercept is ln 3, so the odds are 3 to 1 where the features cancel.
        let probabilities = classifier.probabilities(&[1.0, 0.5]);
        assert!((probabilities[0] - 0.25).abs() < 1e-15 && (probabilities[1] - 0.75).abs() < 1e-15);
        assert_eq!(classifier.predict_all(&Matrix::new(2, vec![0., 0., 0., 1.])), [1, 0]);
        assert_eq!(classifier.probabilities(&[f32::MAX, 0.0]), [0.0, 1.0]);
    }
}
