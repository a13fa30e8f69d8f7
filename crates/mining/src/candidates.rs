//! Proposes the texts that are worth the model's time.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use samesay_resources::Progress;

use crate::index::{Searcher, Space, keep_best};
use crate::meaning::Meaning;
use crate::spelling::Spelling;
use crate::{Error, Verifier};

/// The index's first guesses that are compared in full, for each neighbour that is wanted.
const RESCORED: usize = 5;
/// Queries between two looks for an interrupt.
const QUERIES: usize = 32_768;

/// What makes a text a candidate for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Candidates {
    /// Shared words and runs of letters. It needs no download.
    #[default]
    Spelling,
    /// Close vectors from the language's sentence encoder.
    Encoder,
}

/// One search for neighbours.
pub(crate) struct Search<'a> {
    /// Only texts of one scope can be neighbours.
    pub scopes: &'a [u32],
    /// How many of the texts, from the first, can be candidates.
    pub indexed: usize,
    /// The texts whose neighbours are wanted.
    pub queries: Range<usize>,
    pub neighbours: usize,
    pub progress: &'a Arc<dyn Progress>,
}

impl Search<'_> {
    /// For each query, its candidates, best first.
    pub fn run<V: Verifier>(&self, texts: &[&str], by: Candidates, verifier: &V) -> Result<Vec<Vec<u32>>, V::Error> {
        Ok(match by {
            Candidates::Spelling => {
                self.nearest(&Spelling::new(texts, self.scopes, self.indexed, verifier.spelling()))?
            }
            Candidates::Encoder => self.nearest(&Meaning::new(
                verifier.sentence_vectors(texts, self.progress)?,
                self.scopes,
                self.indexed,
            ))?,
        })
    }

    fn nearest<S: Space>(&self, space: &S) -> Result<Vec<Vec<u32>>, Error> {
        let (Self { scopes, queries, progress, .. }, (terms, postings)) = (self, space.index());
        let neighbours = |(searcher, scratch): &mut (Searcher<'_>, Vec<f32>), query: usize| {
            let mut met = searcher.search(terms.get(query), query, |term| space.weight(term));
            met.retain(|&(_, text)| text as usize != query && scopes[text as usize] == scopes[query]);
            met.iter_mut().for_each(|(score, text)| *score /= space.norm(*text as usize));
            keep_best(&mut met, self.neighbours.saturating_mul(RESCORED));
            space.rescore(query, &mut met, scratch);
            keep_best(&mut met, self.neighbours);
            met.iter().filter(|&&(similarity, _)| similarity >= S::LEAST_SIMILARITY).map(|&(_, text)| text).collect()
        };
        progress.start("candidates", Some(queries.len() as u64));
        let mut lists = Vec::with_capacity(queries.len());
        for start in queries.clone().step_by(QUERIES) {
            if progress.interrupted() {
                return Err(Error::Interrupted);
            }
            let chunk = start..queries.end.min(start + QUERIES);
            let scratch = || (Searcher::new(postings, scopes.len()), Vec::new());
            lists.par_extend(chunk.clone().into_par_iter().with_min_len(512).map_init(scratch, neighbours));
            progress.advance(chunk.len() as u64);
        }
        progress.finish();
        Ok(lists)
    }
}
