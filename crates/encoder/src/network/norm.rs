//! Layer normalisation.

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::{Sum, SumSquare};

use super::rows::Rows;
use crate::{Checkpoint, Error};

#[derive(Clone, Default)]
pub(crate) struct Norm {
    pub weight: Vec<f32>,
    pub bias: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    pub fn load(checkpoint: &Checkpoint, name: &str) -> Result<Self, Error> {
        let tensor = |part| checkpoint.tensor(&format!("{name}.LayerNorm.{part}"), &[checkpoint.config.hidden_size]);
        Ok(Self {
            weight: tensor("weight")?,
            bias: tensor("bias")?,
            epsilon: checkpoint.config.layer_norm_eps.unwrap_or(1e-12),
        })
    }

    pub fn apply(&self, rows: &mut Rows) {
        rows.par_iter_mut().for_each(|row| {
            self.standardise(row);
            row.iter_mut()
                .zip(self.weight.iter().zip(&self.bias))
                .for_each(|(value, (weight, bias))| *value = *value * weight + bias);
        });
    }

    /// Gives the row a mean of 0 and a variance of 1, and returns what it was multiplied by.
    pub fn standardise(&self, row: &mut [f32]) -> f32 {
        let mean = Sum::new(row).dispatch() / row.len() as f32;
        row.iter_mut().for_each(|value| *value -= mean);
        let factor = 1.0 / (SumSquare::new(row).dispatch() / row.len() as f32 + self.epsilon).sqrt();
        row.iter_mut().for_each(|value| *value *= factor);
        factor
    }
}
