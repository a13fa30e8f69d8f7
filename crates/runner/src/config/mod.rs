//! What a config can say.

mod data;
mod file;
mod merge;
mod order;
mod sources;
mod system;
mod template;
mod transfer;

use std::collections::BTreeMap;
use std::path::PathBuf;

use samesay::abstractions::TextOptions;
use samesay_engine::{AnnotatorChoice, Cut, EncoderChoice, LexiconChoice};
use samesay_learn::Metric;
use serde::{Deserialize, Serialize};

pub(crate) use data::{Data, ScoreOn};
pub use file::ConfigFile;
pub(crate) use system::{OutsideSystem, SystemConfig};
pub use template::template;
pub(crate) use transfer::{POOL_SIGN, TrainingSet, Transfer};

/// An experiment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    /// Names the folder of results.
    pub name: String,
    /// A config to take defaults from. It has been merged in by now.
    #[serde(default, skip_serializing)]
    #[expect(dead_code, reason = "read before deserialising, and named here so that errors list it")]
    extends: Option<PathBuf>,
    /// All randomness comes from it.
    #[serde(default = "default_seed")]
    pub seed: u64,
    /// Several seeds in place of one. The main tables are the first one's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seeds: Vec<u64>,
    #[serde(default, skip_serializing_if = "Data::is_absent")]
    pub data: Data,
    /// The corpora of `transfer`, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub corpora: BTreeMap<String, Data>,
    /// In place of `data`.
    pub transfer: Option<Transfer>,
    #[serde(default)]
    pub annotator: AnnotatorChoice,
    #[serde(default)]
    pub lexicon: LexiconChoice,
    #[serde(default)]
    pub encoders: EncoderChoice,
    /// Handed down to every system.
    #[serde(default, skip_serializing)]
    #[expect(dead_code, reason = "each system has its copy")]
    text: TextOptions,
    /// Named cuts of feature sets, handed down to every system.
    #[serde(default, skip_serializing)]
    pub sets: BTreeMap<String, Cut>,
    /// Feature sets from CSV files, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub import: BTreeMap<String, PathBuf>,
    #[serde(rename = "system")]
    pub systems: Vec<SystemConfig>,
    #[serde(default)]
    pub compare: Compare,
    #[serde(default)]
    pub report: Report,
}

fn default_seed() -> u64 {
    1
}

impl Config {
    /// The systems that are scored as they are.
    pub fn outside_systems(&self) -> impl Iterator<Item = &OutsideSystem> {
        self.systems.iter().filter_map(SystemConfig::outside)
    }

    pub fn seeds(&self) -> &[u64] {
        if self.seeds.is_empty() { std::slice::from_ref(&self.seed) } else { &self.seeds }
    }

    /// `[data]` and each table of `[corpora]`.
    pub fn data_tables(&self) -> impl Iterator<Item = &Data> {
        [&self.data].into_iter().chain(self.corpora.values())
    }

    /// The table that sets the task: `[data]`, or the first corpus that a transfer trains on.
    pub fn first_data(&self) -> &Data {
        self.transfer.as_ref().map_or(&self.data, |transfer| &self.corpora[transfer.trained_on()[0]])
    }

    /// Gives every corpus this language.
    pub fn set_language(&mut self, code: &str) {
        for data in [&mut self.data].into_iter().chain(self.corpora.values_mut()) {
            data.language = Some(code.into());
        }
    }
}

/// The `[compare]` table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Compare {
    /// Folds of the training data for the paired t-tests; 0 turns them off.
    pub folds: usize,
    /// How many times the folds are drawn.
    pub repeats: usize,
    pub metric: Metric,
    /// The system or constant answer that every other is compared with, or `*` for every two systems. Without one,
    /// an ablation's variants are compared with their whole system, and the written systems with each other.
    pub baseline: Option<String>,
    /// Resamples of the test set for the paired bootstrap; 0 turns it off.
    pub bootstrap: usize,
    /// Whether feature selection is repeated inside each fold.
    pub nested: bool,
}

impl Default for Compare {
    fn default() -> Self {
        Self { folds: 10, repeats: 1, metric: Metric::Accuracy, baseline: None, bootstrap: 10_000, nested: false }
    }
}

/// The `[report]` table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Report {
    /// A CSV file of published figures to quote.
    pub published: Option<PathBuf>,
    /// A remark that stands beside the main table.
    pub note: Option<String>,
    /// Shares of the training pairs to train on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub learning_curve: Vec<f64>,
    /// A file of pair ids and the phenomena that a person found in them.
    pub tags: Option<PathBuf>,
}
