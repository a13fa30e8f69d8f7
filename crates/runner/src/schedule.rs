//! Scores every system under every seed, taking what it can from the cache.

use std::time::Instant;

use samesay_corpus::TextPair;
use samesay_engine::{FeatureTable, Layout, System, Training};
use samesay_resources::{Cache, sha256};
use serde_json::{Map, Value, json};

use crate::plan::Entry;
use crate::score::{Job, Scored};
use crate::trial::Trial;
use crate::{Error, Plan};

/// The seconds that each stage took, and the systems that took none.
#[derive(Default)]
pub(crate) struct Log {
    pub seconds: Map<String, Value>,
    pub cached: Vec<String>,
}

impl Log {
    pub fn time<T>(&mut self, stage: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        let before = self.seconds.get(stage).and_then(Value::as_f64).unwrap_or(0.0);
        self.seconds.insert(stage.into(), (before + start.elapsed().as_secs_f64()).into());
        result
    }
}

/// The scores of `entries` in each of `trials`. Each is stored as soon as it is finished.
pub(crate) fn score_all(
    plan: &Plan,
    trials: &[Trial<'_>],
    entries: &[Entry],
    log: &mut Log,
) -> Result<Vec<Vec<Scored>>, Error> {
    let environment = &plan.environment;
    let all = score_with(plan, trials, entries, log, &mut |pairs, layouts| {
        FeatureTable::compute(&plan.pipeline, pairs, layouts, environment)
    })?;
    if !log.cached.is_empty() {
        environment.progress.note(&format!("{} of {} systems came from the cache", log.cached.len(), entries.len()));
    }
    Ok(all)
}

/// What gives a table of these pairs that has the columns of these layouts.
type Features<'a> =
    dyn for<'p> FnMut(&'p [TextPair], &[&Layout]) -> Result<FeatureTable<'p>, samesay_engine::Error> + 'a;

/// Like [`score_all`], but takes its tables from `features`.
pub(crate) fn score_with(
    plan: &Plan,
    trials: &[Trial<'_>],
    entries: &[Entry],
    log: &mut Log,
    features: &mut Features<'_>,
) -> Result<Vec<Vec<Scored>>, Error> {
    let environment = &plan.environment;
    let mut all = Vec::new();
    // Seeds that have the same pairs share their features.
    for trials in trials.chunk_by(|a, b| std::ptr::eq(a.data, b.data)) {
        let pairs = trials[0].data.all_pairs();
        let mut table: Option<FeatureTable<'_>> = None;
        for trial in trials {
            let slots = slots(plan, trial, entries)?;
            let mut stored: Vec<_> = slots.iter().map(|slot| slot.as_ref().and_then(Slot::get)).collect();
            let mut missing = Vec::new();
            for (entry, stored) in entries.iter().zip(&mut stored) {
                if let Some(outside) = &entry.outside {
                    let name = &entry.system.name;
                    *stored = Some(log.time(&format!("system {name}"), || outside.score(name, trial, environment))?);
                } else if stored.is_none() {
                    missing.push(&entry.layout);
                } else if all.is_empty() {
                    log.cached.push(entry.system.name.clone());
                }
            }
            if missing.is_empty() {
                all.push(stored.into_iter().flatten().collect());
                continue;
            }

            if !table.as_ref().is_some_and(|table| table.has(&missing)) {
                table = Some(log.time("features", || features(&pairs, &missing))?);
            }
            let training = &Training::new(trial.data, table.as_ref().expect("computed above"), trial.grouping);
            let scores = entries.iter().zip(stored).zip(slots).map(|((entry, stored), slot)| match stored {
                Some(scored) => Ok(scored),
                None => score_and_store(&Job { trial, entry, training, environment }, slot, log),
            });
            all.push(scores.collect::<Result<_, _>>()?);
        }
    }
    Ok(all)
}

fn score_and_store(job: &Job<'_>, slot: Option<Slot<'_>>, log: &mut Log) -> Result<Scored, Error> {
    let name = &job.entry.system.name;
    let scored = log.time(&format!("system {name}"), || job.run());
    let scored = scored.map_err(|source| Error::System { name: name.clone(), source: source.into() })?;
    if let Some(slot) = slot
        && let Ok(bytes) = serde_json::to_vec(&scored)
    {
        slot.cache.put(&slot.key, &bytes);
    }
    Ok(scored)
}

/// Where the cache keeps the scores of one system in one trial.
struct Slot<'a> {
    cache: &'a Cache,
    key: String,
}

impl Slot<'_> {
    fn get(&self) -> Option<Scored> {
        serde_json::from_slice(&self.cache.get(&self.key)?).ok()
    }
}

/// Each fitted system's slot, if there is a cache.
fn slots<'a>(plan: &'a Plan, trial: &Trial<'_>, entries: &[Entry]) -> Result<Vec<Option<Slot<'a>>>, Error> {
    let Some(cache) = &plan.environment.cache else { return Ok(entries.iter().map(|_| None).collect()) };
    let trial = sha256(serde_json::to_vec(trial).expect("a trial is plain data"));
    let slot = |entry: &Entry| match entry.outside {
        Some(_) => Ok(None),
        None => Ok(Some(Slot { cache, key: key(plan, &trial, entry)? })),
    };
    entries.iter().map(slot).collect()
}

/// A trial's checksum with the resolved system: its options, its columns and what those are computed from.
fn key(plan: &Plan, trial: &str, entry: &Entry) -> Result<String, Error> {
    let Entry { system, layout, .. } = entry;
    // Renaming costs nothing, and the columns stand for the keys that chose them.
    let (name, features, only, without, sets) = Default::default();
    let options = System { name, features, only, without, sets, ..system.clone() };
    let columns: Vec<_> = layout.columns().map(|column| &column.name).collect();
    let imports: Vec<_> = layout.sets().map(|set| format!("import.{}", set.name)).collect();
    let files: Vec<_> = plan.joined_files.iter().filter(|(key, _)| imports.contains(key)).collect();
    Ok(json!([trial, options, columns, plan.pipeline.setup, files, entry.fingerprints(plan)?]).to_string())
}
