//! Feature sets that run a pretrained model over many pairs at once.

use std::path::PathBuf;
use std::sync::Arc;

use samesay_resources::{Progress, Store};
use serde::{Deserialize, Serialize};

/// An error of whichever crate runs the model.
pub type ModelError = Box<dyn std::error::Error + Send + Sync>;

/// The arithmetic of a model's linear layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// 8-bit integers, in each layer where a probe shows that they do not spoil the output.
    #[default]
    Auto,
    /// 32-bit floats, as the model was trained.
    F32,
}

/// Which pretrained model, and how to get it.
#[derive(Clone)]
pub struct ModelSource {
    /// A folder, or a Hugging Face name with an optional `@revision`.
    pub name: String,
    /// What a folder is relative to.
    pub folder: PathBuf,
    /// How it computes.
    pub precision: Precision,
    /// Downloads it.
    pub store: Store,
}

/// Loads the model of a feature set.
pub type OpenModel = fn(&ModelSource) -> Result<Arc<dyn BatchMeasure>, ModelError>;

/// A loaded model that measures pairs of raw texts.
pub trait BatchMeasure: Send + Sync {
    /// The model's revision or checksum.
    fn version(&self) -> &str;

    /// Tells `progress` of any texts that were too long for the model since it was last asked.
    fn report_cuts(&self, progress: &dyn Progress);

    /// A value for each column of each pair. A pair's values do not depend on the others.
    fn measure(&self, pairs: &[[&str; 2]]) -> Result<Vec<f32>, ModelError>;
}
