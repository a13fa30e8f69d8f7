//! Migrates the JSON that samesay 0.1.0 saved. Keys that no answer depends on are passed over.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use samesay_corpus::Labels;
use samesay_engine::{Predictor, StoredReading, StoredScorer};
use serde::Deserialize;

use super::assets::{BUNDLED, vectors};
use super::format_2::{AssetKind, LabelRules, StoredAsset, StoredModel};
use crate::Evaluation;
use crate::decision::Decision;

#[derive(Deserialize)]
pub(super) struct OldModel {
    samesay: String,
    labels: Labels,
    label_options: LabelRules,
    setup: OldSetup,
    system: OldSystem,
    /// Checksums, under names such as `parser` and `nli model`.
    versions: BTreeMap<String, String>,
    cross_validation: Evaluation,
    features: Vec<String>,
    /// In Base64, as is `encoder`.
    states: BTreeMap<String, String>,
    decision: Decision,
    predictor: Predictor,
    encoder: Option<String>,
    cascade: Option<OldCascade>,
}

#[derive(Deserialize)]
struct OldSetup {
    language: String,
    annotator: BTreeMap<String, String>,
    lexicon: OldLexicon,
    /// The precision, and the model for each role.
    encoders: BTreeMap<String, Option<String>>,
}

#[derive(Deserialize)]
struct OldLexicon {
    thesaurus: Option<Vec<String>>,
    vectors: Option<String>,
    #[serde(default)]
    negations: Vec<String>,
}

#[derive(Deserialize)]
struct OldSystem {
    synonyms: bool,
    symmetric: bool,
    text: OldText,
    finetune: Option<OldFineTuning>,
}

#[derive(Deserialize)]
struct OldText {
    case: String,
    punctuation: String,
    masks: Vec<String>,
}

#[derive(Deserialize)]
struct OldFineTuning {
    layers: usize,
}

#[derive(Deserialize)]
struct OldCascade {
    fast: Box<OldModel>,
    band: f64,
}

impl OldModel {
    pub fn migrate(mut self) -> Result<StoredModel, base64::DecodeError> {
        if let Some(cascade) = &self.cascade {
            self.versions.extend(cascade.fast.versions.clone());
        }
        let has_own_thesaurus = self.setup.lexicon.thesaurus.is_some();
        Ok(StoredModel {
            assets: self.assets(),
            scorer: self.scorer()?,
            f32: self.setup.encoders.get("precision").is_some_and(|precision| precision.as_deref() == Some("f32")),
            training_pairs: None,
            compiled_thesaurus: self.versions.remove("thesaurus").filter(|_| has_own_thesaurus),
            samesay: self.samesay,
            labels: self.labels,
            label_rules: self.label_options,
            language: self.setup.language,
            negations: self.setup.lexicon.negations,
            scores: self.cross_validation,
            decision: self.decision,
        })
    }

    fn assets(&self) -> Vec<StoredAsset> {
        let OldSetup { language, annotator, lexicon, encoders } = &self.setup;
        let asset = |kind, source: Option<&String>, version: &str| StoredAsset {
            kind,
            sources: source.map(|source| vec![source.clone()]),
            checksum: self.versions.get(version).cloned(),
        };
        let mut parser = asset(AssetKind::Parser, annotator.get("model"), "parser");
        if parser.sources.is_none() {
            parser.checksum = Some(BUNDLED.into());
        }
        let thesaurus = StoredAsset { kind: AssetKind::Thesaurus, sources: lexicon.thesaurus.clone(), checksum: None };
        let mut assets = vec![parser, thesaurus];

        // Only these two languages had vectors by default.
        let usual =
            if language.to_lowercase().starts_with("ru") { "navec" } else { "sentence-transformers/all-MiniLM-L6-v2" };
        assets.push(match self.versions.get("vectors") {
            Some(checksum) => vectors(lexicon.vectors.as_deref().unwrap_or(usual), checksum),
            None => asset(AssetKind::Vectors, lexicon.vectors.as_ref(), "vectors"),
        });
        for (kind, role) in [(AssetKind::Embed, "embed"), (AssetKind::Nli, "nli"), (AssetKind::Finetune, "finetune")] {
            assets.push(asset(kind, encoders.get(role).and_then(Option::as_ref), &format!("{role} model")));
        }
        assets
    }

    fn scorer(&self) -> Result<StoredScorer, base64::DecodeError> {
        let OldSystem { synonyms, symmetric, text, finetune } = &self.system;
        let (predictor, decode) = (self.predictor.clone(), |text: &String| BASE64_STANDARD.decode(text));
        let own = if let Some((finetune, weights)) = finetune.as_ref().zip(self.encoder.as_ref()) {
            StoredScorer::Encoder {
                layers: finetune.layers,
                weights: decode(weights)?.into(),
                predictor,
                ordered: false,
            }
        } else {
            let reading = StoredReading {
                keeps_case: text.case == "keep",
                keeps_punctuation: text.punctuation == "keep",
                masks: text.masks.clone(),
                synonyms: *synonyms,
                symmetric: *symmetric,
                ordered: false,
            };
            let states = self.states.iter().map(|(set, state)| Ok((set.clone(), decode(state)?.into())));
            StoredScorer::Features {
                columns: self.features.clone(),
                reading,
                states: states.collect::<Result<_, _>>()?,
                predictor,
            }
        };
        let Some(OldCascade { fast, band }) = &self.cascade else { return Ok(own) };
        Ok(StoredScorer::Cascade { fast: fast.scorer()?.into(), full: own.into(), band: *band })
    }
}
