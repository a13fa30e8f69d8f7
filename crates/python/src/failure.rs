//! The library's errors as Python exceptions.

use std::io;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::{PyErr, create_exception};
use samesay_corpus as corpus;
use samesay_resources::{Advice, FrontEnd, OutputError};
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

create_exception!(samesay, Error, PyValueError, "The data, an option or a model cannot be used; the message says why.");

/// An error on its way to Python.
pub struct Failure(PyErr);

pub type Outcome<T> = Result<T, Failure>;

/// Reads options that the Python side wrote as JSON.
pub fn options<T: DeserializeOwned>(json: &str) -> Outcome<T> {
    let value: serde_json::Value = serde_json::from_str(json).map_err(|error| Failure::new(&error))?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let mut keys = error.path().iter().filter(|segment| matches!(segment, Segment::Map { .. }));
        let (keyword, message) =
            (keys.next_back().map(|key| format!("`{key}`: ")).unwrap_or_default(), error.inner().to_string());
        if message.starts_with("unknown field") {
            Failure(PyTypeError::new_err(message.replacen("field", "keyword", 1)))
        } else if message.starts_with("invalid type") {
            Failure(PyTypeError::new_err(keyword + &message))
        } else {
            Failure::new(&(keyword + &message))
        }
    })
}

impl Failure {
    pub fn new(message: &impl ToString) -> Self {
        Self(Error::new_err(message.to_string()))
    }

    /// The cause of `error`, and any advice in terms of keyword arguments.
    fn advised(error: &impl Advice) -> Self {
        Self::new(&error.worded(FrontEnd::Python))
    }

    /// What is wrong with one row of the user's data.
    pub fn row(position: usize, fault: &impl ToString) -> Self {
        Self::new(&format!("row {position} (counting from 0): {}", fault.to_string()))
    }

    /// An error about data in memory, whose rows Python counts from 0.
    pub fn in_memory(error: corpus::Error) -> Self {
        match error {
            corpus::Error::Row { row, fault, .. } => Self::row(row - 1, &fault.worded(FrontEnd::Python)),
            other => other.into(),
        }
    }

    /// The `OSError` that goes with `cause`.
    fn system(cause: &io::Error, message: &impl ToString) -> Self {
        Self(io::Error::new(cause.kind(), message.to_string()).into())
    }
}

impl From<corpus::Error> for Failure {
    fn from(error: corpus::Error) -> Self {
        match &error {
            corpus::Error::Io { cause, .. } if cause.raw_os_error().is_some() => Self::system(cause, &error),
            _ => Self::advised(&error),
        }
    }
}

impl From<samesay_engine::Error> for Failure {
    fn from(error: samesay_engine::Error) -> Self {
        match error {
            samesay_engine::Error::Corpus(error) => (*error).into(),
            samesay_engine::Error::Read { ref source, .. } => Self::system(source, &error),
            _ => Self::advised(&error),
        }
    }
}

impl From<samesay::Error> for Failure {
    fn from(error: samesay::Error) -> Self {
        match error {
            samesay::Error::Engine(error) => error.into(),
            samesay::Error::Row { position, ref fault } => {
                let advised = error.hint().map(|hint| hint.after(fault, FrontEnd::Python));
                Self::row(position, advised.as_ref().unwrap_or(fault))
            }
            samesay::Error::Mining(samesay_mining::Error::Line { line, fault }) => Self::row(line - 1, &fault),
            samesay::Error::UnknownModel { ref source, .. } => Self::system(source, &error),
            samesay::Error::Output(OutputError::Write { ref source, .. }) => Self::system(source, &error),
            _ => Self::advised(&error),
        }
    }
}

impl From<samesay_runner::Error> for Failure {
    fn from(error: samesay_runner::Error) -> Self {
        match &error {
            samesay_runner::Error::Read { source, .. } | samesay_runner::Error::Write { source, .. } => {
                Self::system(source, &error)
            }
            _ => Self::new(&error),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
