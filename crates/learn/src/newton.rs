//! Newton's method for L2-penalised logistic regression.
//!
//! L-BFGS crawls on similarity measures, which are nearly collinear, and where it stops shows in the scores.
//! Newton's method does not mind collinearity and reaches the optimum itself in a few steps.

use multiversion::multiversion;

use crate::InverseHessian;
use crate::classifier::sigmoid;

const MAX_STEPS: usize = 200;
/// The length of the last step, in standard errors of the weights.
const TOLERANCE: f64 = 1e-9;
/// The Hessian is most of the cost, so it is kept while each step is at most this share of the one before.
const GOOD_CONTRACTION: f64 = 0.4;
/// The share of a Hessian's diagonal entry that rounding can account for.
const PRECISION: f64 = 1e-13;
const LANES: usize = 4;
/// Rows whose columns stay in cache while their share of the Hessian is summed.
const BLOCK: usize = 256;

/// A logistic regression to solve. The last column is all ones, and its weight is not penalised.
pub(crate) struct Problem<'a> {
    /// The columns, end to end.
    pub design: &'a [f64],
    pub labels: &'a [usize],
    pub l2: f64,
}

/// Weights with what follows from them.
struct Point {
    weights: Vec<f64>,
    log_odds: Vec<f64>,
    loss: f64,
}

impl Problem<'_> {
    /// The weights that minimise the penalised loss.
    pub fn solve(&self) -> Vec<f64> {
        let mut point = self.point(vec![0.0; self.columns().len()]);
        let mut inverse = self.inverse_hessian(&point);
        let mut previous = f64::INFINITY;
        for _ in 0..MAX_STEPS {
            let gradient = self.gradient(&point);
            let (mut step, mut length) = inverse.solve(&gradient);
            if length > TOLERANCE && length > GOOD_CONTRACTION * previous {
                inverse = self.inverse_hessian(&point);
                (step, length) = inverse.solve(&gradient);
            }
            let Some(next) = self.descend(&point, &step) else { break };
            (point, previous) = (next, length);
            if length <= TOLERANCE {
                break;
            }
        }
        point.weights
    }

    /// Takes the step, halved until the loss rises by no more than rounding explains.
    fn descend(&self, from: &Point, step: &[f64]) -> Option<Point> {
        std::iter::successors(Some(1.0), |share| Some(share / 2.0))
            .take(50)
            .map(|share| self.point(from.weights.iter().zip(step).map(|(w, step)| w - share * step).collect()))
            .find(|point| point.loss <= from.loss * (1.0 + 1e-11))
    }

    fn columns(&self) -> std::slice::ChunksExact<'_, f64> {
        self.design.chunks_exact(self.labels.len())
    }

    fn penalty(&self, column: usize) -> f64 {
        if column + 1 < self.columns().len() { self.l2 } else { 0.0 }
    }

    fn point(&self, weights: Vec<f64>) -> Point {
        let (mut log_odds, mut loss) = (vec![0.0; self.labels.len()], 0.0);
        for (index, (column, &weight)) in self.columns().zip(&weights).enumerate() {
            log_odds.iter_mut().zip(column).for_each(|(sum, value)| *sum += weight * value);
            loss += 0.5 * self.penalty(index) * weight * weight;
        }
        for (&z, &label) in log_odds.iter().zip(self.labels) {
            let against = if label == 1 { -z } else { z };
            loss += against.max(0.0) + libm::log1p(libm::exp(-z.abs()));
        }
        Point { weights, log_odds, loss }
    }

    fn gradient(&self, point: &Point) -> Vec<f64> {
        let residual = |(&z, &label): (&f64, &usize)| if label == 1 { -sigmoid(-z) } else { sigmoid(z) };
        let residuals: Vec<f64> = point.log_odds.iter().zip(self.labels).map(residual).collect();
        let slope = |(index, column)| dots([&residuals], column)[0] + self.penalty(index) * point.weights[index];
        self.columns().enumerate().map(slope).collect()
    }

    fn inverse_hessian(&self, point: &Point) -> InverseHessian {
        let curvature: Vec<f64> = point.log_odds.iter().map(|z| sigmoid(-z.abs())).map(|p| p * (1.0 - p)).collect();
        let size = self.columns().len();
        let mut inverse = InverseHessian::default();
        for (index, row) in weighted_products(self.design, &curvature).chunks_exact_mut(size).take(size).enumerate() {
            row[index] += self.penalty(index);
            inverse.extend(row, PRECISION);
        }
        inverse
    }
}

/// The lower triangle of XᵀWX, row by row, with spare rows at the end.
#[multiversion(targets("x86_64+avx2"))]
fn weighted_products(design: &[f64], weights: &[f64]) -> Vec<f64> {
    /// Columns handled together, so that each value loaded is used several times.
    const BAND: usize = 4;
    let (rows, size) = (weights.len(), design.len() / weights.len());
    let mut products = vec![0.0; size.next_multiple_of(BAND) * size];
    let mut weighted = [[0.0; BLOCK]; BAND];
    for (block, weights) in weights.chunks(BLOCK).enumerate() {
        let column = |index: usize| &design[index * rows + block * BLOCK..][..weights.len()];
        for first in (0..size).step_by(BAND) {
            for (index, weighted) in (first..size).zip(&mut weighted) {
                for ((product, value), weight) in weighted.iter_mut().zip(column(index)).zip(weights) {
                    *product = value * weight;
                }
            }
            for other in 0..size.min(first + BAND) {
                let sums = dots::<BAND>(std::array::from_fn(|index| &weighted[index][..]), column(other));
                for (offset, sum) in sums.into_iter().enumerate() {
                    products[(first + offset) * size + other] += sum;
                }
            }
        }
    }
    products
}

/// The dot product of each of `left` with `right`, summed in the same order on every processor.
#[inline(always)]
fn dots<const N: usize>(left: [&[f64]; N], right: &[f64]) -> [f64; N] {
    let (chunks, rest) = right.as_chunks::<LANES>();
    let mut left_chunks = [chunks; N];
    for index in 0..N {
        left_chunks[index] = &left[index].as_chunks().0[..chunks.len()];
    }
    let mut sums = [[0.0; LANES]; N];
    for at in 0..chunks.len() {
        for index in 0..N {
            for lane in 0..LANES {
                sums[index][lane] += left_chunks[index][at][lane] * chunks[at][lane];
            }
        }
    }
    // Keeps the sum over lanes from steering how the loop above is vectorised.
    let (sums, mut totals) = (std::hint::black_box(sums), [0.0; N]);
    for index in 0..N {
        let tail = left[index][chunks.len() * LANES..].iter().zip(rest).map(|(a, b)| a * b);
        totals[index] = sums[index].iter().sum::<f64>() + tail.sum::<f64>();
    }
    totals
}
