//! Runs samesay experiments: from a TOML config to tables and significance tests.
//!
//! [`ConfigFile`] reads a config, [`Plan`] loads its corpus and checks its systems, and [`run`]
//! scores them and writes the results.

mod comparison;
mod config;
mod constant;
mod data;
mod error;
mod inspect;
mod lock;
mod measures;
mod output;
mod outside;
mod ownership;
mod phenomena;
mod plan;
mod published;
mod report;
mod run;
mod schedule;
mod score;
mod transfer;
mod trial;

pub use config::{ConfigFile, template};
pub use data::PAIR_COLUMNS;
pub use error::Error;
pub use plan::Plan;
pub use run::{RunOptions, Summary, run};
pub use samesay_report::Table;
