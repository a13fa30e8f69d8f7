//! Finds the paraphrases in a pile of texts: an index proposes candidates, and a model verifies them.
//!
//! ```
//! use samesay::Model;
//! use samesay::mining::Miner;
//!
//! let texts = ["The shop opens at noon.", "It rained all week.", "At noon the shop opens."];
//! let model = Model::miner("en", Default::default())?;
//! let found = Miner::new(&model).mine(&texts, None)?;
//! assert_eq!((found.matches[0].a, found.matches[0].b), (0, 2));
//! # Ok::<(), samesay::Error>(())
//! ```

mod found;
mod groups;
mod index;
mod meaning;
mod pool;
mod sample;
mod spelling;

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use samesay_corpus::Pair;

use self::index::{Lists, Searcher, keep_best};
use self::meaning::Meaning;
use self::pool::{Pool, key};
use self::spelling::Spelling;
use crate::tuned::sentence_vectors;
use crate::{Error, Model};
pub use found::{Found, Match};
pub use groups::Member;
pub use sample::{Estimate, sample, threshold_for};

/// The index's first guesses that are compared in full, for each neighbour that is wanted.
const RESCORED: usize = 5;
/// Candidates are verified this many at a time. A sentence is annotated once in each batch.
const BATCH: usize = 65_536;
/// Of long texts there are fewer in a batch.
const BATCH_BYTES: usize = 32 << 20;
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

/// How to mine.
#[derive(Clone, Copy)]
pub struct Miner<'a> {
    /// The verifier, which must have two classes.
    pub model: &'a Model,
    /// The least probability of a match.
    pub threshold: f64,
    /// The candidates for each text.
    pub neighbours: usize,
    /// Where they come from.
    pub candidates: Candidates,
    /// Against another list, the most matches to keep for each text.
    pub top: Option<usize>,
}

/// Texts as an index sees them.
trait Space: Sync {
    const LEAST_SIMILARITY: f32;
    /// Each text's terms, and each term's indexed texts.
    fn index(&self) -> (&Lists, &Lists);
    fn weight(&self, term: u32) -> f32;
    fn norm(&self, text: usize) -> f32;
    /// Replaces each candidate's score by its full similarity to the query.
    fn rescore(&self, query: usize, candidates: &mut [(f32, u32)], scratch: &mut Vec<f32>);
}

impl<'a> Miner<'a> {
    /// Eight candidates by spelling, at the model's own threshold.
    pub fn new(model: &'a Model) -> Self {
        let threshold = model.threshold().unwrap_or(0.5);
        Self { model, threshold, neighbours: 8, candidates: Candidates::default(), top: None }
    }

    /// For deleting data: no match has a probability under 0.98.
    pub fn cautious(model: &'a Model) -> Self {
        let usual = Self::new(model);
        Self { threshold: usual.threshold.max(0.98), ..usual }
    }

    /// The matches within `texts`, or between them and `against`. Blank texts match nothing.
    pub fn mine(&self, texts: &[&str], against: Option<&[&str]>) -> Result<Found, Error> {
        if self.model.labels().names().len() != 2 {
            return Err(Error::MiningNeedsTwoClasses);
        }
        let (own, other) = (Pool::new(texts)?, against.map(Pool::new).transpose()?);
        self.model.check_language_of(&own.texts)?;
        let mut found = match &other {
            None => self.within(&own)?,
            Some(other) => {
                Self { neighbours: self.neighbours.max(self.top.unwrap_or(0)), ..*self }.between(&own, other)?
            }
        };
        found
            .matches
            .par_sort_unstable_by(|x, y| y.probability.total_cmp(&x.probability).then((x.a, x.b).cmp(&(y.a, y.b))));
        match self.top.filter(|_| other.is_some()) {
            Some(top) => found.keep_top(top),
            // At a threshold of 0 every candidate is wanted, so that says nothing.
            None if found.saturated > 0 && self.threshold > 0.0 => self.model.progress().note(&format!(
                "{} lines matched all {} of their candidates; a larger --neighbours may find more",
                found.saturated, self.neighbours
            )),
            None => {}
        }
        Ok(found)
    }

    /// For each of the texts at `queries`, its candidates among the first `indexed` texts, best first.
    pub fn propose(&self, texts: &[&str], indexed: usize, queries: Range<usize>) -> Result<Vec<Vec<u32>>, Error> {
        let pipeline = &self.model.pipeline;
        match self.candidates {
            Candidates::Spelling => self.nearest(&Spelling::new(texts, indexed, &pipeline.language), indexed, queries),
            Candidates::Encoder => {
                let source = pipeline.model_source("embed").ok_or(Error::NoEncoder)?;
                self.nearest(&Meaning::new(sentence_vectors(&source, texts)?, indexed), indexed, queries)
            }
        }
    }

    fn within(&self, pool: &Pool<'_>) -> Result<Found, Error> {
        let lists = self.propose(&pool.texts, pool.texts.len(), 0..pool.texts.len())?;
        let ordered = |(one, list): (u32, &'_ Vec<u32>)| {
            list.iter().map(|&other| [one.min(other), one.max(other)]).collect::<Vec<_>>()
        };
        let mut pairs: Vec<_> = (0..).zip(&lists).flat_map(ordered).collect();
        pairs.par_sort_unstable();
        pairs.dedup();
        let probabilities = self.verify(&pool.texts, &pairs)?;
        let passes = |pair: &[u32; 2]| pairs.binary_search(pair).is_ok_and(|at| probabilities[at] >= self.threshold);
        let is_saturated =
            |&(one, list): &(u32, &Vec<u32>)| list.len() == self.neighbours && ordered((one, list)).iter().all(passes);

        let passed = pairs.iter().zip(&probabilities).filter(|&(_, &probability)| probability >= self.threshold);
        let first = |text: u32| pool.firsts[text as usize];
        let mut matches: Vec<_> = passed
            .map(|(&[a, b], &probability)| Match { a: first(a), b: first(b), probability, is_repeat: false })
            .collect();
        let occurrences = pool.at.iter().enumerate().filter_map(|(b, text)| Some((pool.firsts[(*text)?], b)));
        matches.extend(occurrences.filter(|(a, b)| a != b).map(|(a, b)| Match {
            a,
            b,
            probability: 1.0,
            is_repeat: true,
        }));
        let saturated = (0..).zip(&lists).filter(is_saturated).count();
        Ok(Found { matches, verified: pairs.len(), saturated, within: Some(pool.at.len()) })
    }

    fn between(&self, own: &Pool<'_>, other: &Pool<'_>) -> Result<Found, Error> {
        let (texts, indexed) = ([&other.texts[..], &own.texts].concat(), other.texts.len());
        let wanted: HashMap<_, _> = own.texts.iter().map(|text| key(text)).zip(0_usize..).collect();
        let mut repeats = vec![None; own.texts.len()];
        for (known, text) in other.texts.iter().enumerate() {
            wanted.get(&key(text)).inspect(|&&query| repeats[query] = Some(known));
        }
        let mut lists = self.propose(&texts, indexed, indexed..texts.len())?;
        let full: Vec<_> = lists.iter().map(|list| list.len() == self.neighbours).collect();
        lists.iter_mut().zip(&repeats).for_each(|(list, &repeat)| list.retain(|&known| Some(known as usize) != repeat));
        let pairs: Vec<_> = (indexed as u32..)
            .zip(&lists)
            .flat_map(|(query, list)| list.iter().map(move |&known| [query, known]))
            .collect();

        let mut probabilities = self.verify(&texts, &pairs)?.into_iter();
        let mut passed = |list: &Vec<u32>| -> Vec<_> {
            list.iter().copied().zip(&mut probabilities).filter(|&(_, p)| p >= self.threshold).collect()
        };
        let passed: Vec<_> = lists.iter().map(&mut passed).collect();
        let mut matches = Vec::new();
        for (a, query) in own.at.iter().enumerate().filter_map(|(a, query)| Some((a, (*query)?))) {
            matches.extend(repeats[query].map(|known| Match {
                a,
                b: other.firsts[known],
                probability: 1.0,
                is_repeat: true,
            }));
            let matched = |&(known, probability): &(u32, f64)| Match {
                a,
                b: other.firsts[known as usize],
                probability,
                is_repeat: false,
            };
            matches.extend(passed[query].iter().map(matched));
        }
        let saturated =
            (0..lists.len()).filter(|&query| full[query] && passed[query].len() == lists[query].len()).count();
        Ok(Found { matches, verified: pairs.len(), saturated, within: None })
    }

    fn nearest<S: Space>(&self, space: &S, indexed: usize, queries: Range<usize>) -> Result<Vec<Vec<u32>>, Error> {
        let ((terms, postings), progress) = (space.index(), self.model.progress());
        let neighbours = |(searcher, scratch): &mut (Searcher<'_>, Vec<f32>), query: usize| {
            let mut met = searcher.search(terms.get(query), query, |term| space.weight(term));
            met.retain(|&(_, text)| text as usize != query);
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
            let scratch = || (Searcher::new(postings, indexed), Vec::new());
            lists.par_extend(chunk.clone().into_par_iter().with_min_len(512).map_init(scratch, neighbours));
            progress.advance(chunk.len() as u64);
        }
        progress.finish();
        Ok(lists)
    }

    fn verify(&self, texts: &[&str], pairs: &[[u32; 2]]) -> Result<Vec<f64>, Error> {
        self.model.progress().start("verifying", Some(pairs.len() as u64));
        let pair =
            |&[a, b]: &[u32; 2]| Pair { a: texts[a as usize].into(), b: texts[b as usize].into(), ..Pair::default() };
        let mut probabilities = Vec::with_capacity(pairs.len());
        let mean_bytes = texts.iter().map(|text| text.len()).sum::<usize>().div_ceil(texts.len().max(1));
        for batch in pairs.chunks((BATCH_BYTES / (2 * mean_bytes).max(1)).clamp(1, BATCH)) {
            let predictions = self.model.predict_batch(&batch.iter().map(pair).collect::<Vec<_>>())?;
            probabilities.extend(predictions.iter().map(|prediction| prediction.probability()));
        }
        self.model.progress().finish();
        Ok(probabilities)
    }
}
