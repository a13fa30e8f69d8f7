//! Maximum entropy by the L-BFGS of linfa-logistic, from zero weights.

use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_logistic::{LogisticRegression, MultiLogisticRegression};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, ShapeBuilder};

use crate::Error;
use crate::newton::Problem;

/// linfa's own limit of 100 is far too few for nearly collinear columns.
const MAX_ITERATIONS: u64 = 10_000;
/// The length of gradient that counts as zero, for each row.
const GRADIENT_TOLERANCE: f64 = 1e-7;
/// The most that a fit's loss may lie above the optimum's, for each row.
const MAX_EXCESS_LOSS: f64 = 1e-6;

/// The weights of two classes, as [`Problem::solve`] gives them.
pub(super) fn binary(problem: &Problem<'_>) -> Result<Vec<Vec<f64>>, Error> {
    let input = Input::new(problem)?;
    let fitted = LogisticRegression::new()
        .alpha(input.l2)
        .max_iterations(MAX_ITERATIONS)
        .gradient_tolerance(input.tolerance)
        .fit(&input.dataset)
        .map_err(no_solution)?;
    // linfa models the more frequent class.
    let sign = if fitted.labels().pos.class == 1 { 1.0 } else { -1.0 };
    let weights = input.weights((fitted.params() * sign).view(), fitted.intercept() * sign);
    converged(problem, vec![vec![0.0; weights.len()], weights])
}

/// The weights of each class of a multinomial model, as [`Problem::solve`] gives them.
pub(super) fn multinomial(problem: &Problem<'_>) -> Result<Vec<Vec<f64>>, Error> {
    let input = Input::new(problem)?;
    let fitted = MultiLogisticRegression::new()
        .alpha(input.l2)
        .max_iterations(MAX_ITERATIONS)
        .gradient_tolerance(input.tolerance)
        .fit(&input.dataset)
        .map_err(no_solution)?;
    let classes = fitted.params().columns().into_iter().zip(fitted.intercept());
    converged(problem, classes.map(|(weights, &intercept)| input.weights(weights, intercept)).collect())
}

/// A problem as linfa takes it.
///
/// linfa's line search has a shortest step and no limit on its tries, so on large values it may never end. All columns
/// are therefore divided by one unit, and the penalty by its square, which leaves the model the same.
struct Input {
    /// The rows without the column of ones, since linfa adds its own intercept.
    dataset: DatasetBase<Array2<f64>, Array1<usize>>,
    unit: f64,
    l2: f64,
    tolerance: f64,
}

impl Input {
    fn new(problem: &Problem<'_>) -> Result<Self, Error> {
        let rows = problem.labels.len();
        let features = &problem.design[..problem.design.len() - rows];
        let mean_square = |column: &[f64]| column.iter().map(|value| value * value).sum::<f64>() / rows as f64;
        let unit = features.chunks(rows).map(mean_square).fold(1.0, f64::max).sqrt();
        let records = ArrayView2::from_shape((rows, features.len() / rows).f(), features).map_err(no_solution)?;
        Ok(Self {
            dataset: DatasetBase::new(&records / unit, Array1::from(problem.labels.to_vec())),
            unit,
            l2: problem.l2 / (unit * unit),
            tolerance: GRADIENT_TOLERANCE * rows as f64 / unit,
        })
    }

    /// One class's weights of the problem's own columns, from linfa's.
    fn weights(&self, weights: ArrayView1<'_, f64>, intercept: f64) -> Vec<f64> {
        weights.iter().map(|weight| weight / self.unit).chain([intercept]).collect()
    }
}

/// Refuses weights that are not the optimum.
///
/// linfa does not say when it gives up. Its multinomial loss is also wrong for a row whose best score is 34.5 or more
/// below the best of any row, so an outlier can lead it astray.
fn converged(problem: &Problem<'_>, weights: Vec<Vec<f64>>) -> Result<Vec<Vec<f64>>, Error> {
    if problem.excess_loss(&weights) <= MAX_EXCESS_LOSS * problem.labels.len() as f64 {
        Ok(weights)
    } else {
        Err(no_solution("it stopped short of the optimum"))
    }
}

fn no_solution(cause: impl ToString) -> Error {
    Error::NoSolution { cause: cause.to_string() }
}
