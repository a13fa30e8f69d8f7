//! Scores every system after each training set, on features that are computed once.

use std::collections::HashMap;
use std::sync::Arc;

use samesay_corpus::{Corpus, TextPair};
use samesay_engine::{FeatureTable, Layout};
use samesay_learn::Grouping;

use super::parts::{grouping, trained_on};
use crate::config::{TrainingSet, Transfer};
use crate::outside::Outside;
use crate::plan::Entry;
use crate::schedule::{Log, score_with};
use crate::score::Scored;
use crate::trial::Trial;
use crate::{Error, Plan};

/// A system after one training set.
pub(crate) struct Contender<'a> {
    pub entry: &'a Entry,
    /// What it was trained on, unless it is scored as it is.
    pub set: Option<&'a TrainingSet>,
    /// Under each seed, its answers for the pairs of all the test sets.
    pub by_seed: Vec<Scored>,
}

/// Each system after each training set.
pub(crate) fn score_all<'a>(
    plan: &'a Plan,
    transfer: &'a Transfer,
    log: &mut Log,
) -> Result<Vec<Contender<'a>>, Error> {
    let mut contenders = Vec::new();
    for entry in &plan.entries {
        if let Some(outside) = &entry.outside {
            let by_seed = log.time(&format!("system {}", entry.system.name), || as_it_is(plan, entry, outside))?;
            contenders.push(Contender { entry, set: None, by_seed });
        } else {
            contenders.extend(transfer.train.iter().map(|set| Contender {
                entry,
                set: Some(set),
                by_seed: Vec::new(),
            }));
        }
    }
    // Seeds that have the same pairs share their features.
    for seeds in plan.trials.chunk_by(|a, b| std::ptr::eq(&*a.1, &*b.1)) {
        let data = &*seeds[0].1;
        let pairs = data.all_pairs();
        let mut features = SharedFeatures::new(plan, &pairs);
        for &(seed, _) in seeds {
            for set in &transfer.train {
                let scores = score_after(set, (data, seed), &mut features, log)?;
                for (contender, scored) in contenders.iter_mut().filter(|own| own.set == Some(set)).zip(scores) {
                    contender.by_seed.push(scored);
                }
            }
        }
    }
    if !log.cached.is_empty() {
        let fits = contenders.iter().filter(|contender| contender.set.is_some()).count() * plan.trials.len();
        plan.environment.progress.note(&format!("{} of {fits} fits came from the cache", log.cached.len()));
    }
    Ok(contenders)
}

fn as_it_is(plan: &Plan, entry: &Entry, outside: &Outside) -> Result<Vec<Scored>, Error> {
    let score = |(seed, data): &(u64, Arc<Corpus>)| {
        let trial = Trial::without_folds(plan, data, *seed, Grouping::default());
        outside.score(&entry.system.name, &trial, &plan.environment)
    };
    plan.trials.iter().map(score).collect()
}

/// Fits each system that is fitted to `set`, which is cut from `all`.
fn score_after(
    set: &TrainingSet,
    (all, seed): (&Corpus, u64),
    features: &mut SharedFeatures<'_>,
    log: &mut Log,
) -> Result<Vec<Scored>, Error> {
    let (plan, data, cached_before) = (features.plan, trained_on(all, set), log.cached.len());
    let trial = Trial::without_folds(plan, &data, seed, grouping(&plan.config, set));
    let fitted: Vec<_> = plan.entries.iter().filter(|entry| entry.outside.is_none()).cloned().collect();
    let scores = score_with(plan, &[trial], &fitted, log, &mut |pairs, layouts| features.of(pairs, layouts));
    for system in &mut log.cached[cached_before..] {
        *system = format!("{system} on {}, seed {seed}", set.name());
    }
    match scores {
        Ok(mut scores) => Ok(scores.remove(0)),
        Err(error @ Error::System { .. }) if !plan.environment.progress.interrupted() => {
            Err(Error::TrainingSet { name: set.name(), source: error.into() })
        }
        Err(error) => Err(error),
    }
}

/// The features of all the corpora, computed when they are first asked for.
struct SharedFeatures<'a> {
    plan: &'a Plan,
    pairs: &'a [TextPair],
    row_of_id: HashMap<&'a str, usize>,
    table: Option<FeatureTable<'a>>,
}

impl<'a> SharedFeatures<'a> {
    fn new(plan: &'a Plan, pairs: &'a [TextPair]) -> Self {
        Self { plan, pairs, row_of_id: pairs.iter().map(|pair| &*pair.id).zip(0..).collect(), table: None }
    }

    /// A table of some of the pairs.
    fn of<'p>(
        &mut self,
        pairs: &'p [TextPair],
        layouts: &[&Layout],
    ) -> Result<FeatureTable<'p>, samesay_engine::Error> {
        let table = match self.table.take().filter(|table| table.has(layouts)) {
            Some(table) => table,
            None => FeatureTable::compute(&self.plan.pipeline, self.pairs, layouts, &self.plan.environment)?,
        };
        let rows: Vec<_> = pairs.iter().map(|pair| self.row_of_id[&*pair.id]).collect();
        Ok(self.table.insert(table).select(&rows, pairs))
    }
}
