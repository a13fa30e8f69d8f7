//! The feature sets that a config can name.

use std::sync::Arc;

use crate::{FeatureSet, sets};

/// A name that the registry lacks, or has already.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No set has this name.
    #[error("unknown feature set `{name}`; choose from {}", known.join(", "))]
    UnknownSet {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: Vec<String>,
    },
    /// A new set or one of its columns repeats a name.
    #[error("the name `{0}` is taken by another feature set or column; choose another")]
    NameTaken(String),
}

/// Feature sets by name. The default holds the built-in ones.
#[derive(Clone)]
pub struct Registry {
    sets: Vec<Arc<FeatureSet>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { sets: sets::built_in().into_iter().map(Arc::new).collect() }
    }
}

impl Registry {
    /// Adds a set of your own.
    pub fn add(&mut self, set: FeatureSet) -> Result<(), Error> {
        if self.get(&set.name).is_ok() {
            return Err(Error::NameTaken(set.name));
        }
        let mut names: std::collections::HashSet<_> =
            self.sets.iter().flat_map(|set| &set.columns).map(|column| &column.name).collect();
        if let Some(repeated) = set.columns.iter().find(|column| !names.insert(&column.name)) {
            return Err(Error::NameTaken(repeated.name.clone()));
        }
        self.sets.push(Arc::new(set));
        Ok(())
    }

    /// The set called `name`.
    pub fn get(&self, name: &str) -> Result<&Arc<FeatureSet>, Error> {
        self.sets.iter().find(|set| set.name == name).ok_or_else(|| Error::UnknownSet {
            name: name.into(),
            known: self.sets.iter().map(|set| set.name.clone()).collect(),
        })
    }

    /// The sets as an ordered system sees them.
    pub fn ordered(&self) -> Self {
        Self { sets: self.sets.iter().map(|set| Arc::new(set.ordered())).collect() }
    }

    /// Every set, in the order of adding.
    pub fn sets(&self) -> &[Arc<FeatureSet>] {
        &self.sets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Column;

    #[test]
    fn built_in_names_are_distinct() {
        let mut registry = Registry { sets: Vec::new() };
        for set in sets::built_in() {
            registry.add(set).unwrap();
        }
    }

    #[test]
    fn no_ordered_column_hides_its_side() {
        let mut ordered = Registry { sets: Vec::new() };
        for set in sets::built_in() {
            ordered.add(set.ordered()).unwrap();
        }
        for column in ordered.sets().iter().flat_map(|set| &set.columns) {
            assert!(!column.name.ends_with(".min") && !column.name.ends_with(".max"), "{}", column.name);
        }
    }

    #[test]
    fn a_taken_column_name_is_refused() {
        let set = FeatureSet::fixed("mine", "", vec![Column::new("stems.jaccard", "")], |_, row| row.push(0.0));
        assert!(matches!(Registry::default().add(set), Err(Error::NameTaken(name)) if name == "stems.jaccard"));
    }
}
