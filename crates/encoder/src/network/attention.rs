//! Multi-head self-attention within each sequence of a batch.

use std::ops::Range;

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

use super::rows::{Rows, product};

/// The projections of a batch, cut up by sequence and head.
pub(crate) struct Attention<'a> {
    /// A row for every token, or only for each sequence's first.
    pub queries: &'a Rows,
    /// Each token's key, then its value.
    pub keys_values: &'a Rows,
    pub spans: &'a [Range<usize>],
    pub heads: usize,
}

impl<'a> Attention<'a> {
    /// Each query's mix of the values.
    pub fn apply(&self) -> Rows {
        let mix = |sequence: usize| {
            let mut mixed = Rows::zeros(self.asking(sequence).len(), self.queries.width);
            for head in 0..self.heads {
                let [.., values] = self.parts(sequence, head);
                self.put(&product(self.weights(sequence, head).matrix(), values), &mut mixed, head);
            }
            mixed.values
        };
        Rows {
            values: (0..self.spans.len()).into_par_iter().map(mix).collect::<Vec<_>>().concat(),
            width: self.queries.width,
        }
    }

    /// The rows of `queries` that belong to a sequence.
    pub fn asking(&self, sequence: usize) -> Range<usize> {
        if self.queries.count() == self.keys_values.count() {
            self.spans[sequence].clone()
        } else {
            sequence..sequence + 1
        }
    }

    /// The queries, keys and values of one head.
    pub fn parts(&self, sequence: usize, head: usize) -> [Matrix<'a>; 3] {
        let tokens = &self.spans[sequence];
        [
            (self.queries, &self.asking(sequence), head),
            (self.keys_values, tokens, head),
            (self.keys_values, tokens, self.heads + head),
        ]
        .map(|(all, rows, block)| self.block(all, rows.clone(), block))
    }

    /// How much each query attends to each token.
    pub fn weights(&self, sequence: usize, head: usize) -> Rows {
        let [queries, keys, _] = self.parts(sequence, head);
        let (mut weights, scale) = (product(queries, keys.transposed()), self.scale());
        weights.values.iter_mut().for_each(|score| *score *= scale);
        weights.values.chunks_exact_mut(weights.width).for_each(|row| _ = Softmax::new_mut(row).dispatch());
        weights
    }

    pub fn scale(&self) -> f32 {
        1.0 / (self.size() as f32).sqrt()
    }

    /// The `block`th head's worth of columns of some rows.
    pub fn block<'r>(&self, all: &'r Rows, rows: Range<usize>, block: usize) -> Matrix<'r> {
        all.matrix().slice((rows, block * self.size()..(block + 1) * self.size()))
    }

    /// Writes `part` as the `block`th head's worth of columns of `whole`.
    pub fn put(&self, part: &Rows, whole: &mut Rows, block: usize) {
        for (row, part) in whole.values.chunks_exact_mut(whole.width).zip(part.iter()) {
            row[block * self.size()..][..part.len()].copy_from_slice(part);
        }
    }

    fn size(&self) -> usize {
        self.queries.width / self.heads
    }
}
