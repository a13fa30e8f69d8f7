//! A `[[system]]`, which is either fitted here or brought from outside.

use std::path::PathBuf;

use samesay_engine::System;
use serde::{Deserialize, Serialize, Serializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The keys of which one makes a system an outside one.
const OUTSIDE_KEYS: [&str; 2] = ["predictions", "model"];
/// The keys of [`OutsideSystem`].
const ALLOWED_KEYS: [&str; 4] = ["name", "predictions", "from_system", "model"];

/// One `[[system]]`. It is read from what [`tag`] makes of it, since an untagged enum would lose the lines of errors.
#[derive(Clone, Debug, Deserialize)]
pub(crate) enum SystemConfig {
    Fitted(Box<System>),
    Outside(OutsideSystem),
}

/// A system that is scored as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OutsideSystem {
    pub name: String,
    /// A table of its answers, by id.
    pub predictions: Option<PathBuf>,
    /// Whose rows to take from a table that has a `system` column.
    pub from_system: Option<String>,
    /// A ready-made model's name, or a model file.
    pub model: Option<PathBuf>,
}

impl SystemConfig {
    pub fn name(&self) -> &str {
        match self {
            Self::Fitted(system) => &system.name,
            Self::Outside(system) => &system.name,
        }
    }

    pub fn outside(&self) -> Option<&OutsideSystem> {
        match self {
            Self::Fitted(_) => None,
            Self::Outside(system) => Some(system),
        }
    }
}

impl Serialize for SystemConfig {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Fitted(system) => system.serialize(serializer),
            Self::Outside(system) => system.serialize(serializer),
        }
    }
}

/// The key that makes `system` an outside one, if it has any.
pub(super) fn outside_key(system: &DeTable<'_>) -> Option<&'static str> {
    OUTSIDE_KEYS.into_iter().find(|&key| system.contains_key(key))
}

/// What is wrong with the keys of an outside system, at the key to blame.
pub(super) fn misplaced_key(system: &DeTable<'_>) -> Option<Spanned<String>> {
    let own = outside_key(system)?;
    system.keys().find_map(|key| {
        let message = match (own, &**key.get_ref()) {
            ("predictions", "model") => "give `predictions` or `model`, not both".into(),
            ("model", "from_system") => "`from_system` goes with `predictions`, not with `model`".into(),
            (_, name) if ALLOWED_KEYS.contains(&name) => return None,
            (_, name) => format!("a system with `{own}` is scored as it is, so it cannot have `{name}`"),
        };
        Some(Spanned::new(key.span(), message))
    })
}

/// Puts each system of a config under the name of its variant of [`SystemConfig`].
pub(super) fn tag(root: &mut DeTable<'_>) {
    let Some(DeValue::Array(systems)) = root.get_mut("system").map(Spanned::get_mut) else { return };
    for system in systems.iter_mut() {
        let variant = if system.get_ref().as_table().and_then(outside_key).is_some() { "Outside" } else { "Fitted" };
        let tagged = DeTable::from_iter([(Spanned::new(system.span(), variant.into()), system.clone())]);
        *system.get_mut() = DeValue::Table(tagged);
    }
}
