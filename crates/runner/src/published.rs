//! Figures quoted from papers, to stand beside ours.

use std::path::Path;

use samesay_learn::Metric;
use serde::Deserialize;

/// One row of a published table, in percent. A row whose `system` is not in the config is listed
/// on its own.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Published {
    pub system: String,
    pub source: String,
    pub features: Option<usize>,
    pub accuracy: Option<f64>,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: Option<f64>,
    pub roc_auc: Option<f64>,
    pub macro_f1: Option<f64>,
    pub pearson: Option<f64>,
    pub spearman: Option<f64>,
}

impl Published {
    pub fn read(path: &Path) -> Result<Vec<Self>, String> {
        let reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path);
        let rows = reader.and_then(|reader| reader.into_deserialize().collect());
        rows.map_err(|error| format!("cannot read {}: {error}", path.display()))
    }

    pub fn score(&self, metric: Metric) -> Option<f64> {
        match metric {
            Metric::Accuracy => self.accuracy,
            Metric::Precision => self.precision,
            Metric::Recall => self.recall,
            Metric::F1 => self.f1,
            Metric::RocAuc => self.roc_auc,
            Metric::MacroF1 => self.macro_f1,
            Metric::Pearson => self.pearson,
            Metric::Spearman => self.spearman,
        }
    }
}
