//! The taggers and parsers that ship inside samesay.

use std::sync::Arc;

use serde::Deserialize;

use crate::{Error, Model};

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
    pub fn model(self) -> Result<Arc<Model>, Error> {
        match self {
            Self::English => Ok(Model::english()),
            #[cfg(feature = "russian")]
            Self::Russian => Ok(Model::russian()),
            #[cfg(not(feature = "russian"))]
            Self::Russian => Err(Error::NoRussian),
        }
    }
}
