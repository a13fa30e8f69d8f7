//! `lock.toml`: everything that the results depend on.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Config, Error, Plan};

#[derive(Serialize)]
struct Lock<'a> {
    samesay: &'static str,
    data: BTreeMap<String, String>,
    assets: BTreeMap<String, String>,
    feature_sets: BTreeMap<&'a str, u32>,
    config: &'a Config,
}

pub(crate) fn lock(plan: &Plan) -> Result<String, Error> {
    let lock = Lock {
        samesay: env!("CARGO_PKG_VERSION"),
        data: plan.data_checksums.iter().cloned().collect(),
        assets: plan.pipeline.checksums(plan.layouts.iter().map(|layout| layout.needs).collect())?,
        feature_sets: plan
            .layouts
            .iter()
            .flat_map(|layout| layout.sets())
            .map(|set| (&*set.name, set.version))
            .collect(),
        config: &plan.config,
    };
    Ok(toml::to_string(&lock).expect("a config that was read from TOML can be written as TOML"))
}
