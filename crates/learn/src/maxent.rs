//! Maximum entropy: logistic regression with an L2 penalty.

mod lbfgs;
mod present;

use serde::{Deserialize, Serialize};

pub use self::present::PresentClasses;
use crate::newton::Problem;
use crate::{Classifier, Dataset, Error, Scaling};

/// Minimises the summed log loss plus `l2 / 2` times the squared weights. The intercept is not penalised.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MaxEnt {
    /// The strength of the penalty, above 0: scikit-learn's `1 / C`. The default is 1.
    pub l2: f64,
    /// Whether to scale each column to unit variance over the training rows first. The default is not to.
    pub standardize: bool,
    /// How to find the optimum. The default is Newton's method.
    #[serde(skip_serializing_if = "Solver::is_default")]
    pub solver: Solver,
}

/// A way to find the optimum of [`MaxEnt`]. Each starts from zero weights.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    /// Newton's method, which gives the same bits on every processor.
    #[default]
    Newton,
    /// The L-BFGS of linfa-logistic.
    Linfa,
}

impl Solver {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for MaxEnt {
    fn default() -> Self {
        Self { l2: 1.0, standardize: false, solver: Solver::default() }
    }
}

impl MaxEnt {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.l2.is_finite() && self.l2 > 0.0 { Ok(()) } else { Err(Error::Penalty { value: self.l2 }) }
    }

    /// Fits validated data.
    pub(crate) fn fit(&self, data: &Dataset, _seed: u64) -> Result<Classifier, Error> {
        if data.is_graded() {
            let columns = Vec::from_iter(0..data.features.columns());
            return Ok(Classifier::Linear(crate::Ridge::new(data, self.l2, self.standardize).model(&columns)));
        }
        let scalings = Scaling::fit(&data.features, self.standardize);
        let rows = data.features.rows();
        let mut design = vec![1.0; rows * (scalings.len() + 1)];
        for (index, (column, scaling)) in design.chunks_exact_mut(rows).zip(&scalings).enumerate() {
            for (value, row) in column.iter_mut().zip(data.features.iter_rows()) {
                *value = scaling.apply(row[index]);
            }
        }
        let present = PresentClasses::new(data);
        let labels: Vec<usize> = data.labels.iter().map(|&label| present.position(label)).collect();
        let coding = if data.classes == 2 { vec![vec![0.0, 1.0]] } else { contrasts(present.classes().len()) };
        let problem = Problem { design: &design, labels: &labels, l2: self.l2, coding: &coding };
        let weights = match self.solver {
            Solver::Newton => problem.solve(),
            Solver::Linfa if data.classes == 2 => lbfgs::binary(&problem)?,
            Solver::Linfa => lbfgs::multinomial(&problem)?,
        };
        Ok(present.classifier(&weights, &scalings))
    }
}

/// Helmert's orthonormal basis of the scores that add up to 0.
///
/// The penalised optimum lies among those, and in this basis it has the same penalty and no redundant weights.
fn contrasts(classes: usize) -> Vec<Vec<f64>> {
    let contrast = |pivot: usize| {
        let unit = ((pivot * (pivot + 1)) as f64).sqrt().recip();
        let mut contrast = vec![0.0; classes];
        contrast[..pivot].fill(-unit);
        contrast[pivot] = pivot as f64 * unit;
        contrast
    };
    (1..classes).map(contrast).collect()
}
