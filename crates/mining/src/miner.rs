//! Proposes candidates, has them verified, and sorts out what matches.

use std::sync::Arc;

use rayon::prelude::*;
use samesay_abstractions::{check_texts, is_phrase_moved};
use samesay_resources::{Hint, Progress, Setting, Silent};

use crate::candidates::Search;
use crate::pool::Pool;
use crate::{Candidates, Error, Found, Goal, List, Verifier, found};

/// Candidates are verified this many at a time. A sentence is annotated once in each batch.
const BATCH: usize = 65_536;
/// Of long texts there are fewer in a batch.
const BATCH_BYTES: usize = 32 << 20;
/// How sure the model must be before a row goes for having a phrase at its other end.
const SURE: f64 = 0.98;

/// How to mine.
pub struct Miner<'a, V> {
    /// What judges the candidates.
    pub model: &'a V,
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
    /// Hears of the work, and can interrupt it.
    pub progress: Arc<dyn Progress>,
}

/// The rows whose every difference from an earlier row, or from one of `against`, is known to be harmless.
///
/// It needs no model, and so works in any language.
pub fn repeats(list: &List<'_>, against: Option<&List<'_>>) -> Result<Found, Error> {
    let pool = Pool::new(list, against, Goal::RemoveRepeats)?;
    Ok(Found { matches: pool.repeats(), within: pool.within(), ..Found::default() })
}

impl<'a, V: Verifier> Miner<'a, V> {
    /// Eight candidates by spelling, at the model's own threshold.
    pub fn new(model: &'a V) -> Self {
        let (threshold, candidates, progress) = (model.match_threshold(), Candidates::default(), Arc::new(Silent));
        Self { model, goal: Goal::Find, threshold, neighbours: 8, candidates, top: None, progress }
    }

    /// For deleting data: a miner with the goal [`Goal::RemoveRepeats`].
    pub fn cautious(model: &'a V) -> Self {
        Self { goal: Goal::RemoveRepeats, ..Self::new(model) }
    }

    /// For each of `texts`, its candidates among the others, best first.
    pub fn propose(&self, texts: &[&str]) -> Result<Vec<Vec<u32>>, V::Error> {
        let (scopes, indexed, progress) = (&vec![0; texts.len()], texts.len(), &self.progress);
        let search = Search { scopes, indexed, queries: 0..indexed, neighbours: self.neighbours, progress };
        search.run(texts, self.candidates, self.model)
    }

    /// The matches within `texts`, or between them and `against`. Blank texts match nothing.
    pub fn mine(&self, texts: &[&str], against: Option<&[&str]>) -> Result<Found, V::Error> {
        self.mine_rows(&List::of(texts), against.map(List::of).as_ref())
    }

    /// Like [`Miner::mine`], but for rows of several columns.
    pub fn mine_rows(&self, list: &List<'_>, against: Option<&List<'_>>) -> Result<Found, V::Error> {
        let pool = Pool::new(list, against, self.goal)?;
        let texts: Vec<&str> = pool.texts.iter().map(AsRef::as_ref).collect();
        self.model.check_list(&texts[pool.queries()])?;
        let top = self.top.filter(|_| against.is_some());
        let neighbours = self.neighbours.max(top.unwrap_or(0));
        let (scopes, indexed, progress) = (&pool.scopes, pool.indexed(), &self.progress);
        let search = Search { scopes, indexed, queries: pool.queries(), neighbours, progress };
        let lists = search.run(&texts, self.candidates, self.model)?;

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
            let hint = Hint::new("a larger {} may find more", &[Setting::Neighbours]);
            self.progress.advise(&format!("{saturated} lines matched all {neighbours} of their candidates"), &hint);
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
    fn verify(&self, pool: &Pool<'_>, pairs: &[[u32; 2]]) -> Result<Vec<f64>, V::Error> {
        self.progress.start("verifying", Some(pairs.len() as u64));
        let mut probabilities = vec![1.0_f64; pairs.len()];
        let mean_bytes = pool.texts.iter().map(|text| text.len()).sum::<usize>().div_ceil(pool.texts.len().max(1));
        let batch = (BATCH_BYTES / (2 * mean_bytes).max(1)).clamp(1, BATCH);
        for (pairs, probabilities) in pairs.chunks(batch).zip(probabilities.chunks_mut(batch)) {
            let (mut cells, mut owners) = (Vec::new(), Vec::new());
            for (at, &pair) in pairs.iter().enumerate() {
                for [a, b] in pool.differences(pair) {
                    if check_texts(a, b).is_ok() {
                        cells.push([a, b]);
                        owners.push(at);
                    } else {
                        probabilities[at] = 0.0;
                    }
                }
            }
            for (probability, at) in self.model.verify(&cells, &*self.progress)?.into_iter().zip(owners) {
                probabilities[at] = probabilities[at].min(probability);
            }
        }
        self.progress.finish();
        Ok(probabilities)
    }
}
