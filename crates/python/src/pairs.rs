//! Pairs on the Rust side, copied once from Python or read from a file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use samesay::judging::{OnError, Rows};
use samesay::{Setup, TextPair};
use samesay_corpus::{self as corpus, PairReader, ReadOptions, is_missing};
use samesay_engine::texts_of;
use samesay_resources::{FrontEnd, Silent};

use crate::failure::{Failure, Outcome, options};
use crate::worker;

#[pyclass(frozen, module = "samesay._native")]
pub struct Pairs {
    pub rows: Arc<Rows>,
    labels: Vec<String>,
}

#[pymethods]
impl Pairs {
    #[new]
    fn new(
        a: Vec<String>,
        b: Vec<String>,
        labels: Vec<String>,
        groups: Vec<String>,
        unreadable: BTreeMap<usize, String>,
    ) -> Outcome<Self> {
        if let Some(row) = labels.iter().position(|label| is_missing(label.trim())) {
            return Err(Failure::row(row, &format!("the label is missing: it is `{}`", labels[row])));
        }
        let mut groups = groups.into_iter();
        let pair = |(row, (a, b)): (usize, _)| TextPair { id: row.to_string(), a, b, group: groups.next() };
        let pairs = a.into_iter().zip(b).enumerate().map(pair).collect();
        Ok(Self { rows: Arc::new(Rows { pairs, unreadable }), labels })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        columns: &str,
        encoding: Option<String>,
        labelled: bool,
        skips: bool,
    ) -> PyResult<Self> {
        let read = ReadOptions { columns: options(columns)?, encoding, keep: Vec::new() };
        worker::run(py, move || {
            let mut reader = PairReader::open(&path, &read)?;
            labelled.then(|| reader.require_label()).transpose()?;
            reader.notes().iter().for_each(|note| worker::note(note));
            let (mut rows, mut labels) = (Rows::default(), Vec::new());
            let on_error = if skips { OnError::Skip } else { OnError::Stop };
            for record in reader {
                let (label, _) = rows.push(record, on_error, FrontEnd::Python)?;
                labels.push(label.unwrap_or_default());
            }
            Ok(Self { rows: Arc::new(rows), labels })
        })
    }

    /// The code of the language that they seem to be in.
    fn language(&self) -> String {
        Setup::default().or_language_of(&texts_of(&self.rows.pairs), &Silent).language
    }

    fn built_in_language(&self) -> Outcome<&'static str> {
        Ok(samesay::Model::built_in_language(&texts_of(&self.rows.pairs))?)
    }
}

impl Pairs {
    /// The pairs, if every one of them can be judged.
    pub fn checked(&self) -> Outcome<Arc<Rows>> {
        self.check(|_| true).map(|()| self.rows.clone())
    }

    fn check(&self, is_used: impl Fn(usize) -> bool) -> Outcome<()> {
        let check = |row| self.rows.fault(row).map_or(Ok(()), |fault| Err(Failure::row(row, &fault)));
        (0..self.rows.pairs.len()).filter(|&row| is_used(row)).try_for_each(check)
    }

    pub fn has_labels(&self) -> bool {
        self.labels.iter().any(|label| !label.is_empty())
    }

    pub fn labelled(&self) -> Outcome<Vec<(TextPair, String)>> {
        // A file's unlabelled rows will be left out, whatever their texts.
        self.check(|row| self.labels.get(row).is_some_and(|label| !label.is_empty()))?;
        Ok(self.rows.pairs.iter().cloned().zip(self.labels.iter().cloned()).collect())
    }
}

/// The positions in `header` of the two texts, and of the label if it is wanted.
#[pyfunction]
pub fn find_columns(header: Vec<String>, columns: &str, labelled: bool) -> Outcome<Vec<usize>> {
    Ok(corpus::find_columns(header, &options(columns)?, labelled)?)
}
