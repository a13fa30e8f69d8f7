//! The native half of the Python package. `python/samesay` gives it its public form.
//!
//! Options arrive as JSON and are read by the same types as a config's keys.
#![cfg(feature = "module")]

mod experiment;
mod extractor;
mod failure;
mod mining;
mod model;
mod pairs;
mod selection;
mod worker;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        experiment::run,
        extractor::Extractor,
        failure::Error,
        mining::Texts,
        model::Model,
        pairs::{Pairs, find_columns},
        selection::select,
        worker::set_threads,
    };

    #[pyfunction]
    fn version() -> &'static str {
        env!("CARGO_PKG_VERSION")
    }

    #[pyfunction]
    fn set_library(path: PathBuf) {
        samesay::Environment::set_library(path);
    }

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| samesay_cli::main(arguments))
    }
}
