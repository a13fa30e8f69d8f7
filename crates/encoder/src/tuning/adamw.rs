//! AdamW (Loshchilov and Hutter 2019), with PyTorch's defaults and gradients clipped to length 1.

use multiversion::multiversion;
use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::SumSquare;

use super::top::Top;

const DECAYS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
const WEIGHT_DECAY: f32 = 0.01;

#[derive(Default)]
pub(super) struct AdamW {
    /// For each tensor, the running means of its gradient and of the gradient's square.
    moments: Vec<[Vec<f32>; 2]>,
    steps: i32,
}

impl AdamW {
    pub fn step(&mut self, top: &mut Top, gradients: &mut Top, rate: f32) {
        let gradients = gradients.tensors();
        if self.steps == 0 {
            self.moments = gradients.iter().map(|(gradient, _)| [(); 2].map(|()| vec![0.0; gradient.len()])).collect();
        }
        self.steps += 1;
        let length = gradients.iter().map(|(gradient, _)| SumSquare::new(gradient).dispatch()).sum::<f32>().sqrt();
        let corrections = DECAYS.map(|decay| 1.0 / (1.0 - libm::powf(decay, self.steps as f32)));
        let tensors = top.tensors().into_par_iter().zip(gradients).zip(&mut self.moments).with_max_len(1);
        tensors.for_each(|(((weights, is_matrix), (gradient, _)), moments)| {
            let kept = if is_matrix { 1.0 - rate * WEIGHT_DECAY } else { 1.0 };
            update(weights, gradient, moments, [1.0 / length.max(1.0), kept, rate * corrections[0], corrections[1]]);
        });
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn update(weights: &mut [f32], gradients: &[f32], moments: &mut [Vec<f32>; 2], factors: [f32; 4]) {
    let ([means, squares], [clip, kept, step, square_correction]) = (moments, factors);
    for (((weight, gradient), mean), square) in weights.iter_mut().zip(gradients).zip(means).zip(squares) {
        let gradient = gradient * clip;
        *mean = DECAYS[0] * *mean + (1.0 - DECAYS[0]) * gradient;
        *square = DECAYS[1] * *square + (1.0 - DECAYS[1]) * gradient * gradient;
        *weight = *weight * kept - step * *mean / ((*square * square_correction).sqrt() + EPSILON);
    }
}
