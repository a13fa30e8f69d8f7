//! Scores every system under every seed, taking what it can from the cache.

use std::time::Instant;

use samesay_engine::{FeatureTable, System};
use samesay_resources::sha256;
use serde_json::{Map, Value, json};

use crate::plan::Entry;
use crate::score::Scored;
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
    let mut all = Vec::new();
    let mut shared: Option<(&Trial<'_>, FeatureTable<'_>)> = None;
    for trial in trials {
        let keys = environment.cache.as_ref().map(|_| keys(plan, trial, entries)).transpose()?;
        let slot = |index: usize| environment.cache.as_ref().zip(keys.as_ref().map(|keys| &keys[index]));
        let stored = |index| slot(index).and_then(|(cache, key)| serde_json::from_slice(&cache.get(key)?).ok());
        let stored: Vec<Option<Scored>> = (0..entries.len()).map(stored).collect();

        let missing: Vec<_> =
            entries.iter().zip(&stored).filter(|(_, stored)| stored.is_none()).map(|(e, _)| &e.layout).collect();
        let serves = |(owner, table): &(&Trial<'_>, FeatureTable<'_>)| {
            std::ptr::eq(owner.data, trial.data) && table.has(&missing)
        };
        if !missing.is_empty() && !shared.as_ref().is_some_and(serves) {
            let compute = || FeatureTable::compute(&plan.pipeline, &trial.data.pairs, &missing, environment);
            shared = Some((trial, log.time("features", compute)?));
        }

        let mut scores = Vec::new();
        for (index, (entry, stored)) in entries.iter().zip(stored).enumerate() {
            let name = &entry.system.name;
            if let Some(scored) = stored {
                log.cached.extend(trial.is_first.then(|| name.clone()));
                scores.push(scored);
                continue;
            }
            let (_, table) = shared.as_ref().expect("computed, since this system is missing");
            let scored = log.time(&format!("system {name}"), || trial.score(table, entry));
            let scored = scored.map_err(|source| Error::System { name: name.clone(), source: source.into() })?;
            if let Some(((cache, key), bytes)) = slot(index).zip(serde_json::to_vec(&scored).ok()) {
                cache.put(key, &bytes);
            }
            scores.push(scored);
        }
        all.push(scores);
    }
    if !log.cached.is_empty() {
        environment.progress.note(&format!("{} of {} systems came from the cache", log.cached.len(), entries.len()));
    }
    Ok(all)
}

/// For each system, all that its scores depend on. Names take no part, so renaming costs nothing.
fn keys(plan: &Plan, trial: &Trial<'_>, entries: &[Entry]) -> Result<Vec<String>, Error> {
    let (config, data) = (&plan.config, trial.data);
    let rows: Vec<_> = (data.pairs.iter().zip(&data.classes).zip(&data.details))
        .map(|((pair, class), details)| (&pair.id, &pair.a, &pair.b, &pair.group, class, &details.fold))
        .collect();
    let shared = json!({
        "rows": sha256(serde_json::to_vec(&rows).expect("rows are plain data")),
        "parts": [&data.train, &data.dev, &data.test],
        "classes": data.labels.names().len(),
        "seed": [trial.seed, trial.is_first],
        "folds": [config.compare.folds, config.compare.repeats, config.compare.nested],
        "metric": config.compare.metric,
        "grouping": config.data.grouping,
        "curve": config.report.learning_curve,
        "setup": plan.pipeline.setup,
    });
    let key = |entry: &Entry| {
        let Entry { system, layout } = entry;
        let (name, features, only, without, sets) = Default::default();
        let options = System { name, features, only, without, sets, ..system.clone() };
        let columns: Vec<_> = layout.columns().map(|column| &column.name).collect();
        let imported = |(key, _): &&(String, String)| layout.sets().any(|set| *key == format!("import.{}", set.name));
        let files: Vec<_> = plan.joined_files.iter().filter(imported).collect();
        Ok(json!([shared, options, columns, files, entry.fingerprints(plan)?]).to_string())
    };
    entries.iter().map(key).collect()
}
