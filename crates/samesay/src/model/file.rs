//! The model file: a line with the format's version, a line with the SHA-256 of the rest, and JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use samesay_corpus::{LabelOptions, Labels};
use samesay_resources::sha256;
use serde::{Deserialize, Serialize};

use super::cascade::Cascade;
use super::decision::Decision;
use crate::{Evaluation, Predictor, Setup, System};

const MAGIC: &str = "samesay model, format ";
const FORMAT: u32 = 1;

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelFault {
    /// It does not start as a model does.
    #[error("it is not a samesay model; `samesay train` writes one")]
    NotAModel,
    /// A later release wrote it.
    #[error("it has format {0}, which is newer than this samesay's format {FORMAT}; upgrade samesay")]
    Newer(u32),
    /// Its bytes have changed.
    #[error("it is damaged ({0}); copy it again or retrain it")]
    Damaged(String),
    /// Something that it was trained with is no longer the same.
    #[error("it was trained with another {what} ({saved}, now {current}); restore that or retrain the model")]
    Changed {
        /// The asset or feature set.
        what: String,
        /// Its version in the model.
        saved: String,
        /// Its version here.
        current: String,
    },
}

/// All that a model file holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    /// The release that wrote it.
    pub samesay: String,
    pub labels: Labels,
    /// How the training file's labels became classes, so that a test file's can too.
    pub label_options: LabelOptions,
    pub setup: Setup,
    pub system: System,
    /// The version of each feature set, and the checksum of each asset.
    pub versions: BTreeMap<String, String>,
    pub cross_validation: Evaluation,
    /// The predictor's input, in order.
    pub features: Vec<String>,
    /// The state of each fitted feature set, in Base64.
    pub states: BTreeMap<String, String>,
    pub decision: Decision,
    pub predictor: Predictor,
    /// The trained layers of a fine-tuned encoder, as half-precision floats in Base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoder: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cascade: Option<Cascade>,
}

impl Saved {
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = serde_json::to_string(self).expect("a model is plain data") + "\n";
        format!("{MAGIC}{FORMAT}\n{}\n{body}", sha256(&body)).into_bytes()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelFault> {
        let bytes = with_line_feeds(bytes);
        let mut parts =
            bytes.strip_prefix(MAGIC.as_bytes()).ok_or(ModelFault::NotAModel)?.splitn(3, |&byte| byte == b'\n');
        let mut part = || parts.next().ok_or_else(|| ModelFault::Damaged("it is cut short".into()));
        match String::from_utf8_lossy(part()?).parse() {
            Ok(FORMAT) => {}
            Ok(newer) if newer > FORMAT => return Err(ModelFault::Newer(newer)),
            _ => return Err(ModelFault::Damaged("its first line is altered".into())),
        }
        let (checksum, body) = (part()?, part()?);
        if checksum != sha256(body).as_bytes() {
            return Err(ModelFault::Damaged("its checksum does not match".into()));
        }
        let saved: Self = serde_json::from_slice(body).map_err(|error| ModelFault::Damaged(error.to_string()))?;
        if saved.is_consistent() { Ok(saved) } else { Err(ModelFault::Damaged("its parts do not fit together".into())) }
    }

    fn is_consistent(&self) -> bool {
        let classes = self.labels.names().len();
        self.predictor.fits(self.features.len(), classes)
            && (classes == 2 || self.decision.threshold.is_none())
            && (self.encoder.is_none() || self.features.len() == classes)
            && self.encoder.is_some() == self.system.finetune.is_some()
            && self.cascade.iter().all(|cascade| cascade.fast.labels == self.labels && cascade.fast.is_consistent())
    }
}

/// `bytes` with the line ends that a model is written with, which Git or an editor may have changed.
/// JSON escapes a carriage return inside a string, so none belongs to the content.
fn with_line_feeds(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !bytes.contains(&b'\r') {
        return bytes.into();
    }
    String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n").into_bytes().into()
}
