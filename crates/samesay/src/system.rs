//! The one description of a system, shared by configs and presets.

use samesay_abstractions::TextOptions;
use samesay_learn::Learner;
use samesay_selection::Selection;
use serde::{Deserialize, Serialize};

/// Feature sets, options, a learner and, optionally, feature selection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    /// Its name in tables.
    pub name: String,
    /// The feature sets, by name.
    pub features: Vec<String>,
    /// If not empty, keeps only the columns that match one of these patterns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// Leaves out the columns that match one of these patterns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// Whether synonyms across a pair count as one token.
    #[serde(default)]
    pub synonyms: bool,
    /// The handling of case, punctuation, dates and the like.
    #[serde(default)]
    pub text: TextOptions,
    /// What learns from the features.
    #[serde(default)]
    pub learner: Learner,
    /// A search for the best subset of the features.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub select: Option<Selection>,
}
