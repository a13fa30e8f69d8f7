//! Runs samesay experiments: from a TOML config to tables and significance tests.
//!
//! [`ConfigFile`] reads a config, [`Plan`] loads its corpus and checks its systems, and [`run`]
//! scores them and writes the results.

mod comparison;
mod config;
mod error;
mod lock;
mod output;
mod plan;
mod published;
mod report;
mod run;
mod score;

pub use config::{Config, ConfigFile};
pub use error::Error;
pub use plan::Plan;
pub use report::Table;
pub use run::{Summary, run};
