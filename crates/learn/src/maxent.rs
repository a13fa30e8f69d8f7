//! Maximum entropy: logistic regression with an L2 penalty, on linfa-logistic.

use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_logistic::{LogisticRegression, MultiLogisticRegression};
use ndarray::{Array1, Array2, ArrayView2, ShapeBuilder};
use serde::{Deserialize, Serialize};

use crate::dataset::class_counts;
use crate::newton::Problem;
use crate::{Classifier, Dataset, Error, Linear, Scaling};

/// The gradient that counts as zero, as a share of the largest that one column could have.
const GRADIENT_TOLERANCE: f64 = 1e-8;
/// linfa's multinomial loss is wrong for a row whose best score is 34.5 or more below the best of any row.
const LINFA_SCORE_RANGE: f64 = 34.0;
/// The score of a class without training rows. Those of the others add up to 0, so it never wins.
const ABSENT_SCORE: f64 = -40.0;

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

impl MaxEnt {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.l2.is_finite() && self.l2 > 0.0 { Ok(()) } else { Err(Error::Penalty { value: self.l2 }) }
    }

    /// Fits validated data. linfa starts from Newton's solution, and moves only if that falls short.
    pub(crate) fn fit(&self, data: &Dataset, _seed: u64) -> Result<Classifier, Error> {
        if data.is_graded() {
            let columns = Vec::from_iter(0..data.features.columns());
            return Ok(Classifier::Linear(crate::Ridge::new(data, self.l2, self.standardize).model(&columns)));
        }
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
        let records = ArrayView2::from_shape((rows, columns).f(), &design[..rows * columns]).map_err(no_solution)?;
        let tolerance = GRADIENT_TOLERANCE * rows as f64 * largest;
        let prepared = Prepared { data, design: &design, records, scalings, l2: self.l2, tolerance };
        if data.classes == 2 { prepared.binary() } else { prepared.multinomial() }
    }
}

/// Training data in the forms that the two solvers take.
struct Prepared<'a> {
    data: &'a Dataset,
    /// The scaled columns end to end, then a column of ones.
    design: &'a [f64],
    /// The scaled columns alone.
    records: ArrayView2<'a, f64>,
    scalings: Vec<Scaling>,
    l2: f64,
    tolerance: f64,
}

impl Prepared<'_> {
    fn binary(&self) -> Result<Classifier, Error> {
        let labels = &self.data.labels;
        let start = Problem { design: self.design, labels, l2: self.l2, coding: &[vec![0.0, 1.0]] }.solve().remove(1);

        // linfa models the more frequent class, or in a tie the one it meets first.
        let (rows, positives) = (labels.len(), labels.iter().sum::<usize>());
        let modelled = if 2 * positives == rows { labels[0] } else { usize::from(2 * positives > rows) };
        let sign = |class: usize| if class == 1 { 1.0 } else { -1.0 };
        let fitted = LogisticRegression::new()
            .alpha(self.l2)
            .gradient_tolerance(self.tolerance)
            .initial_params(Array1::from(start) * sign(modelled))
            .fit(&DatasetBase::new(self.records, Array1::from(labels.clone())))
            .map_err(no_solution)?;
        let sign = sign(fitted.labels().pos.class);
        let weights = (fitted.params() * sign).to_vec();
        Ok(Classifier::Linear(Linear::from_scaled(&weights, fitted.intercept() * sign, &self.scalings)))
    }

    fn multinomial(&self) -> Result<Classifier, Error> {
        let (counts, columns) = (class_counts(&self.data.labels, self.data.classes)?, self.scalings.len());
        let present: Vec<usize> = (0..counts.len()).filter(|&class| counts[class] > 0).collect();
        let labels: Vec<usize> =
            self.data.labels.iter().map(|label| present.partition_point(|it| it < label)).collect();
        let start =
            Problem { design: self.design, labels: &labels, l2: self.l2, coding: &contrasts(present.len()) }.solve();
        let mut solution = Array2::from_shape_fn((columns + 1, present.len()), |(column, class)| start[class][column]);

        // Scores add up to 0, so no row's best is below 0, and the best of all bounds their range.
        let score = |weights: &[f64], row| (0..columns).map(|at| weights[at] * self.records[(row, at)]).sum::<f64>();
        if start.iter().all(|it| (0..labels.len()).all(|row| score(it, row) + it[columns] < LINFA_SCORE_RANGE)) {
            let fitted = MultiLogisticRegression::new()
                .alpha(self.l2)
                .gradient_tolerance(self.tolerance)
                .initial_params(solution.clone())
                .fit(&DatasetBase::new(self.records, Array1::from(labels)))
                .map_err(no_solution)?;
            solution.slice_mut(ndarray::s![..columns, ..]).assign(fitted.params());
            solution.row_mut(columns).assign(fitted.intercept());
        }
        let mut classes = vec![Linear::from_scaled(&vec![0.0; columns], ABSENT_SCORE, &self.scalings); counts.len()];
        for (&class, weights) in present.iter().zip(solution.columns()) {
            classes[class] = Linear::from_scaled(&weights.to_vec()[..columns], weights[columns], &self.scalings);
        }
        Ok(Classifier::Multinomial { classes })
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

fn no_solution(cause: impl ToString) -> Error {
    Error::NoSolution { cause: cause.to_string() }
}
