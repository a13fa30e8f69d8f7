//! The one type that scores a pair: it predicts, explains, and has a form that can be saved.

mod cascade;
#[cfg(feature = "encoder")]
mod encoder;
mod features;
mod stored;

use samesay_corpus::{Labels, TextPair};
use samesay_resources::Progress;

pub(crate) use self::cascade::Cascade;
#[cfg(feature = "encoder")]
pub(crate) use self::encoder::{EncoderScorer, logits, pair_order};
pub(crate) use self::features::FeatureScorer;
pub use self::stored::{StoredReading, StoredScorer};
use crate::{Asset, Error, Explanation, Extractor, FeatureTable, HeldOut, Prediction, Stage};

/// What a trained system answers with.
pub enum Scorer {
    /// Learners on named columns.
    Features(Box<FeatureScorer>),
    /// A fine-tuned transformer.
    #[cfg(feature = "encoder")]
    Encoder(Box<EncoderScorer>),
    /// A fast scorer that answers where it is sure, and passes the rest on.
    Cascade(Box<Cascade>),
}

impl Scorer {
    /// Puts `fast` in front of this scorer, at a `loss` of held-out accuracy at most. `held_out` is what this scorer
    /// answered for pairs of the classes `truth`, and becomes what the cascade answers.
    pub fn behind(self, fast: (Self, HeldOut), held_out: &mut HeldOut, truth: &[usize], loss: f64) -> Self {
        let band = cascade::Band::choose(&fast.1, held_out, truth, loss);
        Self::Cascade(Box::new(Cascade { fast: fast.0, full: self, band }))
    }

    /// A prediction for each pair. A pair's does not depend on the others.
    pub fn predict(&self, pairs: &[TextPair], progress: &dyn Progress) -> Result<Vec<Prediction>, Error> {
        match self {
            Self::Features(scorer) => scorer.predict(pairs, progress),
            #[cfg(feature = "encoder")]
            Self::Encoder(scorer) => scorer.predict(pairs, progress),
            Self::Cascade(cascade) => cascade.predict(pairs, progress),
        }
    }

    /// Like [`Scorer::predict`], but for `rows` of a table that already holds any columns that it reads.
    pub fn predict_rows(
        &self,
        table: &FeatureTable<'_>,
        rows: &[usize],
        progress: &dyn Progress,
    ) -> Result<Vec<Prediction>, Error> {
        match self {
            Self::Features(scorer) => scorer.predict_rows(table, rows),
            _ => self.predict(&table.pairs(rows), progress),
        }
    }

    /// The mean absolute contribution of each column that it reads, over `rows` of `table`.
    pub fn importance(&self, table: &FeatureTable<'_>, rows: &[usize]) -> Result<Vec<f64>, Error> {
        match self {
            Self::Features(scorer) => scorer.importance(table, rows),
            _ => Ok(Vec::new()),
        }
    }

    /// The reasons for the `prediction` that it gave for `pair`.
    pub fn explain(&self, pair: &TextPair, prediction: Prediction, labels: &Labels) -> Result<Explanation, Error> {
        match self {
            Self::Features(scorer) => scorer.explain(pair, prediction, labels),
            #[cfg(feature = "encoder")]
            Self::Encoder(scorer) => scorer.explain(pair, prediction, labels),
            Self::Cascade(cascade) if prediction.stage == Some(Stage::Fast) => {
                cascade.fast.explain(pair, prediction, labels)
            }
            Self::Cascade(cascade) => cascade.full.explain(pair, prediction, labels),
        }
    }

    /// Whether its answers depend on `asset`.
    pub fn reads(&self, asset: Asset) -> bool {
        match self {
            Self::Features(scorer) => scorer.extractor.pipeline.reads(asset, scorer.extractor.layout.needs),
            #[cfg(feature = "encoder")]
            Self::Encoder(_) => asset == Asset::Encoder(samesay_abstractions::EncoderRole::Finetune),
            Self::Cascade(cascade) => cascade.fast.reads(asset) || cascade.full.reads(asset),
        }
    }

    /// What computes its columns. An encoder has none, though other sets can be asked of it.
    pub fn extractor(&self) -> &Extractor {
        match self {
            Self::Features(scorer) => &scorer.extractor,
            #[cfg(feature = "encoder")]
            Self::Encoder(scorer) => &scorer.words,
            Self::Cascade(cascade) => cascade.full.extractor(),
        }
    }
}
