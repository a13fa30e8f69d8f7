//! Figures quoted from papers, to stand beside ours.

use std::path::Path;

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
}

impl Published {
    pub fn read(path: &Path) -> Result<Vec<Self>, String> {
        let reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path);
        let rows = reader.and_then(|reader| reader.into_deserialize().collect());
        rows.map_err(|error| format!("cannot read {}: {error}", path.display()))
    }

    /// In the order of [`samesay_learn::Metric::ALL`].
    pub fn scores(&self) -> [Option<f64>; 4] {
        [self.accuracy, self.precision, self.recall, self.f1]
    }
}
