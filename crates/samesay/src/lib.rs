//! Decides whether two sentences say the same thing.
//!
//! A [`System`] describes feature sets, options, a learner and feature selection. A [`Pipeline`]
//! turns text into a [`FeatureTable`], and [`fit`] fits a system to some of its rows.

mod environment;
mod error;
mod fit;
mod layout;
mod pipeline;
mod sentences;
mod setup;
mod spreadsheet;
mod system;
mod table;

pub use environment::Environment;
pub use error::Error;
pub use fit::{Fitted, Training, fit, folds};
pub use layout::Layout;
pub use pipeline::Pipeline;
pub use samesay_abstractions as abstractions;
pub use samesay_features as features;
pub use sentences::links;
pub use setup::{AnnotatorChoice, LexiconChoice, Setup};
pub use spreadsheet::inert;
pub use system::System;
pub use table::FeatureTable;
