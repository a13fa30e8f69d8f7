//! A score that is a weighted sum of the features.

use serde::{Deserialize, Serialize};

use crate::{Contributions, Scaling};

/// A linear model of one score. Any standardising is folded in, so it applies to raw features.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Linear {
    /// One weight for each feature.
    pub weights: Vec<f64>,
    /// The log odds when every feature is 0.
    pub intercept: f64,
    /// The mean of each feature over the training rows.
    pub means: Vec<f64>,
}

impl Linear {
    /// The score: with two classes, the log odds of class 1.
    pub fn log_odds(&self, row: &[f32]) -> f64 {
        self.weights.iter().zip(row).fold(self.intercept, |sum, (weight, &value)| sum + weight * f64::from(value))
    }

    /// The model of raw features that equals the given model of scaled ones.
    pub fn from_scaled(weights: &[f64], intercept: f64, scalings: &[Scaling]) -> Self {
        let weights: Vec<f64> = weights.iter().zip(scalings).map(|(weight, scaling)| weight * scaling.factor).collect();
        let shift: f64 = weights.iter().zip(scalings).map(|(weight, scaling)| weight * scaling.mean).sum();
        Self { weights, intercept: intercept - shift, means: scalings.iter().map(|scaling| scaling.mean).collect() }
    }

    pub(crate) fn contributions(&self, row: &[f32]) -> Contributions {
        let terms = || self.weights.iter().zip(&self.means);
        Contributions {
            base: terms().fold(self.intercept, |sum, (weight, mean)| sum + weight * mean),
            features: terms().zip(row).map(|((weight, mean), &value)| weight * (f64::from(value) - mean)).collect(),
        }
    }

    pub(crate) fn fault(&self, columns: usize) -> Option<&'static str> {
        if [self.weights.len(), self.means.len()] != [columns; 2] {
            return Some("its weights and means differ in number");
        }
        let mut numbers = self.weights.iter().chain(&self.means).chain([&self.intercept]);
        numbers.any(|number| !number.is_finite()).then_some("it holds a number that is not finite")
    }
}
