//! The pairs of an experiment, from all its files, in one list.

mod audit;
mod by_id;
mod load;

use std::ops::Range;

use samesay_corpus::{Labels, TextPair};

pub(crate) use audit::Audit;
pub(crate) use by_id::{imported_set, tags_by_row};

/// What a pair's file says of it, besides its texts and class.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    /// Its id in its file, else its row there.
    pub source_id: String,
    /// Its graded label, where a cut-off made the classes.
    pub grade: Option<f64>,
    pub fold: Option<String>,
    pub tags: Option<String>,
}

/// The training pairs, then the dev pairs, then the test pairs. Every id is distinct.
#[derive(Debug, PartialEq)]
pub(crate) struct Pairs {
    pub labels: Labels,
    pub pairs: Vec<TextPair>,
    pub classes: Vec<usize>,
    pub details: Vec<Details>,
    pub train: Range<usize>,
    pub dev: Range<usize>,
    pub test: Range<usize>,
    pub language: Option<String>,
    /// Each file's name and SHA-256.
    pub checksums: Vec<(String, String)>,
    pub notes: Vec<String>,
}

impl Pairs {
    pub fn has_test_set(&self) -> bool {
        !self.test.is_empty()
    }

    /// The pairs that results are reported on: the test set or, without one, the training pairs out of fold.
    pub fn scored(&self) -> Range<usize> {
        if self.has_test_set() { self.test.clone() } else { self.train.clone() }
    }

    /// The true classes of [`Pairs::scored`].
    pub fn truth(&self) -> &[usize] {
        &self.classes[self.scored()]
    }

    pub fn label(&self, row: usize) -> &str {
        &self.labels.names()[self.classes[row]]
    }

    /// The parts that have pairs.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> {
        let parts = [("train", &self.train), ("dev", &self.dev), ("test", &self.test)];
        parts.into_iter().filter(|(_, rows)| !rows.is_empty()).map(|(name, rows)| (name, rows.clone()))
    }
}
