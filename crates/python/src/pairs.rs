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
    /// The rows of a file that could not be read, and so are blank, each with the reason.
    #[pyo3(get)]
    faults: Vec<(usize, String)>,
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
        Ok(Self { pairs: Arc::new(a.into_iter().zip(b).enumerate().map(pair).collect()), labels, faults: Vec::new() })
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
            let mut faults = Vec::new();
            let rows = reader.map(|record| match record {
                Err(corpus::Error::Row { row, fault, .. }) if skips => {
                    faults.push((row - 1, fault.to_string()));
                    Ok(Default::default())
                }
                record => record.map(|record| (record.pair, record.label.unwrap_or_default())),
            });
            let (pairs, labels) = rows.collect::<Result<_, _>>()?;
            Ok(Self { pairs: Arc::new(pairs), labels, faults })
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
        self.check(|_| true).map(|()| self.pairs.clone())
    }

    fn check(&self, is_used: impl Fn(usize) -> bool) -> Outcome<()> {
        let check = |(row, pair)| check_text(pair).map_err(|fault| Failure::row(row, &fault));
        self.pairs.iter().enumerate().filter(|&(row, _)| is_used(row)).try_for_each(check)
    }

    pub fn has_labels(&self) -> bool {
        self.labels.iter().any(|label| !label.is_empty())
    }

    pub fn labelled(&self) -> Outcome<Vec<(Pair, String)>> {
        // A file's unlabelled rows will be left out, whatever their texts.
        self.check(|row| self.labels.get(row).is_some_and(|label| !label.is_empty()))?;
        Ok(self.pairs.iter().cloned().zip(self.labels.iter().cloned()).collect())
    }
}

/// The positions in `header` of the two texts, and of the label if it is wanted.
#[pyfunction]
pub fn find_columns(header: Vec<String>, columns: &str, labelled: bool) -> Outcome<Vec<usize>> {
    Ok(corpus::find_columns(header, &options(columns)?, labelled)?)
}
