//! One transformer layer, written once for every form of linear layer.

use std::ops::Range;

use rayon::prelude::*;
use rten_simd::SimdUnaryOp;
use rten_vecmath::Gelu;

use super::attention::Attention;
use super::linear::{Dense, Linear};
use super::norm::Norm;
use super::rows::Rows;
use crate::{Checkpoint, Error};

/// Whose output is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    EveryToken,
    /// A classifier reads no more of the last layer, which saves most of that layer's work.
    FirstTokens,
}

/// Hears of what passes through a layer. Training keeps it for the way back, and drops some of it out.
pub(crate) trait Observer {
    /// The inputs of the linear layers and what else the gradients need, in the order of [`Layer::apply`].
    fn see(&mut self, _rows: &Rows) {}
    /// The output of a sublayer, before its input is added.
    fn drop_out(&mut self, _rows: &mut Rows) {}
}

impl Observer for () {}

#[derive(Clone, Default)]
pub(crate) struct Layer<L> {
    pub heads: usize,
    pub query: L,
    pub key_value: L,
    pub mix: L,
    pub attention_norm: Norm,
    pub up: L,
    pub down: L,
    pub output_norm: Norm,
}

impl Layer<Dense> {
    pub fn load(checkpoint: &Checkpoint, index: usize) -> Result<Self, Error> {
        let (hidden, inner) = (checkpoint.config.hidden_size, checkpoint.config.intermediate_size);
        let name = |part: &str| format!("encoder.layer.{index}.{part}");
        let dense = |part, outputs, inputs| Dense::load(checkpoint, &[&name(part)], outputs, inputs);
        Ok(Self {
            heads: checkpoint.config.num_attention_heads,
            query: dense("attention.self.query", hidden, hidden)?,
            key_value: Dense::load(
                checkpoint,
                &[&name("attention.self.key"), &name("attention.self.value")],
                hidden,
                hidden,
            )?,
            mix: dense("attention.output.dense", hidden, hidden)?,
            attention_norm: Norm::load(checkpoint, &name("attention.output"))?,
            up: dense("intermediate.dense", inner, hidden)?,
            down: dense("output.dense", hidden, inner)?,
            output_norm: Norm::load(checkpoint, &name("output"))?,
        })
    }

    /// The same layer in another form. `convert` is also told which of the things seen is each linear layer's input.
    pub fn convert<L>(&self, convert: impl Fn(&Dense, Seen) -> L) -> Layer<L> {
        Layer {
            heads: self.heads,
            query: convert(&self.query, Seen::Input),
            key_value: convert(&self.key_value, Seen::Input),
            mix: convert(&self.mix, Seen::Mixed),
            attention_norm: self.attention_norm.clone(),
            up: convert(&self.up, Seen::Attended),
            down: convert(&self.down, Seen::Activated),
            output_norm: self.output_norm.clone(),
        }
    }
}

/// What an [`Observer`] sees, in order.
#[derive(Clone, Copy)]
pub(crate) enum Seen {
    Input,
    Queries,
    KeysValues,
    Mixed,
    AttendedSum,
    Attended,
    Widened,
    Activated,
    OutputSum,
}

impl<L: Linear> Layer<L> {
    pub fn apply(&self, input: &Rows, spans: &[Range<usize>], wanted: Wanted, observer: &mut impl Observer) -> Rows {
        let firsts = (wanted == Wanted::FirstTokens).then(|| input.firsts(spans));
        let asking = firsts.as_ref().unwrap_or(input);
        let (queries, keys_values) = (&self.query.apply(asking), &self.key_value.apply(input));
        let mixed = Attention { queries, keys_values, spans, heads: self.heads }.apply();
        [input, queries, keys_values, &mixed].into_iter().for_each(|rows| observer.see(rows));
        let attended = add_and_normalise(self.mix.apply(&mixed), asking, &self.attention_norm, observer);
        observer.see(&attended);

        let mut inner = self.up.apply(&attended);
        observer.see(&inner);
        inner.par_iter_mut().for_each(|row| Gelu {}.map_mut(row));
        observer.see(&inner);
        add_and_normalise(self.down.apply(&inner), &attended, &self.output_norm, observer)
    }
}

fn add_and_normalise(mut output: Rows, input: &Rows, norm: &Norm, observer: &mut impl Observer) -> Rows {
    observer.drop_out(&mut output);
    output.add(input);
    observer.see(&output);
    norm.apply(&mut output);
    output
}
