//! A scorer as plain data. These types are the model file's own: renaming a field or a variant here changes the format.

use std::collections::BTreeMap;
use std::sync::Arc;

use samesay_abstractions::{Case, Mask, Punctuation, TextOptions};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::cascade::Band;
use super::{Cascade, FeatureScorer, Scorer};
use crate::cut::Block;
use crate::layout::Variant;
use crate::order::TextOrder;
use crate::resolving::available;
use crate::states::States;
use crate::{Environment, Error, Extractor, Pipeline, Predictor};

const MASKS: [(Mask, &str); 5] = [
    (Mask::Date, "date"),
    (Mask::Time, "time"),
    (Mask::Percent, "percent"),
    (Mask::Money, "money"),
    (Mask::Number, "number"),
];

/// What is saved of a [`Scorer`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each field is that of the scorer")]
pub enum StoredScorer {
    /// It names its columns, and not their sets, so that a set can gain columns.
    Features { columns: Vec<String>, reading: StoredReading, states: BTreeMap<String, ByteBuf>, predictor: Predictor },
    /// `weights` are those of the top `layers`, as half-precision floats.
    Encoder {
        layers: usize,
        weights: ByteBuf,
        predictor: Predictor,
        #[serde(default)]
        ordered: bool,
    },
    /// `fast` answers when its class has more than the probability `band`.
    Cascade { fast: Box<Self>, full: Box<Self>, band: f64 },
}

/// The options that change the values of columns.
#[derive(Serialize, Deserialize)]
#[expect(missing_docs, reason = "each field is that of a system")]
pub struct StoredReading {
    pub keeps_case: bool,
    pub keeps_punctuation: bool,
    pub masks: Vec<String>,
    pub synonyms: bool,
    pub symmetric: bool,
    #[serde(default)]
    pub ordered: bool,
}

impl StoredReading {
    fn of(Variant { text, synonyms, order }: &Variant) -> Self {
        let masks = text.masks.iter().filter_map(|mask| MASKS.iter().find(|(known, _)| known == mask));
        Self {
            keeps_case: text.case == Case::Keep,
            keeps_punctuation: text.punctuation == Punctuation::Keep,
            masks: masks.map(|&(_, name)| name.into()).collect(),
            synonyms: *synonyms,
            symmetric: *order == TextOrder::Symmetric,
            ordered: *order == TextOrder::Ordered,
        }
    }

    fn variant(&self) -> Result<Variant, Error> {
        let mask = |name: &String| MASKS.iter().find(|(_, known)| known == name).map(|&(mask, _)| mask);
        let text = TextOptions {
            case: if self.keeps_case { Case::Keep } else { Case::Fold },
            punctuation: if self.keeps_punctuation { Punctuation::Keep } else { Punctuation::Drop },
            masks: self
                .masks
                .iter()
                .map(mask)
                .collect::<Option<_>>()
                .ok_or(Error::Damaged("it has an unknown mask"))?,
        };
        Ok(Variant { text, synonyms: self.synonyms, order: TextOrder::of_keys(self.symmetric, self.ordered)? })
    }
}

impl Scorer {
    /// Its form in a model file.
    pub fn stored(&self) -> StoredScorer {
        match self {
            Self::Features(scorer) => StoredScorer::Features {
                columns: scorer.extractor.layout.names(&scorer.inputs),
                reading: StoredReading::of(&scorer.extractor.layout.variant),
                states: scorer.extractor.fitted_state(),
                predictor: scorer.predictor.clone(),
            },
            #[cfg(feature = "encoder")]
            Self::Encoder(scorer) => StoredScorer::Encoder {
                layers: scorer.tuned.layers(),
                weights: scorer.tuned.weights().to_vec().into(),
                ordered: scorer.tuned.order() == samesay_encoder::PairOrder::AsGiven,
                predictor: scorer.predictor.clone(),
            },
            Self::Cascade(cascade) => StoredScorer::Cascade {
                fast: cascade.fast.stored().into(),
                full: cascade.full.stored().into(),
                band: cascade.band.0,
            },
        }
    }

    /// Makes a stored scorer of so many `classes` ready to answer, and loads all that it reads.
    pub fn restore(
        stored: StoredScorer,
        classes: usize,
        pipeline: &Arc<Pipeline>,
        environment: &Environment,
    ) -> Result<Self, Error> {
        let Environment { registry, store, .. } = environment;
        Ok(match stored {
            StoredScorer::Features { columns, reading, states, predictor } => {
                predictor.check(columns.len(), classes)?;
                let mut variant = reading.variant()?;
                let blocks = Block::named(variant.order.sets(registry).sets(), &columns)?;
                variant.synonyms &= pipeline.offers(samesay_features::Need::Thesaurus);
                let layout = available(blocks, variant, false, pipeline)?;
                pipeline.load(&layout, store)?;
                let extractor = Extractor::trained(pipeline.clone(), layout, States::from_bytes(&states, registry)?);
                Self::Features(FeatureScorer::new(extractor, &columns, predictor)?.into())
            }
            #[cfg(feature = "encoder")]
            StoredScorer::Encoder { layers, weights, predictor, ordered } => {
                predictor.check(classes, classes)?;
                let (checkpoint, order) = (pipeline.checkpoint(store)?, super::pair_order(ordered));
                let tuned = samesay_encoder::Tuned::restore(checkpoint, layers, classes, order, weights.into_vec())?;
                Self::Encoder(super::EncoderScorer::new(tuned, predictor, pipeline.clone()).into())
            }
            #[cfg(not(feature = "encoder"))]
            StoredScorer::Encoder { .. } => return Err(Error::NoEncoder),
            StoredScorer::Cascade { fast, full, band } => {
                let [fast, full] = [fast, full].map(|stage| Self::restore(*stage, classes, pipeline, environment));
                Self::Cascade(Cascade { fast: fast?, full: full?, band: Band(band) }.into())
            }
        })
    }
}
