//! The encoder: embeddings under a stack of layers.

pub(crate) mod attention;
pub(crate) mod head;
pub(crate) mod layer;
pub(crate) mod linear;
pub(crate) mod norm;
pub(crate) mod rows;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use samesay_features::Precision;

use self::layer::{Layer, Observer, Wanted};
use self::linear::{Dense, Packed};
use self::norm::Norm;
use self::rows::{Rows, add};
use crate::checkpoint::StoredTensor;
use crate::tokens::Sequence;
use crate::{Checkpoint, Error};

/// Sequences are encoded together until they have this many tokens, which spreads the cost of
/// reading the weights and still fits the processor's caches.
const BATCH_TOKENS: usize = 384;

/// Shows how large each layer's inputs are, and whether integers are good enough for it.
const PROBE: [&str; 2] = [
    "The council said on Monday that it would not approve the $4.5 million budget, despite protests.",
    "Why did prices rise 12% in 2019? Совет не утвердил новый бюджет города.",
];
/// A layer stays in floats if integers change its output on the probe by more than this share.
const LARGEST_ERROR: f32 = 0.08;

/// The spans of sequences of these lengths, laid end to end.
pub(crate) fn spans(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
}

/// Embeddings and packed layers, ready to encode.
pub(crate) struct Network {
    pub checkpoint: Arc<Checkpoint>,
    /// Of words, positions and segments.
    tables: [StoredTensor; 3],
    norm: Norm,
    layers: Vec<Layer<Packed>>,
    /// The probe after the layers so far.
    probe: Rows,
}

impl Network {
    /// The checkpoint's lowest `layers` layers.
    pub fn load(checkpoint: Arc<Checkpoint>, layers: usize) -> Result<Self, Error> {
        let table =
            |name| checkpoint.table(&format!("embeddings.{name}_embeddings.weight"), checkpoint.config.hidden_size);
        let tables = [table("word")?, table("position")?, table("token_type")?];
        let norm = Norm::load(&checkpoint, "embeddings")?;
        let mut network = Self { checkpoint, tables, norm, layers: Vec::new(), probe: Rows::default() };
        network.probe = network.embed(&[network.sequence(PROBE[0], Some(PROBE[1]))?]);
        for index in 0..layers {
            network.push(&Layer::load(&network.checkpoint, index)?);
        }
        Ok(network)
    }

    /// Puts one more layer on top.
    pub fn push(&mut self, layer: &Layer<Dense>) {
        let (spans, mut sizes) = (spans([self.probe.count()].into_iter()), Magnitudes::default());
        let exact = layer.apply(&self.probe, &spans, Wanted::EveryToken, &mut sizes);
        let is_close = |quantised: &Layer<Packed>| {
            let rough = quantised.apply(&self.probe, &spans, Wanted::EveryToken, &mut ());
            let error: f32 = rough.values.iter().zip(&exact.values).map(|(rough, exact)| (rough - exact).abs()).sum();
            error <= LARGEST_ERROR * exact.values.iter().map(|value| value.abs()).sum::<f32>()
        };
        let quantise = || layer.convert(|dense, input| Packed::quantised(dense, &sizes.0[input as usize]));
        let quantised = (self.checkpoint.precision == Precision::Auto).then(quantise).filter(is_close);
        self.layers.push(quantised.unwrap_or_else(|| layer.convert(|dense, _| Packed::exact(dense))));
        self.probe = exact;
    }

    /// The tokens of a text or a pair, all of which have an embedding.
    pub fn sequence(&self, first: &str, second: Option<&str>) -> Result<Sequence, Error> {
        let sequence = self.checkpoint.tokens.encode(first, second).map_err(|error| self.checkpoint.unusable(error))?;
        let [words, positions, segments] = self.tables.each_ref().map(|table| table.rows);
        let fits = sequence.ids.iter().all(|&id| (id as usize) < words)
            && sequence.ids.len() + self.checkpoint.config.first_position() <= positions
            && segments > 0;
        if fits { Ok(sequence) } else { Err(self.checkpoint.unusable("its tokenizer does not go with its embeddings")) }
    }

    pub fn pair_sequences(&self, pairs: &[[&str; 2]]) -> Result<Vec<Sequence>, Error> {
        pairs.par_iter().map(|[a, b]| self.sequence(a, Some(b))).collect()
    }

    /// Encodes the sequences in batches, and gives what `read` makes of each batch's output and spans, in order.
    pub fn encode<T: Send>(
        &self,
        sequences: &[Sequence],
        wanted: Wanted,
        read: impl Fn(Rows, &[Range<usize>]) -> T + Sync,
    ) -> Vec<T> {
        let mut tokens = 0;
        let batches = sequences.split_inclusive(|sequence| {
            tokens = if tokens >= BATCH_TOKENS { 0 } else { tokens } + sequence.ids.len();
            tokens >= BATCH_TOKENS
        });
        let encode = |batch: &[Sequence]| {
            let spans = spans(batch.iter().map(|sequence| sequence.ids.len()));
            let output = self.layers.iter().zip(1..).fold(self.embed(batch), |rows, (layer, depth)| {
                layer.apply(
                    &rows,
                    &spans,
                    if depth == self.layers.len() { wanted } else { Wanted::EveryToken },
                    &mut (),
                )
            });
            read(output, &spans)
        };
        batches.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(encode).collect()
    }

    fn embed(&self, sequences: &[Sequence]) -> Rows {
        let ([words, positions, segments], checkpoint) = (&self.tables, &self.checkpoint);
        let mut rows = Rows::zeros(0, checkpoint.config.hidden_size);
        for sequence in sequences {
            for (at, &id) in sequence.ids.iter().enumerate() {
                let segment =
                    sequence.segments.get(at).map_or(0, |&segment| usize::from(segment).min(segments.rows - 1));
                let mut row = checkpoint.row(words, id as usize);
                add(&mut row, &checkpoint.row(segments, segment));
                add(&mut row, &checkpoint.row(positions, checkpoint.config.first_position() + at));
                rows.values.extend(row);
            }
        }
        self.norm.apply(&mut rows);
        rows
    }
}

/// For each thing seen, the largest size of each column, but no less than the mean of those: one
/// probe can find the columns that are always large, but not those that are always small.
#[derive(Default)]
struct Magnitudes(Vec<Vec<f32>>);

impl Observer for Magnitudes {
    fn see(&mut self, rows: &Rows) {
        let mut largest = vec![0.0_f32; rows.width];
        rows.iter().for_each(|row| largest.iter_mut().zip(row).for_each(|(most, value)| *most = most.max(value.abs())));
        let mean = largest.iter().sum::<f32>() / rows.width as f32;
        self.0.push(largest.into_iter().map(|size| size.max(mean)).collect());
    }
}
