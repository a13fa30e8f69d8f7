//! The passes over the rows, as plain loops that the compiler vectorises.
//!
//! The lane count, the order of every sum and the exponential are fixed here, so every processor gives the same bits.
//! Weights are listed by column and then by output, and values of the rows by block and then by output.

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

/// The exponential function, to a relative error of about 2e-7 near 0, and held between 2⁻⁴⁰ and 2⁴⁰.
#[inline(always)]
fn exp(exponent: f32) -> f32 {
    /// Adding this rounds to a whole number, and leaves that number plus the exponent bias in the low bits.
    const ROUND: f32 = 12_582_912.0 + 127.0;
    /// Keeps probabilities, and their products, clear of the slow subnormal range.
    const LIMIT: f32 = 40.0;
    /// A polynomial for 2^x on [-0.5, 0.5], interpolated at Chebyshev nodes.
    const C: [f32; 6] = [1.0000001, std::f32::consts::LN_2, 0.24022107, 0.05550357, 0.009676032, 0.0013390863];
    let power = exponent * std::f32::consts::LOG2_E;
    let power = if power < LIMIT { power } else { LIMIT };
    let power = if power > -LIMIT { power } else { -LIMIT };
    let rounded = power + ROUND;
    let x = power - (rounded - ROUND);
    let square = x * x;
    let fraction = (C[0] + C[1] * x) + square * ((C[2] + C[3] * x) + square * (C[4] + C[5] * x));
    fraction * f32::from_bits(rounded.to_bits() << 23)
}

/// The logistic function, to about 2e-7.
#[inline(always)]
fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + exp(-log_odds))
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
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

/// The weights in single precision, output by output. Any that the last column lacks are zero.
fn by_output(weights: &[f64], columns: usize, outputs: usize) -> Vec<f32> {
    let mut narrow = Vec::with_capacity(outputs * columns);
    for output in 0..outputs {
        narrow.extend((0..columns).map(|column| weights.get(column * outputs + output).map_or(0.0, |&it| it as f32)));
    }
    narrow
}

/// Sets the probability of each output's class in one block. The first class has a score of 0.
#[inline(always)]
fn predict(columns: &[&[Block]], weights: &[f32], block: usize, probabilities: &mut [Block]) {
    if let [only] = probabilities {
        let log_odds = combine(columns, weights, block);
        *only = Block::from_fn(|row| sigmoid(log_odds.0[row]));
        return;
    }
    let mut largest = Block::ZERO;
    for (score, weights) in probabilities.iter_mut().zip(weights.chunks(columns.len())) {
        *score = combine(columns, weights, block);
        largest = Block::from_fn(|row| larger(largest.0[row], score.0[row]));
    }
    let mut total = Block::from_fn(|row| exp(-largest.0[row]));
    for score in probabilities.iter_mut() {
        *score = Block::from_fn(|row| exp(score.0[row] - largest.0[row]));
        total = Block::from_fn(|row| total.0[row] + score.0[row]);
    }
    let scale = Block::from_fn(|row| total.0[row].recip());
    for share in probabilities {
        *share = Block::from_fn(|row| share.0[row] * scale.0[row]);
    }
}

/// The gradient of the log loss, in one pass.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub fn gradient(columns: &[&[Block]], weights: &[f64], targets: &[Block]) -> Vec<f64> {
    // Two classes get a copy of the pass without its loops over outputs.
    match weights.len() / columns.len() {
        1 => gradient_pass(columns, weights, targets, &mut [Block::ZERO]),
        outputs => gradient_pass(columns, weights, targets, &mut vec![Block::ZERO; outputs]),
    }
}

#[inline(always)]
fn gradient_pass(columns: &[&[Block]], weights: &[f64], targets: &[Block], probabilities: &mut [Block]) -> Vec<f64> {
    let outputs = probabilities.len();
    let weights = by_output(weights, columns.len(), outputs);
    let mut sums = vec![Sum::default(); weights.len()];
    for (block, targets) in targets.chunks_exact(outputs).enumerate() {
        predict(columns, &weights, block, probabilities);
        for (output, (p, target)) in probabilities.iter().zip(targets).enumerate() {
            let residuals = Block::from_fn(|row| p.0[row] - target.0[row]);
            add_products(&mut sums[output * columns.len()..], &residuals, columns, block);
        }
    }
    (0..sums.len()).map(|weight| sums[weight % outputs * columns.len() + weight / outputs].total()).collect()
}

/// Adds the products of `values` with each column's block to that column's sum.
#[inline(always)]
fn add_products(sums: &mut [Sum], values: &Block, columns: &[&[Block]], block: usize) {
    for (sum, column) in sums.iter_mut().zip(columns) {
        sum.add_products(values, &column[block]);
    }
}

/// How some weights fit each training row.
pub struct RowFits {
    outputs: usize,
    probabilities: Vec<Block>,
    /// p − y.
    residuals: Vec<Block>,
    /// p(1 − p).
    curvature: Vec<Block>,
}

#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub fn row_fits(columns: &[&[Block]], weights: &[f64], targets: &[Block]) -> RowFits {
    let outputs = weights.len() / columns.len();
    let weights = by_output(weights, columns.len(), outputs);
    let mut probabilities = vec![Block::ZERO; targets.len()];
    for (block, probabilities) in probabilities.chunks_mut(outputs).enumerate() {
        predict(columns, &weights, block, probabilities);
    }
    let (mut residuals, mut curvature) = (Vec::with_capacity(targets.len()), Vec::with_capacity(targets.len()));
    for (p, target) in probabilities.iter().zip(targets) {
        residuals.push(Block::from_fn(|row| p.0[row] - target.0[row]));
        curvature.push(Block::from_fn(|row| p.0[row] * (1.0 - p.0[row])));
    }
    RowFits { outputs, probabilities, residuals, curvature }
}

/// For each output, the last column's row of the log loss's Hessian followed by its entry of the gradient.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub fn last_derivatives(columns: &[&[Block]], rows: &RowFits) -> Vec<f64> {
    // Two classes get a copy of the pass without its loops over outputs.
    match rows.outputs {
        1 => derivatives_pass(columns, rows, 1),
        outputs => derivatives_pass(columns, rows, outputs),
    }
}

#[inline(always)]
fn derivatives_pass(columns: &[&[Block]], rows: &RowFits, outputs: usize) -> Vec<f64> {
    let size = columns.len();
    // The Hessian is symmetric in the outputs, so two of them have one run of sums. The gradient's sums come last.
    let run = |output: usize, other: usize| (output * (output + 1) / 2 + other) * size;
    let slopes = run(outputs, 0);
    let mut sums = vec![Sum::default(); slopes + outputs];
    for (block, last) in columns[size - 1].iter().enumerate() {
        for output in 0..outputs {
            let at = block * outputs + output;
            sums[slopes + output].add_products(last, &rows.residuals[at]);
            let curvature = &rows.curvature[at];
            let weighted = Block::from_fn(|row| last.0[row] * curvature.0[row]);
            add_products(&mut sums[run(output, output)..], &weighted, columns, block);
            for other in 0..output {
                let (p, q) = (&rows.probabilities[at], &rows.probabilities[block * outputs + other]);
                let weighted = Block::from_fn(|row| last.0[row] * -(p.0[row] * q.0[row]));
                add_products(&mut sums[run(output, other)..], &weighted, columns, block);
            }
        }
    }
    let mut derivatives = Vec::with_capacity(outputs * (size * outputs + 1));
    for output in 0..outputs {
        for column in 0..size {
            for other in 0..outputs {
                derivatives.push(sums[run(output.max(other), output.min(other)) + column].total());
            }
        }
        derivatives.push(sums[slopes + output].total());
    }
    derivatives
}

/// Adds the square of each row's weighted sum for each output to `totals`.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub fn add_squares(columns: &[&[Block]], weights: &[f64], totals: &mut [Block]) {
    let outputs = totals.len() / columns[0].len();
    for (output, weights) in by_output(weights, columns.len(), outputs).chunks(columns.len()).enumerate() {
        for (block, totals) in totals.chunks_mut(outputs).enumerate() {
            let (sum, total) = (combine(columns, weights, block), &mut totals[output]);
            *total = Block::from_fn(|row| total.0[row] + sum.0[row] * sum.0[row]);
        }
    }
}

/// The position of each row's likeliest class. There is no answer if moving the weights by `radius` could change a
/// call: an output moves by at most `radius` times the root of its `leverage`.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub fn calls(columns: &[&[Block]], weights: &[f64], leverage: &[Block], radius: f64) -> Option<Vec<f32>> {
    let outputs = weights.len() / columns.len();
    let weights = by_output(weights, columns.len(), outputs);
    let mut calls = Vec::with_capacity(columns[0].len() * BLOCK);
    for (block, leverage) in leverage.chunks(outputs).enumerate() {
        // The class whose score could be highest, the ends of its range, and the highest that any other could be.
        let (mut call, mut low, mut high) = (Block::ZERO, Block::ZERO, Block::ZERO);
        let mut rival = Block([f32::MIN; BLOCK]);
        for (output, (weights, leverage)) in weights.chunks(columns.len()).zip(leverage).enumerate() {
            let scores = combine(columns, weights, block);
            for row in 0..BLOCK {
                let doubt = radius as f32 * leverage.0[row].sqrt();
                let (least, most) = (scores.0[row] - doubt, scores.0[row] + doubt);
                let leads = most > high.0[row];
                rival.0[row] = if leads { high.0[row] } else { larger(most, rival.0[row]) };
                call.0[row] = if leads { (output + 1) as f32 } else { call.0[row] };
                low.0[row] = if leads { least } else { low.0[row] };
                high.0[row] = larger(most, high.0[row]);
            }
        }
        let sure: u32 = (0..BLOCK).map(|row| u32::from(low.0[row] >= rival.0[row])).sum();
        if sure as usize != BLOCK {
            return None;
        }
        calls.extend(call.0);
    }
    Some(calls)
}

/// Like [`calls`], but for two classes, where it is quicker to count the rows called positive, and those of them that
/// are.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
pub fn count_positive_calls(
    columns: &[&[Block]],
    weights: &[f64],
    labels: &[Block],
    leverage: &[Block],
    radius: f64,
) -> Option<(usize, usize)> {
    let (weights, squared_radius) = (by_output(weights, columns.len(), 1), (radius * radius) as f32);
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
