//! The linear layer in its three forms: trainable, packed and quantised.

use multiversion::multiversion;
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::{MinMax, Quantize};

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
        let mut output = Rows::zeros(input.count(), self.bias.len());
        match &self.weights {
            Weights::F32(packed) => {
                let (a, b) = (GemmInputA::Unpacked(input.matrix()), GemmInputB::Packed(packed));
                GemmExecutor::<f32>::new()
                    .gemm(&mut output.values, a, b, GemmOptions::default())
                    .expect("the shapes agree");
                output.par_iter_mut().for_each(|row| add(row, &self.bias));
            }
            Weights::Int8 { packed, scales, smoothing } => {
                let (bytes, steps, zero_point) = quantise_rows(input, smoothing);
                let a = GemmInputA::Unpacked(Matrix::from_data([input.count(), input.width], &bytes[..]));
                let options =
                    GemmOptions { a_quant: Some(QuantParams { zero_point: &zero_point }), ..GemmOptions::default() };
                let sums = bytemuck::cast_slice_mut(&mut output.values);
                GemmExecutor::<u8, i8, i32>::new()
                    .gemm(sums, a, GemmInputB::Packed(packed), options)
                    .expect("the shapes agree");
                output.par_iter_mut().zip(steps).for_each(|(row, step)| rescale(row, step, scales, &self.bias));
            }
        }
        output
    }
}

/// Each row has its own step and zero point, so that its neighbours in a batch cannot change it.
fn quantise_rows(input: &Rows, smoothing: &[f32]) -> (Vec<u8>, Vec<f32>, Vec<u8>) {
    let (mut bytes, mut steps, mut zero_points) = (Vec::with_capacity(input.values.len()), Vec::new(), Vec::new());
    let (mut row, mut scratch) = (vec![0.0; input.width], Vec::<u8>::with_capacity(input.width));
    for values in input.iter() {
        row.iter_mut().zip(values.iter().zip(smoothing)).for_each(|(smooth, (value, by))| *smooth = value * by);
        let (low, high) = MinMax::new(&row).dispatch();
        let step = ((high.max(0.0) - low.min(0.0)) / 255.0).max(f32::MIN_POSITIVE);
        let zero_point = (-low.min(0.0) / step).round() as u8;
        bytes.extend_from_slice(
            Quantize::new(&row, &mut scratch.spare_capacity_mut()[..row.len()], 1.0 / step, zero_point).dispatch(),
        );
        steps.push(step);
        zero_points.push(zero_point);
    }
    (bytes, steps, zero_points)
}

/// Turns a row of integer sums, which lie in the floats' place, into the layer's output.
#[multiversion(targets("x86_64+avx2"))]
fn rescale(row: &mut [f32], step: f32, scales: &[f32], bias: &[f32]) {
    for ((value, scale), bias) in row.iter_mut().zip(scales).zip(bias) {
        *value = value.to_bits().cast_signed() as f32 * (step * scale) + bias;
    }
}
