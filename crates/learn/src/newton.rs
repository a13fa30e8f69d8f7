//! Newton's method for L2-penalised logistic regression with two classes or more.
//!
//! L-BFGS crawls on similarity measures, which are nearly collinear, and where it stops shows in the scores.
//! Newton's method does not mind collinearity and reaches the optimum itself in a few steps.

mod conjugate;

use multiversion::multiversion;

use self::conjugate::{ClassBlocks, add_multiple};
use crate::InverseHessian;
use crate::link::softmax;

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
/// Columns or classes handled together, so that each value loaded is used several times.
const BAND: usize = 4;
/// The most classes for which the whole Hessian is inverted.
const FEW_CLASSES: usize = 3;

/// A logistic regression to solve. The last column is all ones, and its weight is not penalised.
pub(crate) struct Problem<'a> {
    /// The columns, end to end.
    pub design: &'a [f64],
    pub labels: &'a [usize],
    pub l2: f64,
    /// The model is a few weighted sums of the columns. For each sum, how much of it goes into each class's score.
    /// With more than two classes, these are an orthonormal basis of the scores that add up to 0.
    pub coding: &'a [Vec<f64>],
}

/// Weights with what follows from them.
struct Point {
    /// Sum by sum.
    weights: Vec<f64>,
    /// Row by row.
    probabilities: Vec<f64>,
    loss: f64,
}

/// What is kept of a Hessian, to turn gradients into steps.
enum Inverse {
    Whole(InverseHessian),
    ByClass(ClassBlocks),
}

impl Problem<'_> {
    /// The weights of each class that minimise the penalised loss.
    pub fn solve(&self) -> Vec<Vec<f64>> {
        let mut point = self.point(vec![0.0; self.coding.len() * self.columns().len()]);
        let mut inverse = self.inverse(&point);
        let mut previous = f64::INFINITY;
        for _ in 0..MAX_STEPS {
            let gradient = self.gradient(&point);
            let (mut step, mut length) = self.step(&inverse, &point, &gradient);
            if length > TOLERANCE && length > GOOD_CONTRACTION * previous {
                inverse = self.inverse(&point);
                (step, length) = self.step(&inverse, &point, &gradient);
            }
            let Some(next) = self.descend(&point, &step) else { break };
            (point, previous) = (next, length);
            if length <= TOLERANCE {
                break;
            }
        }
        self.by_class(&point.weights)
    }

    /// How far the loss at these weights of each class lies above the least, by its quadratic approximation.
    pub fn excess_loss(&self, by_class: &[Vec<f64>]) -> f64 {
        let point = self.point(self.by_sum(&by_class.concat()));
        let (_, length) = self.step(&self.inverse(&point), &point, &self.gradient(&point));
        length * length / 2.0
    }

    fn inverse(&self, point: &Point) -> Inverse {
        if self.classes() <= FEW_CLASSES {
            Inverse::Whole(self.inverse_hessian(point))
        } else {
            Inverse::ByClass(ClassBlocks::new(self, point))
        }
    }

    /// The Newton step from `point`, and its length in standard errors.
    fn step(&self, inverse: &Inverse, point: &Point, gradient: &[f64]) -> (Vec<f64>, f64) {
        match inverse {
            Inverse::Whole(inverse) => inverse.solve(gradient),
            Inverse::ByClass(blocks) => blocks.solve(self, point, gradient),
        }
    }

    /// The weights of each class, from the weights of the sums.
    fn by_class(&self, by_sum: &[f64]) -> Vec<Vec<f64>> {
        let size = self.columns().len();
        let weight = |class: usize, column: usize| {
            self.coding.iter().zip(by_sum.chunks_exact(size)).map(|(code, sum)| code[class] * sum[column]).sum()
        };
        (0..self.classes()).map(|class| (0..size).map(|column| weight(class, column)).collect()).collect()
    }

    /// Undoes [`Self::by_class`], given that the coding is orthonormal. The classes' weights lie end to end.
    fn by_sum(&self, by_class: &[f64]) -> Vec<f64> {
        let size = self.columns().len();
        let mut sums = vec![0.0; self.coding.len() * size];
        for (sum, code) in sums.chunks_exact_mut(size).zip(self.coding) {
            for (weights, &share) in by_class.chunks_exact(size).zip(code) {
                add_multiple(sum, share, weights);
            }
        }
        sums
    }

    fn classes(&self) -> usize {
        self.coding[0].len()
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
        let (rows, classes) = (self.labels.len(), self.classes());
        let (mut scores, mut loss) = (vec![0.0; rows * classes], 0.0);
        for (code, weights) in self.coding.iter().zip(weights.chunks_exact(self.columns().len())) {
            let mut sums = vec![0.0; rows];
            for (index, (column, &weight)) in self.columns().zip(weights).enumerate() {
                sums.iter_mut().zip(column).for_each(|(sum, value)| *sum += weight * value);
                loss += 0.5 * self.penalty(index) * weight * weight;
            }
            for (scores, sum) in scores.chunks_exact_mut(classes).zip(sums) {
                scores.iter_mut().zip(code).for_each(|(score, share)| *score += share * sum);
            }
        }
        for (scores, &label) in scores.chunks_exact_mut(classes).zip(self.labels) {
            let behind = scores.iter().copied().fold(f64::MIN, f64::max) - scores[label];
            loss += behind + libm::log1p(softmax(scores));
        }
        Point { weights, probabilities: scores, loss }
    }

    fn gradient(&self, point: &Point) -> Vec<f64> {
        let mut gradient = Vec::with_capacity(point.weights.len());
        for (code, weights) in self.coding.iter().zip(point.weights.chunks_exact(self.columns().len())) {
            let rows = point.probabilities.chunks_exact(self.classes()).zip(self.labels);
            let residuals: Vec<f64> = rows.map(|(row, &label)| mean(row, |class| code[class] - code[label])).collect();
            let slope = |(index, column)| dots([&residuals], column)[0] + self.penalty(index) * weights[index];
            gradient.extend(self.columns().enumerate().map(slope));
        }
        gradient
    }

    /// The Hessian has a symmetric block for each two sums, weighted by the covariance of their codes in each row.
    fn inverse_hessian(&self, point: &Point) -> InverseHessian {
        let (size, mut inverse) = (self.columns().len(), InverseHessian::default());
        for (sum, code) in self.coding.iter().enumerate() {
            let block = |other: &Vec<f64>| {
                let covariance = |row: &[f64]| {
                    let centres = (mean(row, |class| code[class]), mean(row, |class| other[class]));
                    mean(row, |class| (code[class] - centres.0) * (other[class] - centres.1))
                };
                let curvature: Vec<f64> = point.probabilities.chunks_exact(self.classes()).map(covariance).collect();
                weighted_products(self.design, &curvature)
            };
            let blocks: Vec<Vec<f64>> = self.coding[..=sum].iter().map(block).collect();
            for index in 0..size {
                let at = move |other: usize| index.max(other) * size + index.min(other);
                let mut row: Vec<f64> =
                    blocks.iter().flat_map(|it| (0..size).map(move |other| it[at(other)])).collect();
                row[sum * size + index] += self.penalty(index);
                inverse.extend(&row, PRECISION);
            }
        }
        inverse
    }
}

/// The expected value of something that depends on the class.
fn mean(probabilities: &[f64], value: impl Fn(usize) -> f64) -> f64 {
    probabilities.iter().enumerate().map(|(class, probability)| probability * value(class)).sum()
}

/// The lower triangle of XᵀWX, row by row, with spare rows at the end.
#[multiversion(targets("x86_64+avx2"))]
fn weighted_products(design: &[f64], weights: &[f64]) -> Vec<f64> {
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
