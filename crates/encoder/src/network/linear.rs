//! The linear layer in its three forms: trainable, packed and quantised.

use multiversion::multiversion;
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInT, GemmInputA, GemmInputB, GemmOutT, PackedBMatrix, QuantParams};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::MinMax;

use super::rows::{Rows, add, product};
use crate::{Checkpoint, Error};

/// Weights keep to seven bits, as two products of eight would overflow on processors without VNNI.
const LARGEST_WEIGHT: f32 = 63.0;

/// `x · Wᵀ + b`.
pub(crate) trait Linear: Sync {
    fn apply(&self, input: &Rows) -> Rows;
}

/// Plain weights, a row for each output.
#[derive(Clone, Default)]
pub(crate) struct Dense {
    pub weight: Rows,
    pub bias: Vec<f32>,
}

impl Dense {
    /// The layers called `names`, as one with their outputs side by side.
    pub fn load(checkpoint: &Checkpoint, names: &[&str], outputs: usize, inputs: usize) -> Result<Self, Error> {
        let mut dense = Self { weight: Rows::zeros(0, inputs), bias: Vec::new() };
        for name in names {
            dense.weight.values.extend(checkpoint.tensor(&format!("{name}.weight"), &[outputs, inputs])?);
            dense.bias.extend(checkpoint.tensor(&format!("{name}.bias"), &[outputs])?);
        }
        Ok(dense)
    }
}

impl Linear for Dense {
    fn apply(&self, input: &Rows) -> Rows {
        let mut output = product(input.matrix(), self.weight.matrix().transposed());
        output.par_iter_mut().for_each(|row| add(row, &self.bias));
        output
    }
}

/// Weights laid out once for the processor's kernel.
pub(crate) struct Packed {
    weights: Weights,
    bias: Vec<f32>,
}

enum Weights {
    F32(PackedBMatrix<f32>),
    Int8 { packed: PackedBMatrix<i8>, scales: Vec<f32>, smoothing: Vec<f32> },
}

impl Packed {
    pub fn exact(dense: &Dense) -> Self {
        let packed = GemmExecutor::<f32>::new().prepack_b(dense.weight.matrix().transposed());
        Self { weights: Weights::F32(packed), bias: dense.bias.clone() }
    }

    /// One scale for each output. `magnitudes` says how large each input tends to be: a few inputs are
    /// far larger than the rest, and half of that is moved into their weights (Xiao et al. 2023).
    pub fn quantised(dense: &Dense, magnitudes: &[f32]) -> Self {
        let (outputs, inputs) = (dense.bias.len(), dense.weight.width);
        let smoothing: Vec<_> = magnitudes.iter().map(|size| 1.0 / size.max(1e-3).sqrt()).collect();
        let mut integers = vec![0_i8; outputs * inputs];
        let quantise = |(integers, weights): (&mut [i8], &[f32])| {
            let weights = || weights.iter().zip(&smoothing).map(|(weight, smoothing)| weight / smoothing);
            let scale = weights().fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs())) / LARGEST_WEIGHT;
            // Adding a half away from zero rounds as `round` does, and vectorises.
            integers
                .iter_mut()
                .zip(weights())
                .for_each(|(integer, weight)| *integer = (weight / scale + 0.5_f32.copysign(weight)) as i8);
            scale
        };
        let scales = integers.par_chunks_mut(inputs).zip(dense.weight.par_iter()).map(quantise).collect();
        let packed = GemmExecutor::<u8, i8, i32>::new()
            .prepack_b(Matrix::from_data([outputs, inputs], &integers[..]).transposed());
        Self { weights: Weights::Int8 { packed, scales, smoothing }, bias: dense.bias.clone() }
    }
}

impl Linear for Packed {
    fn apply(&self, input: &Rows) -> Rows {
        let shape = [input.count(), self.bias.len()];
        match &self.weights {
            Weights::F32(packed) => {
                let values = multiply(&GemmExecutor::<f32>::new(), GemmInputA::Unpacked(input.matrix()), packed, shape);
                let mut output = Rows { values, width: shape[1] };
                output.par_iter_mut().for_each(|row| add(row, &self.bias));
                output
            }
            Weights::Int8 { packed, scales, smoothing } => {
                let mut bytes = vec![0; input.values.len()];
                let rows = bytes.chunks_exact_mut(input.width).zip(input.iter());
                let (steps, zero_point): (Vec<_>, Vec<_>) =
                    rows.map(|(bytes, row)| quantise(row, smoothing, bytes)).unzip();
                let (gemm, bytes) =
                    (GemmExecutor::<u8, i8, i32>::new(), Matrix::from_data([shape[0], input.width], &bytes[..]));
                // Unpacked, it would be packed again for each block of outputs.
                let a =
                    gemm.prepack_a_quantized(bytes, QuantParams { zero_point: &zero_point }).expect("one for each row");
                let sums = multiply(&gemm, GemmInputA::Packed(&a), packed, shape);
                let mut output = Rows { values: bytemuck::cast_vec(sums), width: shape[1] };
                output.par_iter_mut().zip(steps).for_each(|(row, step)| rescale(row, step, scales, &self.bias));
                output
            }
        }
    }
}

fn multiply<A: GemmInT, B: GemmInT, T: GemmOutT>(
    gemm: &GemmExecutor<A, B, T>,
    a: GemmInputA<'_, A>,
    b: &PackedBMatrix<B>,
    [rows, columns]: [usize; 2],
) -> Vec<T> {
    let mut values = Vec::with_capacity(rows * columns);
    let room = &mut values.spare_capacity_mut()[..rows * columns];
    let filled = gemm.gemm_uninit(room, a, GemmInputB::Packed(b), Default::default()).expect("the shapes agree").len();
    // SAFETY: the library returns the start of the room, initialised. Zeroing it first took 5% of scoring.
    #[allow(unsafe_code)]
    unsafe {
        values.set_len(filled);
    }
    values
}

/// Gives the row's step and zero point. Each row has its own, so that its neighbours in a batch cannot change it.
#[multiversion(targets("x86_64+avx2"))]
fn quantise(row: &[f32], smoothing: &[f32], bytes: &mut [u8]) -> (f32, u8) {
    /// Adding this leaves a number's nearest integer in the low bits, which vectorises where `round` does not.
    const ROUNDER: f32 = 12_582_912.0;
    let smooth: Vec<_> = row.iter().zip(smoothing).map(|(value, by)| value * by).collect();
    let (low, high) = MinMax::new(&smooth).dispatch();
    let step = ((high.max(0.0) - low.min(0.0)) / 255.0).max(f32::MIN_POSITIVE);
    let (zero_point, per_step) = ((-low.min(0.0) / step).round() as u8, 1.0 / step);
    let offset = ROUNDER.to_bits().cast_signed() - i32::from(zero_point);
    for (byte, value) in bytes.iter_mut().zip(smooth) {
        *byte = (value * per_step + ROUNDER).to_bits().cast_signed().wrapping_sub(offset).clamp(0, 255) as u8;
    }
    (step, zero_point)
}

/// Turns a row of integer sums, which lie in the floats' place, into the layer's output.
#[multiversion(targets("x86_64+avx2"))]
fn rescale(row: &mut [f32], step: f32, scales: &[f32], bias: &[f32]) {
    for ((value, scale), bias) in row.iter_mut().zip(scales).zip(bias) {
        *value = value.to_bits().cast_signed() as f32 * (step * scale) + bias;
    }
}
