//! Notices word vectors that do not fit the text, which would make every pair look alike.

use std::sync::atomic::{AtomicUsize, Ordering};

use samesay_abstractions::Embedding;

use crate::{Error, Pipeline};

/// Vectors for the text's language have most of its words. Others have only some names and loanwords.
const LEAST_SHARE: f64 = 0.05;

/// How many of the content words of some pairs have a vector.
#[derive(Default)]
pub(crate) struct Coverage {
    words: AtomicUsize,
    found: AtomicUsize,
}

impl Coverage {
    /// Counts the words of one pair.
    pub fn add(&self, embedding: &Embedding) {
        self.words.fetch_add(embedding.words_sought, Ordering::Relaxed);
        self.found.fetch_add(embedding.words_found, Ordering::Relaxed);
    }

    /// Refuses the vectors of `pipeline` if they had almost none of the words.
    pub fn check(&self, pipeline: &Pipeline) -> Result<(), Error> {
        let (words, found) = (self.words.load(Ordering::Relaxed), self.found.load(Ordering::Relaxed));
        if found as f64 >= LEAST_SHARE * words as f64 {
            return Ok(());
        }
        let language = &pipeline.language;
        let vectors = language.vectors.clone().unwrap_or_default();
        Err(Error::UnfitVectors { vectors, language: language.name.clone(), words, found })
    }
}
