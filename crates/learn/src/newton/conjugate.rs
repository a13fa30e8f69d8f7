//! Newton steps for many classes, by preconditioned conjugate gradients (Nocedal and Wright 2006, section 7.1).
//!
//! The whole Hessian grows with the square of the classes, and its inverse takes their cube. Here it is only ever
//! multiplied by a vector, and only its block for each class is inverted. Both grow in step with the classes.

use multiversion::multiversion;

use super::{BAND, BLOCK, PRECISION, Point, Problem, dots, weighted_products};
use crate::InverseHessian;

/// A step is close enough when this share of the gradient is left unexplained. The next step mends the rest.
const RESIDUAL_SHARE: f64 = 0.1;
const MAX_ITERATIONS: usize = 500;

/// For each class, the inverse of the Hessian of its own weights.
pub(super) struct ClassBlocks(Vec<InverseHessian>);

impl ClassBlocks {
    pub fn new(problem: &Problem<'_>, point: &Point) -> Self {
        Self((0..problem.classes()).map(|class| inverse_block(problem, point, class)).collect())
    }

    /// Nearly H⁻¹g for the Hessian at `point`, and the length of that step in the metric of H.
    ///
    /// The blocks may be those of an earlier point, which only costs iterations.
    pub fn solve(&self, problem: &Problem<'_>, point: &Point, gradient: &[f64]) -> (Vec<f64>, f64) {
        let mut residual = problem.by_class(gradient).concat();
        let mut direction = self.precondition(&residual);
        let mut unexplained = dot(&residual, &direction);
        let enough = RESIDUAL_SHARE * RESIDUAL_SHARE * unexplained;
        let (mut step, mut squared_length) = (vec![0.0; residual.len()], 0.0);
        for _ in 0..MAX_ITERATIONS {
            let product = hessian_product(problem, point, &direction);
            let distance = unexplained / dot(&direction, &product);
            // Only rounding can make it anything else, and then no better step is to be had.
            if !(distance.is_finite() && distance > 0.0) {
                break;
            }
            add_multiple(&mut step, distance, &direction);
            add_multiple(&mut residual, -distance, &product);
            squared_length += distance * unexplained;

            let mut next_direction = self.precondition(&residual);
            let still_unexplained = dot(&residual, &next_direction);
            if still_unexplained <= enough {
                break;
            }
            add_multiple(&mut next_direction, still_unexplained / unexplained, &direction);
            (direction, unexplained) = (next_direction, still_unexplained);
        }
        (problem.by_sum(&step), squared_length.sqrt())
    }

    /// Each class's step if it moved alone, less the mean step, which would change no probability.
    fn precondition(&self, residual: &[f64]) -> Vec<f64> {
        let size = residual.len() / self.0.len();
        let mut steps = Vec::with_capacity(residual.len());
        let mut total = vec![0.0; size];
        for (block, residual) in self.0.iter().zip(residual.chunks_exact(size)) {
            let (step, _) = block.solve(residual);
            add_multiple(&mut total, 1.0, &step);
            steps.extend(step);
        }
        for step in steps.chunks_exact_mut(size) {
            add_multiple(step, -1.0 / self.0.len() as f64, &total);
        }
        steps
    }
}

fn inverse_block(problem: &Problem<'_>, point: &Point, class: usize) -> InverseHessian {
    let rows = point.probabilities.chunks_exact(problem.classes());
    let curvature: Vec<f64> = rows.map(|row| row[class] * (1.0 - row[class])).collect();
    let mut products = weighted_products(problem.design, &curvature);
    let size = problem.columns().len();
    let mut inverse = InverseHessian::default();
    for (index, row) in products.chunks_exact_mut(size).take(size).enumerate() {
        row[index] += problem.penalty(index);
        inverse.extend(row, PRECISION);
    }
    inverse
}

/// The Hessian at `point` times `direction`. Both that and the product hold the classes' weights end to end.
#[multiversion(targets("x86_64+avx2"))]
fn hessian_product(problem: &Problem<'_>, point: &Point, direction: &[f64]) -> Vec<f64> {
    let (rows, classes, size) = (problem.labels.len(), problem.classes(), problem.columns().len());
    let mut product: Vec<f64> =
        direction.iter().enumerate().map(|(at, weight)| problem.penalty(at % size) * weight).collect();
    let mut changes = vec![[0.0; BLOCK]; classes.next_multiple_of(BAND)];
    for (block, probabilities) in point.probabilities.chunks(BLOCK * classes).enumerate() {
        let column = |index: usize| &problem.design[index * rows + block * BLOCK..][..probabilities.len() / classes];

        // How the direction changes each score, and from that each probability.
        for (changes, weights) in changes.iter_mut().zip(direction.chunks_exact(size)) {
            changes.fill(0.0);
            for (index, &weight) in weights.iter().enumerate() {
                add_multiple(changes, weight, column(index));
            }
        }
        for (row, probabilities) in probabilities.chunks_exact(classes).enumerate() {
            let mean_change = super::mean(probabilities, |class| changes[class][row]);
            for (changes, probability) in changes.iter_mut().zip(probabilities) {
                changes[row] = probability * (changes[row] - mean_change);
            }
        }

        for (changes, product) in changes.chunks_exact(BAND).zip(product.chunks_mut(BAND * size)) {
            for index in 0..size {
                let sums = dots::<BAND>(std::array::from_fn(|class| &changes[class][..]), column(index));
                for (product, sum) in product.chunks_exact_mut(size).zip(sums) {
                    product[index] += sum;
                }
            }
        }
    }
    product
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    dots([left], right)[0]
}

#[inline(always)]
pub(super) fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}
