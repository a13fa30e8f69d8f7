//! `lock.toml`: everything that the results depend on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;
use toml::Value;

use crate::config::Config;
use crate::{Error, Plan};

pub(crate) const FILE: &str = "lock.toml";
/// The differences that a refusal lists.
const SHOWN: usize = 10;

#[derive(Serialize)]
struct Lock<'a> {
    samesay: &'static str,
    data: BTreeMap<String, String>,
    assets: BTreeMap<String, String>,
    feature_sets: BTreeMap<&'a str, u32>,
    config: &'a Config,
}

pub(crate) fn lock(plan: &Plan) -> Result<String, Error> {
    let layouts = || plan.entries.iter().map(|entry| &entry.layout);
    let assets = plan.entries.iter().map(|entry| entry.fingerprints(plan)).collect::<Result<Vec<_>, _>>()?;
    let lock = Lock {
        samesay: env!("CARGO_PKG_VERSION"),
        data: plan.data().files.iter().chain(&plan.joined_files).cloned().collect(),
        assets: assets.into_iter().flatten().collect(),
        feature_sets: layouts().flat_map(|layout| layout.sets()).map(|set| (&*set.name, set.version)).collect(),
        config: &plan.config,
    };
    Ok(toml::to_string(&lock).expect("a config that was read from TOML can be written as TOML"))
}

/// Fails, naming what differs, unless the lock at `path` says the same as `current`.
pub(crate) fn check(path: &Path, current: &str) -> Result<(), Error> {
    let refusal = |reason: String| Error::Locked { path: path.into(), reason };
    let saved = std::fs::read_to_string(path).map_err(|error| refusal(format!("it cannot be read: {error}")))?;
    let [saved, current] = [&*saved, current].map(|text| {
        let mut leaves = BTreeMap::new();
        toml::from_str(text).map(|value| flatten(String::new(), value, &mut leaves)).map(|()| leaves)
    });
    let (saved, current) = saved.and_then(|saved| Ok((saved, current?))).map_err(|error| refusal(error.to_string()))?;
    let keys: BTreeSet<_> =
        saved.keys().chain(current.keys()).filter(|&key| saved.get(key) != current.get(key)).collect();
    let line = |key: &&String| {
        let [was, is] = [&saved, &current].map(|leaves| leaves.get(*key).map_or("absent", String::as_str));
        format!("\n  {}: was {was}, is {is}", &key[1..])
    };
    match keys.len() {
        0 => Ok(()),
        count => Err(refusal(format!(
            "{count} of its entries differ{}",
            keys.iter().take(SHOWN).map(line).collect::<String>()
        ))),
    }
}

fn flatten(key: String, value: Value, leaves: &mut BTreeMap<String, String>) {
    match value {
        Value::Table(table) => {
            table.into_iter().for_each(|(name, value)| flatten(format!("{key}.{name}"), value, leaves))
        }
        Value::Array(values) if values.iter().any(Value::is_table) => {
            values.into_iter().zip(1..).for_each(|(value, number)| flatten(format!("{key}.{number}"), value, leaves));
        }
        leaf => drop(leaves.insert(key, leaf.to_string())),
    }
}
