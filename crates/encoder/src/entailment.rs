//! A cross-encoder that was trained on natural language inference.

use std::sync::Arc;

use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use crate::network::Network;
use crate::network::head::Head;
use crate::network::layer::Wanted;
use crate::{Checkpoint, Error};

/// Says whether one text entails or contradicts another.
pub struct Entailment {
    pub(crate) network: Network,
    head: Head,
    classes: [usize; 2],
}

impl Entailment {
    /// Packs the checkpoint's layers. Its labels must name entailment and contradiction.
    pub fn new(checkpoint: Arc<Checkpoint>) -> Result<Self, Error> {
        let class = |name: &str| {
            let position = checkpoint.config.id2label.values().position(|label| label.eq_ignore_ascii_case(name));
            position.ok_or_else(|| checkpoint.unusable(format!("none of its labels is `{name}`")))
        };
        let (classes, layers) = ([class("entailment")?, class("contradiction")?], checkpoint.config.num_hidden_layers);
        Ok(Self { classes, head: Head::load(&checkpoint)?, network: Network::load(checkpoint, layers)? })
    }

    /// For each premise and hypothesis, the probabilities of entailment and of contradiction.
    pub fn judge(&self, pairs: &[[&str; 2]]) -> Result<Vec<[f32; 2]>, Error> {
        let batches = self.network.encode(&self.network.pair_sequences(pairs)?, Wanted::FirstTokens, |firsts, _| {
            let mut logits = self.head.logits(&firsts);
            let rows = logits.values.chunks_exact_mut(logits.width).map(|row| &*Softmax::new_mut(row).dispatch());
            rows.map(|probabilities| self.classes.map(|class| probabilities[class])).collect::<Vec<_>>()
        });
        Ok(batches.concat())
    }
}
