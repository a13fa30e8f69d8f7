//! Proposes the texts that are worth the model's time.

use std::ops::Range;

use rayon::prelude::*;

use super::Miner;
use super::index::{Lists, Searcher, keep_best};
use super::meaning::Meaning;
use super::spelling::Spelling;
use crate::Error;
use crate::tuned::sentence_vectors;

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

/// Texts as an index sees them.
pub(super) trait Space: Sync {
    const LEAST_SIMILARITY: f32;
    /// Each text's terms, and each term's indexed texts.
    fn index(&self) -> (&Lists, &Lists);
    fn weight(&self, term: u32) -> f32;
    fn norm(&self, text: usize) -> f32;
    /// Replaces each candidate's score by its full similarity to the query.
    fn rescore(&self, query: usize, candidates: &mut [(f32, u32)], scratch: &mut Vec<f32>);
}

impl Miner<'_> {
    /// For each of `texts`, its candidates among the others, best first.
    pub fn propose(&self, texts: &[&str]) -> Result<Vec<Vec<u32>>, Error> {
        self.propose_among(texts, &vec![0; texts.len()], texts.len(), 0..texts.len())
    }

    /// For each of the texts at `queries`, its candidates among those of the first `indexed` texts that share its scope.
    pub(super) fn propose_among(
        &self,
        texts: &[&str],
        scopes: &[u32],
        indexed: usize,
        queries: Range<usize>,
    ) -> Result<Vec<Vec<u32>>, Error> {
        let pipeline = &self.model.pipeline;
        match self.candidates {
            Candidates::Spelling => {
                self.nearest(&Spelling::new(texts, scopes, indexed, &pipeline.language), scopes, queries)
            }
            Candidates::Encoder => {
                let source = pipeline.model_source("embed").ok_or(Error::NoEncoder)?;
                self.nearest(&Meaning::new(sentence_vectors(&source, texts)?, scopes, indexed), scopes, queries)
            }
        }
    }

    fn nearest<S: Space>(&self, space: &S, scopes: &[u32], queries: Range<usize>) -> Result<Vec<Vec<u32>>, Error> {
        let ((terms, postings), progress) = (space.index(), self.model.progress());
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
