//! Checks a config against the registry and the data, before any long work starts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use samesay::features::Registry;
use samesay::{Model, Trainer};
use samesay_corpus::Corpus;
use samesay_engine::{Environment, Layout, Pipeline, Scope, Setup, System, texts_of};
use samesay_resources::sha256_file;

use crate::comparison::EVERY_SYSTEM;
use crate::config::{Config, SystemConfig};
use crate::constant::Constant;
use crate::data::{imported_set, load_corpus, tag_cells, tags_by_row};
use crate::outside::Outside;
use crate::published::Published;
use crate::{ConfigFile, Error, transfer};

/// More resamples than this change no verdict.
const MOST_RESAMPLES: usize = 1_000_000;
pub(crate) const MOST_FOLDS: usize = 1000;
const MOST_REPEATS: usize = 1000;

/// A system, after any ablation has been expanded.
#[derive(Clone)]
pub(crate) struct Entry {
    pub system: System,
    pub layout: Layout,
    /// Where its answers come from if it is not fitted. Then `system` is only a name, and `layout` is empty.
    pub outside: Option<Arc<Outside>>,
}

impl Entry {
    /// The checksum or revision of each asset that it reads.
    pub fn fingerprints(&self, plan: &Plan) -> Result<BTreeMap<String, String>, samesay_engine::Error> {
        plan.pipeline.fingerprints(&self.layout, self.system.finetune.is_some(), &plan.environment.store)
    }
}

/// An experiment that is ready to run.
pub struct Plan {
    pub(crate) config: Config,
    pub(crate) environment: Environment,
    pub(crate) pipeline: Arc<Pipeline>,
    pub(crate) entries: Vec<Entry>,
    /// Each seed with its pairs, which differ only where the seed splits or builds them.
    pub(crate) trials: Vec<(u64, Arc<Corpus>)>,
    /// The name and SHA-256 of each file that is joined to the pairs.
    pub(crate) joined_files: Vec<(String, String)>,
    /// What a person wrote of each scored pair, where anyone did.
    pub(crate) tags: Vec<Option<String>>,
    pub(crate) published: Vec<Published>,
    inputs: Vec<PathBuf>,
}

impl Plan {
    /// Loads the data and resolves every system.
    pub fn new(file: &ConfigFile, mut environment: Environment) -> Result<Self, Error> {
        let file = &crate::measures::with_suited_metrics(file)?;
        let mut config = file.config.clone();
        check_values(file)?;
        if config.import.is_empty() {
            // Spares a download when a name is misspelt.
            expand(file, &config.systems, &environment.registry)?;
        }
        let published = config.report.published.as_ref().map(|path| Published::read(&file.resolve(path)));
        let published =
            published.transpose().map_err(|error| file.error("report.published", error))?.unwrap_or_default();

        let mut trials: Vec<(u64, Arc<Corpus>)> = Vec::new();
        for &seed in config.seeds() {
            let pairs = load_corpus(file, &environment.store, seed)?;
            let same = trials.first().filter(|(_, first)| **first == pairs).map(|(_, first)| first.clone());
            trials.push((seed, same.unwrap_or_else(|| Arc::new(pairs))));
        }
        let data = &*trials[0].1;
        data.notes.iter().for_each(|note| environment.progress.note(note));
        config.systems = file.systems_for(data, &*environment.progress);
        transfer::note_unused_keys(&config, &*environment.progress);

        let mut joined_files = Vec::new();
        let mut join = |key: String, path| {
            let path = file.resolve(path);
            let checksum =
                sha256_file(&path).map_err(|e| file.error(&key, format!("cannot read {}: {e}", path.display())))?;
            joined_files.push((key, checksum));
            Ok::<_, Error>(path)
        };
        for (name, path) in &config.import {
            let key = format!("import.{name}");
            let set = imported_set(name, &join(key.clone(), path)?, trials.iter().map(|(_, pairs)| &**pairs));
            let added = set.and_then(|set| environment.registry.add(set).map_err(|error| error.to_string()));
            added.map_err(|error| file.error(&key, error))?;
        }
        let tags = match &config.report.tags {
            Some(path) => {
                tags_by_row(&join("report.tags".into(), path)?, data).map_err(|e| file.error("report.tags", e))?
            }
            None if config.data.tags.is_some() => tag_cells(data),
            None => vec![None; data.scored().len()],
        };

        let language = config.data.language.take().or(data.language.clone()).unwrap_or_default();
        let first_part = if data.train.is_empty() { &data.test } else { &data.train };
        let setup =
            Setup { language, ..file.setup() }.or_language_of(&texts_of(&first_part.pairs), &*environment.progress);
        config.set_language(&setup.language);
        let pipeline = Pipeline::new(setup, &environment).map_err(|error| match error {
            samesay_engine::Error::Language(_) => file.error("data.language", error),
            other => file.error_from("annotator", other),
        })?;

        let corpora: Vec<_> = trials.iter().map(|(_, pairs)| &**pairs).collect();
        let (mut entries, mut inputs) = (Vec::new(), file.inputs());
        for (index, system) in expand(file, &config.systems, &environment.registry)? {
            let key = format!("system.{index}");
            if let Some(written) = config.systems[index].outside() {
                let outside = Outside::open(file, &key, written, &corpora, &environment)?;
                joined_files.push((format!("system: {}", system.name), outside.checksum().into()));
                inputs.extend(outside.model().into_iter().flat_map(Model::files));
                entries.push(Entry { system, layout: Layout::default(), outside: Some(Arc::new(outside)) });
            } else {
                let layout = system.layout(&pipeline, &environment.registry).map_err(|e| file.error_from(&key, e))?;
                entries.push(Entry { system, layout, outside: None });
            }
        }
        let left_out: BTreeSet<_> = entries.iter().flat_map(|entry| &entry.layout.left_out).collect();
        left_out.into_iter().for_each(|note| environment.progress.note(note));
        let plan = Self { config, environment, pipeline, entries, trials, joined_files, tags, published, inputs };
        if let Some(constant) = Constant::baseline(&plan).filter(|constant| !constant.suits(plan.data())) {
            let (name, usual) = (constant.name(), Constant::usual(plan.data()).name());
            return Err(file.error("compare.baseline", format!("`{name}` does not suit these labels; use `{usual}`")));
        }
        Ok(plan)
    }

    /// The files that it was made from, as [`ConfigFile::inputs`] gives them, and those that its models read.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// The pairs of the first seed, which the main tables are about.
    pub(crate) fn data(&self) -> &Corpus {
        &self.trials[0].1
    }

    pub(crate) fn seed(&self) -> u64 {
        self.trials[0].0
    }

    /// The position of the system called `name`.
    pub(crate) fn position(&self, name: &str) -> Result<usize, Error> {
        let names = || self.entries.iter().map(|entry| &*entry.system.name);
        let unknown = || Error::UnknownSystem { name: name.into(), known: names().collect::<Vec<_>>().join(", ") };
        names().position(|known| known == name).ok_or_else(unknown)
    }

    /// What trains the system called `name` into a model, and the pairs to train it on.
    pub fn trainer(&self, name: &str) -> Result<(Trainer, Corpus), Error> {
        let entry = &self.entries[self.position(name)?];
        if entry.outside.is_some() {
            return Err(Error::NotTrainable(name.into()));
        }
        let grouping = match self.config.transfer.as_ref().map(|transfer| &transfer.train[..]) {
            None => self.config.data.grouping,
            Some([set]) => transfer::grouping(&self.config, set),
            Some(sets) => {
                return Err(Error::SeveralTrainingSets(
                    sets.iter().map(|set| set.name()).collect::<Vec<_>>().join(", "),
                ));
            }
        };
        let trainer = Trainer {
            system: entry.system.clone(),
            setup: self.pipeline.setup.clone(),
            target: None,
            cascade: None,
            grouping,
            seed: self.seed(),
            environment: self.environment.clone(),
        };
        Ok((trainer, self.data().clone()))
    }
}

fn check_values(file: &ConfigFile) -> Result<(), Error> {
    let Config { name, systems, data, compare, report, .. } = &file.config;
    let is_plain = !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
    let rules = [
        ("name", is_plain, "the name becomes a folder under results/, so it must be a plain file name"),
        ("system", !systems.is_empty(), "there is nothing to run; add a [[system]]"),
        ("compare.folds", compare.folds != 1, "a t-test needs 2 folds or more; 0 turns the tests off"),
        ("compare.folds", compare.folds <= MOST_FOLDS, "give at most 1000 folds"),
        ("compare.repeats", (1..=MOST_REPEATS).contains(&compare.repeats), "give a number from 1 to 1000"),
        (
            "compare.repeats",
            compare.repeats == 1 || data.fold.is_none(),
            "the folds of a `fold` column cannot be repeated",
        ),
        ("compare.bootstrap", compare.bootstrap <= MOST_RESAMPLES, "give at most 1000000 resamples"),
        (
            "report.learning_curve",
            report.learning_curve.iter().all(|&x| x > 0.0 && x <= 1.0),
            "give shares above 0, up to 1",
        ),
    ];
    rules.into_iter().find(|(_, holds, _)| !holds).map_or(Ok(()), |(key, _, message)| Err(file.error(key, message)))
}

/// Every system, each with the position of the `[[system]]` that it came from.
fn expand(file: &ConfigFile, systems: &[SystemConfig], registry: &Registry) -> Result<Vec<(usize, System)>, Error> {
    let config = &file.config;
    let locate = |key: String, features: &[String], error: samesay_engine::Error| {
        let position = match &error {
            samesay_engine::Error::Registry(samesay::features::Error::UnknownSet { name, .. }) => {
                features.iter().position(|own| own == name)
            }
            _ => None,
        };
        file.error_from(&position.map_or(key.clone(), |position| format!("{key}.features.{position}")), error)
    };
    for (name, cut) in &config.sets {
        Scope { registry, named: &config.sets }
            .check(cut)
            .map_err(|e| locate(format!("sets.{name}"), &cut.features, e))?;
    }
    let mut all: Vec<(usize, System)> = Vec::new();
    for (index, written) in systems.iter().enumerate() {
        let key = format!("system.{index}");
        let expanded = match written {
            SystemConfig::Fitted(system) => {
                system.expand(registry).map_err(|error| locate(key.clone(), &system.features, error))?
            }
            SystemConfig::Outside(system) => vec![System { name: system.name.clone(), ..System::default() }],
        };
        for system in expanded {
            if all.iter().any(|(_, earlier)| earlier.name == system.name) {
                return Err(
                    file.error(&format!("{key}.name"), format!("an earlier system is called `{}` too", system.name))
                );
            }
            all.push((index, system));
        }
    }
    let mut names: Vec<_> = all.iter().map(|(_, system)| &*system.name).collect();
    names.extend(Constant::ALL.map(Constant::name));
    names.push(EVERY_SYSTEM);
    match config.compare.baseline.as_deref().filter(|baseline| !names.contains(baseline)) {
        Some(name) => {
            Err(file.error("compare.baseline", Error::UnknownSystem { name: name.into(), known: names.join(", ") }))
        }
        None => Ok(all),
    }
}
