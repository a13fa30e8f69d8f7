//! The one description of a system, shared by configs and presets.

use std::collections::BTreeMap;

use samesay_abstractions::TextOptions;
use samesay_learn::Metric;
use samesay_selection::Selection;
use serde::{Deserialize, Serialize};

use crate::{Cut, Learners};

/// Feature sets, options, a learner and, optionally, feature selection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    /// Its name in tables.
    pub name: String,
    /// The feature sets, by name.
    #[serde(default)]
    pub features: Vec<String>,
    /// If not empty, keeps only the columns that match one of these patterns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// Leaves out the columns that match one of these patterns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// Named cuts of sets, which `features` can use like sets.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sets: BTreeMap<String, Cut>,
    /// Makes this one description stand for several systems; see [`System::expand`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ablate: Option<Ablation>,
    /// Whether synonyms across a pair count as one token.
    #[serde(default)]
    pub synonyms: bool,
    /// Whether each pair is put in a fixed order first, so that swapping its sentences changes nothing.
    #[serde(default)]
    pub symmetric: bool,
    /// Whether it can tell the first text from the second. By default it can if the labels name entailment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ordered: Option<bool>,
    /// Whether what the language lacks the means for is left out and listed. Otherwise it is an error.
    #[serde(default)]
    pub skip_unavailable: bool,
    /// The handling of case, punctuation, dates and the like.
    #[serde(default)]
    pub text: TextOptions,
    /// What learns from the features. Of several, the best is chosen, or with `calibrate` all are blended.
    #[serde(rename = "learner", default)]
    pub learners: Learners,
    /// How the best of several learners is chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tune: Option<Tuning>,
    /// Whether probabilities are calibrated on held-out folds.
    #[serde(default)]
    pub calibrate: bool,
    /// Fine-tunes an encoder. If there are `features` too, whichever does better on a holdout is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finetune: Option<FineTuning>,
    /// A search for the best subset of the features.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub select: Option<Selection>,
}

impl System {
    /// Whether an encoder is all that it has.
    pub(crate) fn is_only_encoder(&self) -> bool {
        self.finetune.is_some() && self.features.is_empty()
    }

    pub(crate) fn cut(&self) -> Cut {
        Cut { features: self.features.clone(), only: self.only.clone(), without: self.without.clone() }
    }
}

/// Which combinations of a system's feature sets are run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ablation {
    /// All sets but one, for each set.
    LeaveOneOut,
    /// Each set by itself.
    EachAlone,
    /// The first set, the first two, and so on.
    AddOne,
    /// Every combination.
    AllCombinations,
}

/// How an encoder is fine-tuned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FineTuning {
    /// The layers to train, from the top. Default: 2.
    pub layers: usize,
    /// Default: 3.
    pub epochs: usize,
    /// Pairs in one step. Default: 32.
    pub batch: usize,
    /// AdamW's highest learning rate. Default: 1e-4.
    pub rate: f64,
}

impl Default for FineTuning {
    fn default() -> Self {
        Self { layers: 2, epochs: 3, batch: 32, rate: 1e-4 }
    }
}

/// The inner cross-validation that chooses among learners.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// Default: 5. A dev set takes their place.
    pub folds: usize,
    /// Default: accuracy.
    pub metric: Metric,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { folds: 5, metric: Metric::Accuracy }
    }
}
