//! Maximum entropy: logistic regression with an L2 penalty, on linfa-logistic.

use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_logistic::LogisticRegression;
use ndarray::{Array1, ArrayView2, ShapeBuilder};
use serde::{Deserialize, Serialize};

use crate::newton::Problem;
use crate::{Dataset, Error, Scaling};

/// The gradient that counts as zero, as a share of the largest that one column could have.
const GRADIENT_TOLERANCE: f64 = 1e-8;

/// Minimises the summed log loss plus `l2 / 2` times the squared weights. The intercept is not penalised.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MaxEnt {
    /// The strength of the penalty, above 0: scikit-learn's `1 / C`. The default is 1.
    pub l2: f64,
    /// Whether to scale each column to unit variance over the training rows first. The default is not to.
    pub standardize: bool,
}

impl Default for MaxEnt {
    fn default() -> Self {
        Self { l2: 1.0, standardize: false }
    }
}

/// A linear model of the log odds of class 1. Any standardising is folded in, so it applies to raw features.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Linear {
    /// One weight for each feature.
    pub weights: Vec<f64>,
    /// The log odds when every feature is 0.
    pub intercept: f64,
}

impl Linear {
    /// The log odds of class 1.
    pub fn log_odds(&self, row: &[f32]) -> f64 {
        self.weights.iter().zip(row).fold(self.intercept, |sum, (weight, &value)| sum + weight * f64::from(value))
    }

    /// The model of raw features that equals the given model of scaled ones.
    pub fn from_scaled(weights: &[f64], intercept: f64, scalings: &[Scaling]) -> Self {
        let weights: Vec<f64> = weights.iter().zip(scalings).map(|(weight, scaling)| weight * scaling.factor).collect();
        let shift: f64 = weights.iter().zip(scalings).map(|(weight, scaling)| weight * scaling.mean).sum();
        Self { weights, intercept: intercept - shift }
    }
}

impl MaxEnt {
    /// Fits validated two-class data. linfa starts from Newton's solution, and moves only if that falls short.
    pub(crate) fn fit(&self, data: &Dataset) -> Result<Linear, Error> {
        let (rows, columns) = (data.features.rows(), data.features.columns());
        let scalings = Scaling::fit(&data.features, self.standardize);
        let mut design = vec![1.0; rows * (columns + 1)];
        let mut largest = 1.0_f64;
        for (index, (column, scaling)) in design.chunks_exact_mut(rows).zip(&scalings).enumerate() {
            for (value, row) in column.iter_mut().zip(data.features.iter_rows()) {
                *value = scaling.apply(row[index]);
                largest = if value.abs() > largest { value.abs() } else { largest };
            }
        }
        let start = Problem { design: &design, labels: &data.labels, l2: self.l2 }.solve();

        // linfa models the more frequent class, or in a tie the one it meets first.
        let positives: usize = data.labels.iter().sum();
        let modelled = if 2 * positives == rows { data.labels[0] } else { usize::from(2 * positives > rows) };
        let sign = |class: usize| if class == 1 { 1.0 } else { -1.0 };
        let records = ArrayView2::from_shape((rows, columns).f(), &design[..rows * columns]).map_err(no_solution)?;
        let fitted = LogisticRegression::new()
            .alpha(self.l2)
            .gradient_tolerance(GRADIENT_TOLERANCE * rows as f64 * largest)
            .initial_params(Array1::from(start) * sign(modelled))
            .fit(&DatasetBase::new(records, Array1::from(data.labels.clone())))
            .map_err(no_solution)?;
        let sign = sign(fitted.labels().pos.class);
        Ok(Linear::from_scaled(&(fitted.params() * sign).to_vec(), fitted.intercept() * sign, &scalings))
    }
}

fn no_solution(cause: impl ToString) -> Error {
    Error::NoSolution { cause: cause.to_string() }
}
