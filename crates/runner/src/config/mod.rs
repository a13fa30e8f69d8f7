//! What a config can say.

mod file;
mod sources;

use std::path::PathBuf;

use samesay::abstractions::TextOptions;
use samesay::{AnnotatorChoice, LexiconChoice, System};
use samesay_corpus::{Column, Columns, LabelMap, LabelOptions, ReadOptions};
use samesay_learn::{Grouping, Metric};
use serde::{Deserialize, Serialize};

pub use file::ConfigFile;

/// An experiment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// Names the folder of results.
    pub name: String,
    /// All randomness comes from it.
    #[serde(default = "default_seed")]
    pub seed: u64,
    /// The pairs.
    pub data: Data,
    /// Where tags and parses come from.
    #[serde(default)]
    pub annotator: AnnotatorChoice,
    /// The thesaurus and word vectors.
    #[serde(default)]
    pub lexicon: LexiconChoice,
    /// Text options for every system, under any of its own.
    #[serde(default, skip_serializing)]
    pub text: TextOptions,
    /// The systems to score.
    #[serde(rename = "system")]
    pub systems: Vec<System>,
    /// How they are compared.
    #[serde(default)]
    pub compare: Compare,
    /// What stands beside the results.
    #[serde(default)]
    pub report: Report,
}

fn default_seed() -> u64 {
    1
}

/// The `[data]` table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Data {
    pub corpus: Option<String>,
    pub train: Option<PathBuf>,
    pub test: Option<PathBuf>,
    pub translations: Option<Vec<Vec<PathBuf>>>,
    pub test_share: Option<f64>,
    pub score_on: ScoreOn,
    pub language: Option<String>,
    pub grouping: Grouping,
    pub encoding: Option<String>,
    #[serde(alias = "text-a")]
    pub text_a: Option<Column>,
    #[serde(alias = "text-b")]
    pub text_b: Option<Column>,
    pub label: Option<Column>,
    pub id: Option<Column>,
    pub group: Option<Column>,
    pub positive: Option<String>,
    pub cutoff: Option<f64>,
    #[serde(alias = "label-map")]
    pub label_map: Option<LabelMap>,
}

impl Data {
    pub(crate) fn options(&self) -> (ReadOptions, LabelOptions) {
        let Self { encoding, text_a, text_b, label, id, group, positive, cutoff, label_map, .. } = self.clone();
        (
            ReadOptions { columns: Columns { text_a, text_b, label, id, group }, encoding, keep: Vec::new() },
            LabelOptions { positive, cutoff, label_map },
        )
    }
}

/// Which pairs the results are about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoreOn {
    /// The test set, if there is one.
    #[default]
    Test,
    /// The training pairs, out of fold, so that choices can be made without a look at the test set.
    Folds,
}

/// The `[compare]` table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    /// Folds of the training data for the paired t-tests; 0 turns them off.
    pub folds: usize,
    /// What the t-tests compare.
    pub metric: Metric,
}

impl Default for Compare {
    fn default() -> Self {
        Self { folds: 10, metric: Metric::Accuracy }
    }
}

/// The `[report]` table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Report {
    /// A CSV file of published figures to quote.
    pub published: Option<PathBuf>,
    /// A remark that stands beside the main table.
    pub note: Option<String>,
}
