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

mod candidates;
mod found;
mod groups;
mod index;
mod list;
mod meaning;
mod pool;
mod request;
mod sample;
mod spelling;

use rayon::prelude::*;
use samesay_abstractions::is_phrase_moved;
use samesay_corpus::Pair;

use self::pool::Pool;
use crate::text::check_one;
use crate::{Error, Model};
pub use candidates::Candidates;
pub use found::{Found, Match};
pub use groups::Member;
pub use list::List;
pub use request::Request;
pub use sample::{Estimate, sample, threshold_for};

/// Candidates are verified this many at a time. A sentence is annotated once in each batch.
const BATCH: usize = 65_536;
/// Of long texts there are fewer in a batch.
const BATCH_BYTES: usize = 32 << 20;
/// How sure the model must be before a row goes for having a phrase at its other end.
const SURE: f64 = 0.98;

/// What the matches are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// To be read. A repeat is a text that is equal but for Unicode form and white space.
    #[default]
    Find,
    /// To delete rows whose every difference is known to be harmless. What only the model matches is set apart, as
    /// [`Found::rewordings`].
    RemoveRepeats,
    /// To delete those rows, and all that the model matches too.
    RemoveMatches,
}

/// How to mine.
#[derive(Clone, Copy)]
pub struct Miner<'a> {
    /// The verifier, which must have two classes.
    pub model: &'a Model,
    /// What the matches are for.
    pub goal: Goal,
    /// The least probability of a match.
    pub threshold: f64,
    /// The candidates for each text.
    pub neighbours: usize,
    /// Where they come from.
    pub candidates: Candidates,
    /// Against another list, the most matches to keep for each text.
    pub top: Option<usize>,
}

/// The rows whose every difference from an earlier row, or from one of `against`, is known to be harmless.
///
/// It needs no model, and so works in any language.
pub fn repeats(list: &List<'_>, against: Option<&List<'_>>) -> Result<Found, Error> {
    let pool = Pool::new(list, against, Goal::RemoveRepeats)?;
    Ok(Found { matches: pool.repeats(), within: pool.within(), ..Found::default() })
}

impl<'a> Miner<'a> {
    /// Eight candidates by spelling, at the model's own threshold.
    pub fn new(model: &'a Model) -> Self {
        let threshold = model.threshold().unwrap_or(0.5);
        Self { model, goal: Goal::Find, threshold, neighbours: 8, candidates: Candidates::default(), top: None }
    }

    /// For deleting data: a miner with the goal [`Goal::RemoveRepeats`].
    pub fn cautious(model: &'a Model) -> Self {
        Self { goal: Goal::RemoveRepeats, ..Self::new(model) }
    }

    /// The matches within `texts`, or between them and `against`. Blank texts match nothing.
    pub fn mine(&self, texts: &[&str], against: Option<&[&str]>) -> Result<Found, Error> {
        self.mine_rows(&List::of(texts), against.map(List::of).as_ref())
    }

    /// Like [`Miner::mine`], but for rows of several columns.
    pub fn mine_rows(&self, list: &List<'_>, against: Option<&List<'_>>) -> Result<Found, Error> {
        if self.model.labels().names().len() != 2 {
            return Err(Error::MiningNeedsTwoClasses);
        }
        let pool = Pool::new(list, against, self.goal)?;
        let texts: Vec<&str> = pool.texts.iter().map(AsRef::as_ref).collect();
        self.model.check_language_of(&texts[pool.queries()])?;
        let top = self.top.filter(|_| against.is_some());
        let neighbours = self.neighbours.max(top.unwrap_or(0));
        let lists = Self { neighbours, ..*self }.propose_among(&texts, &pool.scopes, pool.indexed(), pool.queries())?;

        let queries = || (pool.queries().start as u32..).zip(&lists);
        let pairs_of = |query: u32, list: &[u32]| -> Vec<_> {
            list.iter().filter_map(|&candidate| pool.pair(query, candidate)).collect()
        };
        let mut pairs: Vec<_> = queries().flat_map(|(query, list)| pairs_of(query, list)).collect();
        pairs.par_sort_unstable();
        pairs.dedup();
        let verified = pairs.len();
        let probabilities = self.verify(&pool, &pairs)?;
        let passed: Vec<_> = pairs.into_iter().zip(probabilities).filter(|&(_, p)| p >= self.threshold).collect();

        let has_passed = |pair: &[u32; 2]| passed.binary_search_by_key(pair, |(pair, _)| *pair).is_ok();
        let full_lists = queries().filter(|(_, list)| list.len() == neighbours);
        let saturated = full_lists.filter(|(query, list)| pairs_of(*query, list).iter().all(has_passed)).count();
        // At a threshold of 0 every candidate is wanted, so that says nothing.
        if saturated > 0 && top.is_none() && self.threshold > 0.0 && self.goal != Goal::RemoveRepeats {
            self.model.progress().note(&format!(
                "{saturated} lines matched all {neighbours} of their candidates; a larger --neighbours may find more"
            ));
        }

        let (matched, reworded): (Vec<_>, Vec<_>) = passed.iter().partition(|&&(pair, probability)| {
            self.goal != Goal::RemoveRepeats
                || (probability >= SURE && pool.differences(pair).all(|[a, b]| is_phrase_moved(a, b)))
        });
        let mut matches = [pool.repeats(), pool.matches(&matched)].concat();
        found::sort(&mut matches);
        if let Some(top) = top {
            found::keep_top(&mut matches, top);
        }
        let (reworded, threshold) = (pool.matches(&reworded), Some(self.threshold));
        Ok(Found { matches, reworded, threshold, verified, saturated, within: pool.within() })
    }

    /// For each pair of entries, the least probability among the columns in which they differ.
    fn verify(&self, pool: &Pool<'_>, pairs: &[[u32; 2]]) -> Result<Vec<f64>, Error> {
        self.model.progress().start("verifying", Some(pairs.len() as u64));
        let mut probabilities = vec![1.0_f64; pairs.len()];
        let mean_bytes = pool.texts.iter().map(|text| text.len()).sum::<usize>().div_ceil(pool.texts.len().max(1));
        let batch = (BATCH_BYTES / (2 * mean_bytes).max(1)).clamp(1, BATCH);
        for (pairs, probabilities) in pairs.chunks(batch).zip(probabilities.chunks_mut(batch)) {
            let (mut cells, mut owners) = (Vec::new(), Vec::new());
            for (at, &pair) in pairs.iter().enumerate() {
                for [a, b] in pool.differences(pair) {
                    if check_one(a, "first").and(check_one(b, "second")).is_ok() {
                        cells.push(Pair { a: a.into(), b: b.into(), ..Pair::default() });
                        owners.push(at);
                    } else {
                        probabilities[at] = 0.0;
                    }
                }
            }
            for (prediction, at) in self.model.predict_batch(&cells)?.iter().zip(owners) {
                probabilities[at] = probabilities[at].min(prediction.probability());
            }
        }
        self.model.progress().finish();
        Ok(probabilities)
    }
}
