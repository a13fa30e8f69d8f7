//! The content of a model file. These types are the file's own: renaming a field here changes the format.

use samesay_corpus::{LabelMap, Labels};
use samesay_engine::StoredScorer;
use serde::{Deserialize, Serialize};

use crate::decision::Decision;
use crate::{Evaluation, Fingerprints};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredModel {
    /// The release that wrote it.
    pub samesay: String,
    pub labels: Labels,
    pub label_rules: LabelRules,
    pub language: String,
    /// The user's own negation words.
    pub negations: Vec<String>,
    /// Whether transformers run in floats throughout.
    pub f32: bool,
    pub assets: Vec<StoredAsset>,
    /// On held-out training pairs.
    pub scores: Evaluation,
    pub decision: Decision,
    pub scorer: StoredScorer,
    #[serde(default)]
    pub training_pairs: Option<Fingerprints>,
    /// Format 1 had this checksum of the user's own thesaurus, which also changes when its reader is mended.
    #[serde(skip)]
    pub compiled_thesaurus: Option<String>,
}

/// How the training file's labels became classes.
#[derive(Serialize, Deserialize)]
pub(super) struct LabelRules {
    pub positive: Option<String>,
    pub cutoff: Option<f64>,
    pub label_map: Option<LabelMap>,
    /// Whether they stayed grades.
    #[serde(default)]
    pub graded: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredAsset {
    pub kind: AssetKind,
    /// Names or absolute paths. Without any, it is the language's own.
    pub sources: Option<Vec<String>>,
    /// Without one, any will do.
    pub checksum: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum AssetKind {
    Parser,
    Thesaurus,
    Vectors,
    Embed,
    Nli,
    Finetune,
}
