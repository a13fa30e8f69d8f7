//! Similarity measures, and the registry of named feature sets.
//!
//! A [`FeatureSet`] declares its columns, what each needs and how to compute them. The
//! [`Registry`] holds the sets by name, and other crates can add their own.

mod batch;
mod fitted;
pub mod measures;
mod needs;
mod registry;
mod set;
mod sets;

pub use batch::{BatchMeasure, ModelError, ModelSource, OpenModel, Precision};
pub use fitted::{Evidence, Examples, Fitter, State};
pub use needs::{Need, Needs};
pub use registry::{Error, Registry};
pub use set::{Column, FeatureSet};
