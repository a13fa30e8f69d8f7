//! The taggers and parsers that ship inside samesay.

use std::sync::Arc;

use serde::Deserialize;

use crate::Model;

/// A bundled model, as a language's definition names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BundledParser {
    /// Trained on UD English EWT.
    English,
    /// Trained on UD Russian Taiga and GSD.
    Russian,
}

impl BundledParser {
    /// Its weights.
    pub fn model(self) -> Arc<Model> {
        match self {
            Self::English => Model::english(),
            Self::Russian => Model::russian(),
        }
    }
}
