//! What a built-in model is made from.

use anyhow::Result;
use samesay::{Corpus, Model, Setup, System, Trainer};
use samesay_corpus::LabelOptions;

/// Two texts, and whether they say the same.
pub type Row = (String, String, bool);

/// A system and the pairs that it learns from.
pub struct Recipe {
    /// The language and its resources.
    pub setup: Setup,
    /// What to train.
    pub system: System,
    /// Rows that share a text stay in one fold, so an edit is paired with its source or with another of its edits.
    pub rows: Vec<Row>,
}

impl Recipe {
    /// Trains the model, with the labels 1 and 0.
    pub fn train(self) -> Result<Model> {
        let rows = self.rows.into_iter().map(|(a, b, same)| (a, b, u8::from(same)));
        let corpus = Corpus::from_rows(rows, &LabelOptions::default())?;
        Ok(Trainer { system: self.system, setup: self.setup, ..Trainer::default() }.train(&corpus)?)
    }
}
