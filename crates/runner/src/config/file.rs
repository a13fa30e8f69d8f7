//! Reads a config with its parents and overrides, and points at their lines when something is wrong.

use std::path::{Path, PathBuf};

use samesay::ModelName;
use samesay_engine::{Preset, Setup};
use samesay_resources::{Advice, FrontEnd};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::merge::{inherit, keeping, rebase, systems, without_rival_pairs};
use super::sources::Sources;
use super::system::{misplaced_key, outside_key, tag};
use super::{Config, Data};
use crate::Error;

/// A longer chain of `extends` is taken for a circle.
const MOST_PARENTS: usize = 16;

/// A config together with where it came from.
#[derive(Clone)]
pub struct ConfigFile {
    pub(crate) config: Config,
    layers: Layers,
}

/// The sources are the config, then its parents, then the overrides, then the presets.
#[derive(Clone)]
struct Layers {
    sources: Sources,
    /// The config and its parents.
    paths: Vec<PathBuf>,
    folder: PathBuf,
    /// The folder of the config and of each parent, as seen from `folder`.
    offsets: Vec<PathBuf>,
    overrides: usize,
}

impl ConfigFile {
    /// Reads the config at `path`, changed by each `key=value` of `overrides`.
    pub fn read(path: &Path, overrides: &[String]) -> Result<Self, Error> {
        let text = std::fs::read_to_string(path).map_err(|source| Error::Read { path: path.into(), source })?;
        let folder = path.parent().unwrap_or(path).to_owned();
        let mut layers = Layers {
            sources: Sources::default(),
            paths: vec![path.into()],
            folder,
            offsets: vec![PathBuf::new()],
            overrides: overrides.len(),
        };
        layers.sources.add(path.display().to_string(), &text);
        while layers.add_parent()? {}
        for assignment in overrides {
            layers.sources.add("--override".into(), &as_toml(assignment));
        }
        Preset::all().for_each(|preset| layers.sources.add(format!("the preset {preset}"), preset.definition()));

        let mut document = layers.document()?;
        tag(&mut document);
        let document = Deserializer::from(Spanned::new(0..0, document));
        let config = Config::deserialize(document).map_err(|error| layers.sources.toml_error(&error))?;
        let file = Self { config, layers };
        crate::transfer::check(&file)?;
        Ok(file)
    }

    /// Reads the text as this language, whatever the config says.
    pub fn set_language(&mut self, code: String) {
        self.config.set_language(&code);
    }

    /// Leaves a transfer only the training set called `name`, such as `news` or `news+questions`.
    pub fn keep_training_set(&mut self, name: &str) -> Result<(), Error> {
        let sets = &mut self.config.transfer.as_mut().ok_or(Error::NoTransfer)?.train;
        if sets.iter().all(|set| set.name() != name) {
            let known = sets.iter().map(|set| set.name()).collect::<Vec<_>>().join(", ");
            return Err(Error::UnknownTrainingSet { name: name.into(), known });
        }
        sets.retain(|set| set.name() == name);
        Ok(())
    }

    /// The config, its parents, and every file or folder of the user's that they name.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let Config { import, report, .. } = &self.config;
        let pairs = self.config.data_tables().flat_map(Data::paths);
        let named = pairs.chain([&report.published, &report.tags].into_iter().flatten()).chain(import.values());
        let mut inputs = self.layers.paths.clone();
        inputs.extend(named.map(|path| self.resolve(path)));
        inputs.extend(self.setup().files());
        for system in self.config.outside_systems() {
            inputs.extend(system.predictions.iter().map(|path| self.resolve(path)));
            if let Some(Ok(ModelName::File(path))) = system.model.as_deref().map(|name| self.model_name(name)) {
                inputs.push(path);
            }
        }
        inputs
    }

    /// What a system's `model` stands for.
    pub(crate) fn model_name(&self, name: &Path) -> Result<ModelName, samesay::Error> {
        ModelName::resolve(name, &self.layers.folder)
    }

    /// The resources that the config chooses, for a language that is still to be settled.
    pub(crate) fn setup(&self) -> Setup {
        let Config { annotator, lexicon, encoders, .. } = self.config.clone();
        Setup { language: String::new(), annotator, lexicon, encoders, folder: self.resolve("".as_ref()) }
    }

    /// A path in the config, which is relative to the config's folder.
    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        self.layers.folder.join(path)
    }

    /// Whether the system at `index` has `key` without a preset's help.
    pub(super) fn system_says(&self, index: usize, key: &str) -> bool {
        let mut root = self.layers.written().unwrap_or_default();
        systems(&mut root).nth(index).is_some_and(|system| system.contains_key(key))
    }

    /// Whether the config, a parent or an override gives this top-level key.
    pub(crate) fn has(&self, key: &str) -> bool {
        self.layers.document().is_ok_and(|root| root.contains_key(key))
    }

    /// An error that points at a dotted key such as `system.2.features`, or at as much of it as exists.
    pub(crate) fn error(&self, key: &str, message: impl ToString) -> Error {
        let root = Spanned::new(0..0, DeValue::Table(self.layers.document().unwrap_or_default()));
        let mut found = &root;
        for part in key.split('.') {
            let value = found.get_ref();
            let Some(child) = value.get(part).or_else(|| value.get(part.parse::<usize>().ok()?)) else { break };
            found = child;
        }
        self.layers.sources.error(found.span(), message)
    }

    /// Like [`ConfigFile::error`], but for a cause that may come with a hint.
    pub(crate) fn error_from(&self, key: &str, cause: impl Advice) -> Error {
        self.error(key, cause.worded(FrontEnd::Config))
    }
}

impl Layers {
    /// Reads the config that the last one extends, if it extends one.
    fn add_parent(&mut self) -> Result<bool, Error> {
        let last = self.offsets.len() - 1;
        let table = self.sources.parse(last)?;
        let Some(value) = table.get("extends") else { return Ok(false) };
        let wrong = |message: String| self.sources.error(value.span(), message);
        let parent =
            self.offsets[last].join(value.get_ref().as_str().ok_or_else(|| wrong("give a config's path".into()))?);
        if last >= MOST_PARENTS {
            return Err(wrong("these configs extend each other in a circle".into()));
        }
        let path = self.folder.join(&parent);
        let text = std::fs::read_to_string(&path)
            .map_err(|error| wrong(format!("cannot read {}: {error}", path.display())))?;
        self.sources.add(path.display().to_string(), &text);
        self.offsets.push(parent.parent().unwrap_or(&parent).to_owned());
        self.paths.push(path);
        Ok(true)
    }

    /// The config with its parents and overrides.
    fn written(&self) -> Result<DeTable<'_>, Error> {
        let mut root = self.sources.parse(0)?;
        for (index, offset) in self.offsets.iter().enumerate().skip(1) {
            let mut parent = self.sources.parse(index)?;
            let name = parent.remove("name");
            let own = root
                .get("name")
                .filter(|own| own.get_ref().as_str() != name.as_ref().and_then(|n| n.get_ref().as_str()));
            if own.is_none() {
                let span = root.get("name").or(root.get("extends")).map(Spanned::span).unwrap_or_default();
                return Err(self
                    .sources
                    .error(span, "give this config a `name` of its own, so that it keeps its own results"));
            }
            rebase(&mut parent, &self.folder, offset);
            let parent = without_rival_pairs(parent, &root);
            inherit(&mut root, parent);
        }
        for index in self.offsets.len()..self.offsets.len() + self.overrides {
            root = self.overridden(root, self.sources.parse(index)?)?;
        }
        Ok(root)
    }

    /// The one table that all the sources amount to.
    fn document(&self) -> Result<DeTable<'_>, Error> {
        let mut root = self.written()?;
        let shared = keeping(root.clone(), |key| matches!(key, "text" | "sets"));
        for system in systems(&mut root) {
            if let Some(fault) = misplaced_key(system) {
                return Err(self.sources.error(fault.span(), fault.get_ref()));
            }
            if outside_key(system).is_some() {
                continue;
            }
            if let Some(name) = system.remove("preset") {
                inherit(system, self.preset(&name)?);
            }
            inherit(system, shared.clone());
        }
        Ok(root)
    }

    /// `system.NAME.key` changes the system with that name or number from 1, and `system.*.key` all that are fitted.
    fn overridden<'a>(&self, mut root: DeTable<'a>, mut change: DeTable<'a>) -> Result<DeTable<'a>, Error> {
        let Some(DeValue::Table(by_name)) = change.get("system").map(|value| value.get_ref().clone()) else {
            inherit(&mut change, root);
            return Ok(change);
        };
        for (which, keys) in by_name {
            let DeValue::Table(keys) = keys.into_inner() else {
                return Err(self.sources.error(which.span(), "name the system too: system.NAME.key=value"));
            };
            let (mut names, mut found) = (Vec::new(), false);
            for (system, number) in systems(&mut root).zip(1_usize..) {
                let name = system.get("name").and_then(|name| name.get_ref().as_str()).unwrap_or_default().to_owned();
                let is_among_all = which.get_ref() == "*" && outside_key(system).is_none();
                if is_among_all || [&*name, &number.to_string()].contains(&&**which.get_ref()) {
                    let old = std::mem::replace(system, keys.clone());
                    inherit(system, old);
                    found = true;
                }
                names.push(name);
            }
            if !found {
                return Err(self
                    .sources
                    .error(which.span(), format!("no such system; choose from {}, or *", names.join(", "))));
            }
        }
        Ok(root)
    }

    fn preset(&self, name: &Spanned<DeValue<'_>>) -> Result<DeTable<'_>, Error> {
        let preset: Preset =
            name.get_ref().as_str().unwrap_or_default().parse().map_err(|e| self.sources.error(name.span(), e))?;
        self.sources
            .parse(self.offsets.len() + self.overrides + Preset::all().take_while(|&other| other != preset).count())
    }
}

/// `key=value` as a line of TOML, with the quotes that a shell user would leave out.
fn as_toml(assignment: &str) -> String {
    let Some((key, value)) = assignment.split_once('=') else { return assignment.into() };
    let (key, value) = (key.trim(), value.trim());
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let is_bare = |part: &str| part.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    let part = |part: &str| if is_bare(part) || key.contains(['"', '\'']) { part.to_owned() } else { quoted(part) };
    let is_toml = value.starts_with(['[', '{', '"', '\'']) || DeValue::parse(value).is_ok();
    format!(
        "{} = {}",
        key.split('.').map(part).collect::<Vec<_>>().join("."),
        if is_toml { value.into() } else { quoted(value) }
    )
}
