//! The passes over the rows, as plain loops that the compiler vectorises.
//!
//! The lane count, the order of every sum and the exponential are fixed here, so every processor gives the same bits.

use multiversion::multiversion;

/// The rows that a pass finishes with before it moves on: eight AVX2 registers.
pub const BLOCK: usize = 64;
const LANES: usize = 8;

/// One column's values in a block of rows, aligned so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; BLOCK]);

impl Block {
    pub const ZERO: Self = Self([0.0; BLOCK]);

    #[inline(always)]
    fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut block = Self::ZERO;
        for (row, slot) in block.0.iter_mut().enumerate() {
            *slot = value(row);
        }
        block
    }
}

/// A running dot product, one sum for each lane.
#[derive(Clone, Copy, Default)]
struct Sum([f32; LANES]);

impl Sum {
    #[inline(always)]
    fn add_products(&mut self, a: &Block, b: &Block) {
        let mut sums = self.0;
        for (lane, sum) in sums.iter_mut().enumerate() {
            let term = |index: usize| a.0[index * LANES + lane] * b.0[index * LANES + lane];
            *sum += ((term(0) + term(1)) + (term(2) + term(3))) + ((term(4) + term(5)) + (term(6) + term(7)));
        }
        self.0 = sums;
    }

    fn total(self) -> f64 {
        self.0.into_iter().map(f64::from).sum()
    }
}

/// The logistic function, to about 2e-7.
#[inline(always)]
fn sigmoid(log_odds: f32) -> f32 {
    /// Adding this rounds to a whole number, and leaves that number plus the exponent bias in the low bits.
    const ROUND: f32 = 12_582_912.0 + 127.0;
    /// Keeps probabilities, and their products, clear of the slow subnormal range.
    const LIMIT: f32 = 40.0;
    /// A polynomial for 2^x on [-0.5, 0.5], interpolated at Chebyshev nodes.
    const C: [f32; 6] = [1.0000001, std::f32::consts::LN_2, 0.24022107, 0.05550357, 0.009676032, 0.0013390863];
    let power = log_odds * -std::f32::consts::LOG2_E;
    let power = if power < LIMIT { power } else { LIMIT };
    let power = if power > -LIMIT { power } else { -LIMIT };
    let rounded = power + ROUND;
    let x = power - (rounded - ROUND);
    let square = x * x;
    let fraction = (C[0] + C[1] * x) + square * ((C[2] + C[3] * x) + square * (C[4] + C[5] * x));
    1.0 / (1.0 + fraction * f32::from_bits(rounded.to_bits() << 23))
}

/// The weighted sum of the columns in one block.
#[inline(always)]
fn combine(columns: &[&[Block]], weights: &[f32], block: usize) -> Block {
    let mut sum = Block::ZERO;
    for (column, weight) in columns.iter().zip(weights) {
        let values = &column[block];
        for row in 0..BLOCK {
            sum.0[row] += weight * values.0[row];
        }
    }
    sum
}

fn narrow(weights: &[f64]) -> Vec<f32> {
    weights.iter().map(|&weight| weight as f32).collect()
}

/// The gradient of the log loss, in one pass.
#[multiversion(targets("x86_64+avx2"))]
pub fn gradient(columns: &[&[Block]], weights: &[f64], labels: &[Block]) -> Vec<f64> {
    let (weights, mut sums) = (narrow(weights), vec![Sum::default(); columns.len()]);
    for (block, labels) in labels.iter().enumerate() {
        let log_odds = combine(columns, &weights, block);
        let residuals = Block::from_fn(|row| sigmoid(log_odds.0[row]) - labels.0[row]);
        for (sum, column) in sums.iter_mut().zip(columns) {
            sum.add_products(&residuals, &column[block]);
        }
    }
    sums.into_iter().map(Sum::total).collect()
}

/// Each row's residual p − y and curvature p(1 − p).
#[multiversion(targets("x86_64+avx2"))]
pub fn residuals_and_curvature(columns: &[&[Block]], weights: &[f64], labels: &[Block]) -> (Vec<Block>, Vec<Block>) {
    let weights = narrow(weights);
    let (mut residuals, mut curvature) = (Vec::with_capacity(labels.len()), Vec::with_capacity(labels.len()));
    for (block, labels) in labels.iter().enumerate() {
        let log_odds = combine(columns, &weights, block);
        let p = Block::from_fn(|row| sigmoid(log_odds.0[row]));
        residuals.push(Block::from_fn(|row| p.0[row] - labels.0[row]));
        curvature.push(Block::from_fn(|row| p.0[row] * (1.0 - p.0[row])));
    }
    (residuals, curvature)
}

/// The last column's row of the log loss's Hessian, and its entry of the gradient.
#[multiversion(targets("x86_64+avx2"))]
pub fn last_derivatives(columns: &[&[Block]], residuals: &[Block], curvature: &[Block]) -> (Vec<f64>, f64) {
    // The gradient's sum rides at the end, where the compiler treats it like the others.
    let mut sums = vec![Sum::default(); columns.len() + 1];
    for (block, last) in columns[columns.len() - 1].iter().enumerate() {
        sums[columns.len()].add_products(last, &residuals[block]);
        let curvature = &curvature[block];
        let weighted = Block::from_fn(|row| last.0[row] * curvature.0[row]);
        for (sum, column) in sums.iter_mut().zip(columns) {
            sum.add_products(&weighted, &column[block]);
        }
    }
    let slope = sums.pop().map_or(0.0, Sum::total);
    (sums.into_iter().map(Sum::total).collect(), slope)
}

/// Adds the square of each row's weighted sum to `totals`.
#[multiversion(targets("x86_64+avx2"))]
pub fn add_squares(columns: &[&[Block]], weights: &[f64], totals: &mut [Block]) {
    let weights = narrow(weights);
    for (block, total) in totals.iter_mut().enumerate() {
        let sum = combine(columns, &weights, block);
        *total = Block::from_fn(|row| total.0[row] + sum.0[row] * sum.0[row]);
    }
}

/// Counts the rows called positive, and those of them that are. There is no answer if moving the weights by
/// `radius` could change a call: a row's log odds move by at most `radius` times the root of its `leverage`.
#[multiversion(targets("x86_64+avx2"))]
pub fn count_positive_calls(
    columns: &[&[Block]],
    weights: &[f64],
    labels: &[Block],
    leverage: &[Block],
    radius: f64,
) -> Option<(usize, usize)> {
    let (weights, squared_radius) = (narrow(weights), (radius * radius) as f32);
    let (mut called, mut right) = (0, 0);
    for (block, (labels, leverage)) in labels.iter().zip(leverage).enumerate() {
        let log_odds = combine(columns, &weights, block);
        let (mut sure, mut block_called, mut block_right) = (0_u32, 0_u32, 0_u32);
        for row in 0..BLOCK {
            let z = log_odds.0[row];
            sure += u32::from(z * z >= squared_radius * leverage.0[row]);
            block_called += u32::from(z > 0.0);
            block_right += u32::from(z * labels.0[row] > 0.0);
        }
        if sure as usize != BLOCK {
            return None;
        }
        called += block_called as usize;
        right += block_right as usize;
    }
    Some((called, right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sigmoid_is_accurate_everywhere() {
        for z in (-5000..=5000).map(|step| step as f32 / 100.0).chain([f32::MIN, f32::MAX]) {
            let exact = 1.0 / (1.0 + f64::from(-z).exp());
            assert!((f64::from(sigmoid(z)) - exact).abs() < 2e-7, "{z}");
        }
    }
}
