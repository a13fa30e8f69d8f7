//! Pairs on the Rust side, copied once from Python or read from a file.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use samesay::corpus::{self, Pair, PairReader, ReadOptions, is_missing};
use samesay::{Setup, check_text, texts_of};
use samesay_resources::Silent;

use crate::failure::{Failure, Outcome, options};
use crate::worker;

#[pyclass(frozen, module = "samesay._native")]
pub struct Pairs {
    pub pairs: Arc<Vec<Pair>>,
    labels: Vec<String>,
}

#[pymethods]
impl Pairs {
    #[new]
    fn new(a: Vec<String>, b: Vec<String>, labels: Vec<String>, groups: Vec<String>) -> Outcome<Self> {
        if let Some(row) = labels.iter().position(|label| is_missing(label.trim())) {
            return Err(Failure::row(row, &format!("the label is missing: it is `{}`", labels[row])));
        }
        let mut groups = groups.into_iter();
        let pair = |(row, (a, b)): (usize, _)| Pair { id: row.to_string(), a, b, group: groups.next() };
        Ok(Self { pairs: Arc::new(a.into_iter().zip(b).enumerate().map(pair).collect()), labels })
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf, columns: &str, encoding: Option<String>, labelled: bool) -> PyResult<Self> {
        let read = ReadOptions { columns: options(columns)?, encoding, keep: Vec::new() };
        worker::run(py, move || {
            let reader = PairReader::open(&path, &read)?;
            labelled.then(|| reader.require_label()).transpose()?;
            reader.notes().iter().for_each(|note| worker::note(note));
            let rows = reader.map(|record| record.map(|record| (record.pair, record.label.unwrap_or_default())));
            let (pairs, labels) = rows.collect::<Result<_, _>>()?;
            Ok(Self { pairs: Arc::new(pairs), labels })
        })
    }

    /// The code of the language that they seem to be in.
    fn language(&self) -> String {
        Setup::default().or_language_of(&texts_of(&self.pairs), &Silent).language
    }

    fn built_in_language(&self) -> Outcome<&'static str> {
        Ok(samesay::Model::built_in_language(&texts_of(&self.pairs))?)
    }
}

impl Pairs {
    /// The pairs, if every one of them can be judged.
    pub fn checked(&self) -> Outcome<Arc<Vec<Pair>>> {
        let check = |(row, pair)| check_text(pair).map_err(|fault| Failure::row(row, &fault));
        self.pairs.iter().enumerate().try_for_each(check).map(|()| self.pairs.clone())
    }

    pub fn has_labels(&self) -> bool {
        self.labels.iter().any(|label| !label.is_empty())
    }

    pub fn labelled(&self) -> Outcome<Vec<(Pair, String)>> {
        Ok(self.checked()?.iter().cloned().zip(self.labels.iter().cloned()).collect())
    }
}

/// The positions in `header` of the two texts, and of the label if it is wanted.
#[pyfunction]
pub fn find_columns(header: Vec<String>, columns: &str, labelled: bool) -> Outcome<Vec<usize>> {
    Ok(corpus::find_columns(header, &options(columns)?, labelled)?)
}
