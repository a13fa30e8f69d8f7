//! Reads a config, and points at its lines when something in it is wrong.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::Config;
use super::sources::Sources;
use crate::Error;

/// A config together with where it came from.
pub struct ConfigFile {
    /// What it says.
    pub config: Config,
    folder: PathBuf,
    sources: Sources,
}

impl ConfigFile {
    /// Reads the config at `path`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = std::fs::read_to_string(path).map_err(|source| Error::Read { path: path.into(), source })?;
        let mut sources = Sources::default();
        sources.add(path.display().to_string(), &text);
        let config =
            Config::deserialize(Deserializer::from(document(&sources)?)).map_err(|error| sources.toml_error(&error))?;
        Ok(Self { config, folder: path.parent().unwrap_or(path).into(), sources })
    }

    /// A path in the config, which is relative to the config's folder.
    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        self.folder.join(path)
    }

    /// An error that points at a dotted key such as `system.2.features`, or at as much of it as exists.
    pub(crate) fn error(&self, key: &str, message: impl ToString) -> Error {
        let Ok(root) = document(&self.sources) else { return self.sources.error(0..0, message) };
        let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
        let mut found = &root;
        for part in key.split('.') {
            let value = found.get_ref();
            let Some(child) = part.parse::<usize>().map_or_else(|_| value.get(part), |index| value.get(index)) else {
                break;
            };
            found = child;
        }
        self.sources.error(found.span(), message)
    }
}

/// The config's TOML, with `[text]` handed down to each system.
fn document(sources: &Sources) -> Result<Spanned<DeTable<'_>>, Error> {
    let mut root = sources.parse(0)?;
    let shared: DeTable<'_> = root.get_ref().clone().into_iter().filter(|(key, _)| key.get_ref() == "text").collect();
    if let Some(DeValue::Array(systems)) = root.get_mut().get_mut("system").map(Spanned::get_mut) {
        for system in systems.iter_mut() {
            if let DeValue::Table(system) = system.get_mut() {
                inherit(system, shared.clone());
            }
        }
    }
    Ok(root)
}

/// Adds to `table` whatever it lacks of `defaults`, table within table.
fn inherit<'a>(table: &mut DeTable<'a>, defaults: DeTable<'a>) {
    for (key, default) in defaults {
        match table.get_mut(&key).map(Spanned::get_mut) {
            Some(DeValue::Table(own)) => {
                if let DeValue::Table(defaults) = default.into_inner() {
                    inherit(own, defaults);
                }
            }
            Some(_) => {}
            None => drop(table.insert(key, default)),
        }
    }
}
