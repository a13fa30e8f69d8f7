//! The way back through a layer: each function takes the loss's gradient at an output, stores it
//! for the weights, and gives it at the input.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rten_simd::SimdUnaryOp;
use rten_vecmath::{Erf, Exp};

use crate::network::attention::Attention;
use crate::network::layer::{Layer, Observer, Seen};
use crate::network::linear::Dense;
use crate::network::norm::Norm;
use crate::network::rows::{Rows, add, product};

/// What passed through one layer in training.
pub(super) struct Tape {
    seen: Vec<Rows>,
    /// The share of a sublayer's outputs that is dropped.
    dropout: f32,
    seed: u64,
}

impl Tape {
    pub fn new(dropout: f32, seed: u64) -> Self {
        Self { seen: Vec::new(), dropout, seed }
    }

    /// Drops the same values whenever it is called for one sublayer, which `sum` stands for.
    fn mask(&self, rows: &mut Rows, sum: usize) {
        let (least, scale) = ((self.dropout * 256.0) as u8, 1.0 / (1.0 - (self.dropout * 256.0).floor() / 256.0));
        let mut draws = vec![0_u8; rows.values.len()];
        ChaCha8Rng::seed_from_u64(self.seed ^ sum as u64).fill_bytes(&mut draws);
        rows.values.iter_mut().zip(draws).for_each(|(value, draw)| *value *= if draw < least { 0.0 } else { scale });
    }
}

impl Observer for Tape {
    fn see(&mut self, rows: &Rows) {
        self.seen.push(rows.clone());
    }

    fn drop_out(&mut self, rows: &mut Rows) {
        self.mask(rows, self.seen.len());
    }
}

/// The gradient at the input is skipped unless `goes_on`, as nothing under the lowest trained layer learns.
pub(super) fn through_layer(
    layer: &Layer<Dense>,
    store: &mut Layer<Dense>,
    tape: &Tape,
    spans: &[Range<usize>],
    at_output: Rows,
    goes_on: bool,
) -> Rows {
    let seen = |what: Seen| &tape.seen[what as usize];
    let masked = |rows: &Rows, sum: Seen| {
        let mut rows = rows.clone();
        tape.mask(&mut rows, sum as usize);
        rows
    };
    let mut at_attended = through_norm(&layer.output_norm, &mut store.output_norm, seen(Seen::OutputSum), at_output);
    let mut at_inner =
        through_dense(&layer.down, &mut store.down, seen(Seen::Activated), &masked(&at_attended, Seen::OutputSum));
    through_gelu(seen(Seen::Widened), &mut at_inner);
    at_attended.add(&through_dense(&layer.up, &mut store.up, seen(Seen::Attended), &at_inner));

    let mut at_asking =
        through_norm(&layer.attention_norm, &mut store.attention_norm, seen(Seen::AttendedSum), at_attended);
    let at_mixed = through_dense(&layer.mix, &mut store.mix, seen(Seen::Mixed), &masked(&at_asking, Seen::AttendedSum));
    let attention =
        Attention { queries: seen(Seen::Queries), keys_values: seen(Seen::KeysValues), spans, heads: layer.heads };
    let [at_queries, at_keys_values] = through_attention(&attention, &at_mixed);

    let input = seen(Seen::Input);
    let firsts = (at_queries.count() < input.count()).then(|| input.firsts(spans));
    store_dense(&mut store.query, firsts.as_ref().unwrap_or(input), &at_queries);
    store_dense(&mut store.key_value, input, &at_keys_values);
    if !goes_on {
        return Rows::default();
    }
    at_asking.add(&product(at_queries.matrix(), layer.query.weight.matrix()));
    let mut at_input = product(at_keys_values.matrix(), layer.key_value.weight.matrix());
    for (sequence, span) in spans.iter().enumerate() {
        add(&mut at_input.values[span.start * input.width..], at_asking.slice(attention.asking(sequence)));
    }
    at_input
}

fn store_dense(store: &mut Dense, input: &Rows, at_output: &Rows) {
    *store = Dense { weight: product(at_output.matrix().transposed(), input.matrix()), bias: at_output.column_sums() };
}

pub(super) fn through_dense(dense: &Dense, store: &mut Dense, input: &Rows, at_output: &Rows) -> Rows {
    store_dense(store, input, at_output);
    product(at_output.matrix(), dense.weight.matrix())
}

fn through_norm(norm: &Norm, store: &mut Norm, input: &Rows, mut gradient: Rows) -> Rows {
    let (mut scratch, count) = (input.clone(), input.width as f32);
    store.bias = gradient.column_sums();
    scratch.par_iter_mut().zip(gradient.par_iter_mut()).for_each(|(standard, gradient)| {
        let factor = norm.standardise(standard);
        let weighted = || gradient.iter().zip(&norm.weight).map(|(gradient, weight)| gradient * weight);
        let (mean, slope) = weighted().zip(&*standard).fold((0.0, 0.0), |(sum, dot), (g, x)| (sum + g, dot + g * x));
        for ((gradient, standard), weight) in gradient.iter_mut().zip(standard).zip(&norm.weight) {
            (*gradient, *standard) =
                (factor * (*gradient * weight - (mean + *standard * slope) / count), *gradient * *standard);
        }
    });
    store.weight = scratch.column_sums();
    gradient
}

/// The slope of GELU is Φ(x) + x·φ(x).
fn through_gelu(input: &Rows, gradient: &mut Rows) {
    gradient.par_iter_mut().zip(input.par_iter()).for_each(|(gradient, input)| {
        let mut erf: Vec<_> = input.iter().map(|x| x * FRAC_1_SQRT_2).collect();
        let mut bell: Vec<_> = input.iter().map(|x| -0.5 * x * x).collect();
        Erf {}.map_mut(&mut erf);
        Exp {}.map_mut(&mut bell);
        for (((gradient, x), erf), bell) in gradient.iter_mut().zip(input).zip(erf).zip(bell) {
            *gradient *= 0.5 * (1.0 + erf) + x * bell * (1.0 / TAU.sqrt());
        }
    });
}

/// The gradients at the queries, and at the keys and values.
fn through_attention(attention: &Attention<'_>, at_mixed: &Rows) -> [Rows; 2] {
    let widths = [attention.queries.width, attention.keys_values.width];
    let in_sequence = |sequence: usize| {
        let mut at_queries = Rows::zeros(attention.asking(sequence).len(), widths[0]);
        let mut at_keys_values = Rows::zeros(attention.spans[sequence].len(), widths[1]);
        for head in 0..attention.heads {
            let ([queries, keys, values], weights) =
                (attention.parts(sequence, head), attention.weights(sequence, head));
            let at_mixed = attention.block(at_mixed, attention.asking(sequence), head);
            let mut at_scores = product(at_mixed, values.transposed());
            for (gradient, weights) in at_scores.values.chunks_exact_mut(weights.width).zip(weights.iter()) {
                let mean: f32 = gradient.iter().zip(weights).map(|(gradient, weight)| gradient * weight).sum();
                let scale = attention.scale();
                gradient
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(gradient, weight)| *gradient = (*gradient - mean) * weight * scale);
            }
            attention.put(&product(at_scores.matrix(), keys), &mut at_queries, head);
            attention.put(&product(at_scores.matrix().transposed(), queries), &mut at_keys_values, head);
            attention.put(
                &product(weights.matrix().transposed(), at_mixed),
                &mut at_keys_values,
                attention.heads + head,
            );
        }
        (at_queries.values, at_keys_values.values)
    };
    let (at_queries, at_keys_values): (Vec<_>, Vec<_>) =
        (0..attention.spans.len()).into_par_iter().map(in_sequence).unzip();
    [Rows { values: at_queries.concat(), width: widths[0] }, Rows { values: at_keys_values.concat(), width: widths[1] }]
}
