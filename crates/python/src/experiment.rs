//! Runs a config.

use std::path::PathBuf;

use pyo3::prelude::*;
use samesay_runner::{ConfigFile, Plan, RunOptions};

use crate::worker;

/// Gives the path of the main CSV file.
#[pyfunction]
pub fn run(
    py: Python<'_>,
    config: PathBuf,
    overrides: Vec<String>,
    out: Option<PathBuf>,
    locked: bool,
    cache: bool,
) -> PyResult<PathBuf> {
    worker::run(py, move || {
        let mut environment = worker::environment();
        environment.cache.take_if(|_| !cache);
        let plan = Plan::new(&ConfigFile::read(&config, &overrides)?, environment)?;
        Ok(samesay_runner::run(&plan, RunOptions { out: out.as_deref(), locked })?.main_file)
    })
}
