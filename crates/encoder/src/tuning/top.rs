//! The part of the network that is trained.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use super::gradients::{Tape, through_dense, through_layer};
use crate::network::head::Head;
use crate::network::layer::{Layer, Wanted};
use crate::network::linear::{Dense, Linear};
use crate::network::rows::Rows;
use crate::{Checkpoint, Error};

/// New weights are uniform within this bound, which gives BERT's deviation of 0.02.
const NEW_WEIGHTS: f32 = 0.035;

/// The top layers and the classifier. A second one holds their gradients.
#[derive(Clone)]
pub(super) struct Top {
    pub layers: Vec<Layer<Dense>>,
    pub head: Head,
}

impl Top {
    /// The checkpoint's highest `layers` layers, under a new classifier.
    pub fn load(checkpoint: &Checkpoint, layers: usize, classes: usize, seed: u64) -> Result<Self, Error> {
        let (all, hidden) = (checkpoint.config.num_hidden_layers, checkpoint.config.hidden_size);
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let mut new = |outputs: usize| Dense {
            weight: Rows {
                values: (0..outputs * hidden).map(|_| chance.random_range(-NEW_WEIGHTS..NEW_WEIGHTS)).collect(),
                width: hidden,
            },
            bias: vec![0.0; outputs],
        };
        let head = Head { pooler: Head::pooler(checkpoint)?.unwrap_or_else(|| new(hidden)), output: new(classes) };
        Ok(Self {
            layers: (all - layers..all).map(|index| Layer::load(checkpoint, index)).collect::<Result<_, _>>()?,
            head,
        })
    }

    /// Every tensor in a fixed order, each with whether it is a matrix.
    pub fn tensors(&mut self) -> Vec<(&mut Vec<f32>, bool)> {
        let (mut denses, mut tensors) = (vec![&mut self.head.pooler, &mut self.head.output], Vec::new());
        for Layer { query, key_value, mix, attention_norm, up, down, output_norm, .. } in &mut self.layers {
            denses.extend([query, key_value, mix, up, down]);
            tensors.extend(
                [attention_norm, output_norm]
                    .into_iter()
                    .flat_map(|norm| [(&mut norm.weight, false), (&mut norm.bias, false)]),
            );
        }
        tensors
            .extend(denses.into_iter().flat_map(|dense| [(&mut dense.weight.values, true), (&mut dense.bias, false)]));
        tensors
    }

    /// The mean cross-entropy of a batch, whose gradients replace those in `store`.
    pub fn loss(
        &self,
        store: &mut Self,
        input: Rows,
        spans: &[Range<usize>],
        labels: &[usize],
        dropout: f32,
        seed: u64,
    ) -> f32 {
        let mut tapes: Vec<_> =
            (0..self.layers.len() as u64).map(|layer| Tape::new(dropout, seed ^ layer << 8)).collect();
        let firsts = self.layers.iter().zip(&mut tapes).zip(1..).fold(input, |rows, ((layer, tape), depth)| {
            layer.apply(
                &rows,
                spans,
                if depth == self.layers.len() { Wanted::FirstTokens } else { Wanted::EveryToken },
                tape,
            )
        });
        let pooled = self.head.pooled(&firsts);
        let (mut at_logits, mut loss, share) = (self.head.output.apply(&pooled), 0.0, 1.0 / labels.len() as f32);
        for (row, &label) in at_logits.values.chunks_exact_mut(self.head.output.bias.len()).zip(labels) {
            let probabilities = Softmax::new_mut(row).dispatch();
            loss -= share * libm::logf(probabilities[label].max(f32::MIN_POSITIVE));
            probabilities[label] -= 1.0;
            probabilities.iter_mut().for_each(|gradient| *gradient *= share);
        }

        let mut at_pooled = through_dense(&self.head.output, &mut store.head.output, &pooled, &at_logits);
        at_pooled.values.iter_mut().zip(&pooled.values).for_each(|(gradient, tanh)| *gradient *= 1.0 - tanh * tanh);
        let mut gradient = through_dense(&self.head.pooler, &mut store.head.pooler, &firsts, &at_pooled);
        for (index, tape) in tapes.iter().enumerate().rev() {
            gradient = through_layer(&self.layers[index], &mut store.layers[index], tape, spans, gradient, index > 0);
        }
        loss
    }
}

#[cfg(test)]
#[path = "../../tests/model/mod.rs"]
mod model;

#[cfg(test)]
mod tests {
    use samesay_features::{ModelSource, Precision};
    use samesay_resources::Store;

    use super::*;

    #[test]
    fn every_tensor_gets_the_gradient_that_finite_differences_give() {
        let folder = tempfile::tempdir().unwrap();
        model::write(folder.path(), "bert");
        let store = Store::new(None, folder.path()).offline();
        let source = ModelSource { name: ".".into(), folder: folder.path().into(), precision: Precision::F32, store };
        let mut top = Top::load(&Checkpoint::open(&source).unwrap(), 2, 3, 1).unwrap();
        top.head.output.weight.values.iter_mut().for_each(|weight| *weight *= 30.0);
        let input = Rows { values: (0..7 * 16).map(|at| (at as f32 * 1.7).sin()).collect(), width: 16 };
        let loss = |top: &Top, store: &mut Top| top.loss(store, input.clone(), &[0..3, 3..7], &[2, 0], 0.1, 5);
        let mut gradients = top.clone();
        loss(&top, &mut gradients);

        for (index, (gradient, _)) in gradients.tensors().into_iter().enumerate() {
            // Along the gradient, the loss must rise by the gradient's length.
            let length = gradient.iter().map(|value| value * value).sum::<f32>().sqrt();
            let moved = |step: f32| {
                let mut moved = top.clone();
                moved.tensors()[index]
                    .0
                    .iter_mut()
                    .zip(&*gradient)
                    .for_each(|(weight, by)| *weight += step * by / length);
                loss(&moved, &mut top.clone())
            };
            let slope = (moved(0.01) - moved(-0.01)) / 0.02;
            assert!(length > 1e-3 && (slope / length - 1.0).abs() < 0.01, "tensor {index}: {slope} is not {length}");
        }
    }
}
