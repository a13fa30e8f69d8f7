//! Trains the top layers of an encoder to classify pairs.

mod adamw;
mod frozen;
mod gradients;
mod top;

use std::sync::Arc;

use half::f16;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use samesay_resources::Progress;

use self::adamw::AdamW;
use self::frozen::Frozen;
use self::top::Top;
use crate::network::Network;
use crate::network::head::Head;
use crate::network::layer::Wanted;
use crate::{Checkpoint, Error};

/// The share of the steps over which the learning rate rises, before it falls to 0.
const WARM_UP: f32 = 0.1;
const DROPOUT: f32 = 0.1;

/// How much is trained, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The layers to train, from the top.
    pub layers: usize,
    /// Passes over the pairs.
    pub epochs: usize,
    /// Pairs in one step.
    pub batch: usize,
    /// The highest learning rate.
    pub rate: f32,
    /// All randomness comes from it.
    pub seed: u64,
}

/// The order in which an encoder reads the texts of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairOrder {
    /// The shorter text first, so that swapping them changes nothing.
    ShorterFirst,
    /// The first text first.
    AsGiven,
}

impl PairOrder {
    fn arrange<'a>(self, pairs: &[[&'a str; 2]]) -> Vec<[&'a str; 2]> {
        let stays = |a: &str, b: &str| self == Self::AsGiven || (a.len(), a) <= (b.len(), b);
        pairs.iter().map(|&[a, b]| if stays(a, b) { [a, b] } else { [b, a] }).collect()
    }
}

/// An encoder with its top layers trained.
pub struct Tuned {
    network: Network,
    head: Head,
    layers: usize,
    classes: usize,
    order: PairOrder,
    /// The trained weights as half-precision floats, which the layers above were made from.
    weights: Vec<u8>,
}

/// Trains on `pairs`, whose `labels` are below `classes`.
pub fn fine_tune(
    checkpoint: Arc<Checkpoint>,
    pairs: &[[&str; 2]],
    labels: &[usize],
    classes: usize,
    pair_order: PairOrder,
    schedule: Schedule,
    progress: &dyn Progress,
) -> Result<Tuned, Error> {
    let Schedule { layers, epochs, batch, rate, seed } = schedule;
    if epochs == 0 || batch == 0 || !(rate > 0.0 && rate <= 1.0) {
        return Err(Error::Schedule(
            "fine-tuning needs `epochs` and `batch` of 1 or more, and a `rate` such as 1e-4".into(),
        ));
    }
    let (network, mut top) = split(checkpoint, layers, classes, seed)?;
    progress.start("frozen layers", Some(pairs.len() as u64));
    let mut frozen = Frozen::new(&network, &network.pair_sequences(&pair_order.arrange(pairs))?, progress)?;

    let steps = epochs.saturating_mul(pairs.len().div_ceil(batch));
    progress.start("fine-tuning", Some(steps as u64));
    let (mut gradients, mut optimiser, mut chance) = (top.clone(), AdamW::default(), ChaCha8Rng::seed_from_u64(seed));
    let (mut order, mut step): (Vec<_>, _) = ((0..pairs.len()).collect(), 0.5);
    for epoch in 1..=epochs {
        order.shuffle(&mut chance);
        let mut total = 0.0;
        for (rows, seen) in order.chunks(batch).zip(1..) {
            if progress.interrupted() {
                return Err(Error::Interrupted);
            }
            let ((input, spans), labels) =
                (frozen.batch(rows)?, rows.iter().map(|&row| labels[row]).collect::<Vec<_>>());
            total += top.loss(&mut gradients, input, &spans, &labels, DROPOUT, chance.next_u64());
            let done = step / steps as f32;
            optimiser.step(&mut top, &mut gradients, rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP)));
            step += 1.0;
            progress.detail(&format!("epoch {epoch} of {epochs}, loss {:.3}", total / seen as f32));
            progress.advance(1);
        }
    }
    progress.finish();
    let weights = top
        .tensors()
        .into_iter()
        .flat_map(|(tensor, _)| tensor.iter())
        .flat_map(|&value| f16::from_f32(value).to_le_bytes());
    let weights = weights.collect();
    Tuned::assemble(network, top, classes, pair_order, weights)
        .ok_or_else(|| Error::Schedule("fine-tuning diverged; lower its `rate`".into()))
}

/// The frozen layers, and those above them.
fn split(checkpoint: Arc<Checkpoint>, layers: usize, classes: usize, seed: u64) -> Result<(Network, Top), Error> {
    let all = checkpoint.config.num_hidden_layers;
    if !(1..=all).contains(&layers) {
        return Err(Error::Schedule(format!("the encoder has {all} layers, so `layers` must be from 1 to {all}")));
    }
    let top = Top::load(&checkpoint, layers, classes, seed)?;
    Ok((Network::load(checkpoint, all - layers)?, top))
}

impl Tuned {
    /// Puts back together what [`Tuned::weights`] gave, on the checkpoint that it was trained from.
    pub fn restore(
        checkpoint: Arc<Checkpoint>,
        layers: usize,
        classes: usize,
        order: PairOrder,
        weights: Vec<u8>,
    ) -> Result<Self, Error> {
        let (network, top) = split(checkpoint.clone(), layers, classes, 0)?;
        Self::assemble(network, top, classes, order, weights)
            .ok_or_else(|| checkpoint.unusable("the model's trained layers do not fit it"))
    }

    fn assemble(
        mut network: Network,
        mut top: Top,
        classes: usize,
        order: PairOrder,
        weights: Vec<u8>,
    ) -> Option<Self> {
        let mut values = weights.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32());
        for weight in top.tensors().into_iter().flat_map(|(tensor, _)| tensor) {
            *weight = values.next().filter(|value| value.is_finite())?;
        }
        top.layers.iter().for_each(|layer| network.push(layer));
        values.next().is_none().then_some(Self {
            network,
            layers: top.layers.len(),
            head: top.head,
            classes,
            order,
            weights,
        })
    }

    /// The model that it was trained from.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.network.checkpoint
    }

    /// How many layers were trained, from the top.
    pub fn layers(&self) -> usize {
        self.layers
    }

    /// How many classes it tells apart.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The order in which it reads the texts of a pair.
    pub fn order(&self) -> PairOrder {
        self.order
    }

    /// Only what was trained.
    pub fn weights(&self) -> &[u8] {
        &self.weights
    }

    /// For each pair, a logit for each class. A pair's do not depend on the other pairs.
    pub fn logits(&self, pairs: &[[&str; 2]]) -> Result<Vec<f32>, Error> {
        let sequences = self.network.pair_sequences(&self.order.arrange(pairs))?;
        Ok(self.network.encode(&sequences, Wanted::FirstTokens, |firsts, _| self.head.logits(&firsts).values).concat())
    }
}
