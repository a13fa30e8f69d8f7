//! The classifier on each sequence's first token.

use super::linear::{Dense, Linear};
use super::rows::Rows;
use crate::{Checkpoint, Error};

/// RoBERTa's names for the two layers, then BERT's.
const NAMES: [[&str; 2]; 2] = [["classifier.dense", "classifier.out_proj"], ["pooler.dense", "classifier"]];

#[derive(Clone, Default)]
pub(crate) struct Head {
    pub pooler: Dense,
    pub output: Dense,
}

impl Head {
    /// The checkpoint's own classifier.
    pub fn load(checkpoint: &Checkpoint) -> Result<Self, Error> {
        let names = NAMES.iter().find(|[_, output]| checkpoint.has(&format!("{output}.weight")));
        let [_, output] = names.ok_or_else(|| checkpoint.unusable("it has no classifier"))?;
        let (classes, hidden) = (checkpoint.config.id2label.len(), checkpoint.config.hidden_size);
        let pooler = Self::pooler(checkpoint)?.ok_or_else(|| checkpoint.unusable("it has no pooler"))?;
        Ok(Self { pooler, output: Dense::load(checkpoint, &[output], classes, hidden)? })
    }

    pub fn pooler(checkpoint: &Checkpoint) -> Result<Option<Dense>, Error> {
        let hidden = checkpoint.config.hidden_size;
        let names = NAMES.iter().find(|[pooler, _]| checkpoint.has(&format!("{pooler}.weight")));
        names.map(|[pooler, _]| Dense::load(checkpoint, &[pooler], hidden, hidden)).transpose()
    }

    pub fn pooled(&self, firsts: &Rows) -> Rows {
        let mut pooled = self.pooler.apply(firsts);
        pooled.values.iter_mut().for_each(|value| *value = libm::tanhf(*value));
        pooled
    }

    pub fn logits(&self, firsts: &Rows) -> Rows {
        self.output.apply(&self.pooled(firsts))
    }
}
