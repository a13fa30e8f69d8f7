//! Choosing columns by the names of sets and by patterns.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use samesay_features::{Column, FeatureSet, Registry};
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use crate::Error;

/// The columns that a system takes from one set.
#[derive(Clone)]
pub(crate) struct Block {
    pub set: Arc<FeatureSet>,
    pub positions: Vec<usize>,
}

impl Block {
    /// The columns of `sets` that have these `names`.
    pub fn named(sets: &[Arc<FeatureSet>], names: &[String]) -> Result<Vec<Self>, Error> {
        let mut wanted: BTreeSet<_> = names.iter().collect();
        let mut blocks = Vec::new();
        for set in sets {
            let positions: Vec<_> = (0..set.columns.len()).filter(|&at| wanted.remove(&set.columns[at].name)).collect();
            if !positions.is_empty() {
                blocks.push(Self { set: set.clone(), positions });
            }
        }
        wanted.first().map_or(Ok(blocks), |&name| Err(Error::UnknownColumn(name.clone())))
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.positions.iter().map(|&position| &self.set.columns[position])
    }

    /// Adds this block's columns to `blocks`, where each set has one block and each column stands once.
    pub fn merge_into(&self, blocks: &mut Vec<Self>) {
        let Some(known) = blocks.iter_mut().find(|known| known.set.name == self.set.name) else {
            return blocks.push(self.clone());
        };
        known.positions.extend(&self.positions);
        known.positions.sort_unstable();
        known.positions.dedup();
    }
}

/// Some sets, cut by patterns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    /// Sets of the registry, or other named cuts.
    pub features: Vec<String>,
    /// If not empty, keeps only the columns that match one of these patterns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// Leaves out the columns that match one of these patterns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
}

/// The names that a [`Cut`] can use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The feature sets.
    pub registry: &'a Registry,
    /// The named cuts.
    pub named: &'a BTreeMap<String, Cut>,
}

impl Scope<'_> {
    /// Checks that every name of `cut` exists and that every pattern matches something, in an ordered system or in another.
    pub fn check(&self, cut: &Cut) -> Result<(), Error> {
        let if_ordered = || Scope { registry: &self.registry.ordered(), named: self.named }.blocks(cut);
        self.blocks(cut).or_else(|error| if_ordered().or(Err(error))).map(drop)
    }

    pub(crate) fn blocks(&self, cut: &Cut) -> Result<Vec<Block>, Error> {
        self.resolve(cut, &mut Vec::new())
    }

    fn resolve(&self, cut: &Cut, enclosing: &mut Vec<String>) -> Result<Vec<Block>, Error> {
        let mut blocks = Vec::new();
        for name in &cut.features {
            self.named_blocks(name, enclosing)?.iter().for_each(|block| block.merge_into(&mut blocks));
        }
        let compile = |patterns: &[String]| -> Result<Vec<WildMatch>, Error> {
            let compiled = |pattern: &String| {
                let matcher = WildMatch::new(pattern);
                let hits =
                    blocks.iter().any(|block| block.columns().any(|column| matches(&matcher, &block.set, column)));
                let unmatched = || Error::UnmatchedPattern { pattern: pattern.clone(), sets: cut.features.join(", ") };
                hits.then_some(matcher).ok_or_else(unmatched)
            };
            patterns.iter().map(compiled).collect()
        };
        let (only, without) = (compile(&cut.only)?, compile(&cut.without)?);
        for Block { set, positions } in &mut blocks {
            let any =
                |patterns: &[WildMatch], at: usize| patterns.iter().any(|one| matches(one, set, &set.columns[at]));
            positions.retain(|&at| (only.is_empty() || any(&only, at)) && !any(&without, at));
        }
        blocks.retain(|block| !block.positions.is_empty());
        if blocks.is_empty() { Err(Error::NoFeatures) } else { Ok(blocks) }
    }

    fn named_blocks(&self, name: &str, enclosing: &mut Vec<String>) -> Result<Vec<Block>, Error> {
        match (self.registry.get(name), self.named.get(name)) {
            (Ok(_), Some(_)) => Err(samesay_features::Error::NameTaken(name.into()).into()),
            (Ok(set), None) => Ok(vec![Block { set: set.clone(), positions: (0..set.columns.len()).collect() }]),
            (Err(_), Some(_)) if enclosing.iter().any(|outer| outer == name) => Err(Error::SetInItself(name.into())),
            (Err(_), Some(cut)) => {
                enclosing.push(name.into());
                self.resolve(cut, enclosing).inspect(|_| drop(enclosing.pop()))
            }
            (Err(_), None) => {
                let known =
                    self.registry.sets().iter().map(|set| &set.name).chain(self.named.keys()).cloned().collect();
                Err(samesay_features::Error::UnknownSet { name: name.into(), known }.into())
            }
        }
    }
}

/// A pattern is tried on a column's name, alone and after its set's: `init.soundex.dice`.
fn matches(pattern: &WildMatch, set: &FeatureSet, column: &Column) -> bool {
    pattern.matches(&column.name) || pattern.matches(&format!("{}.{}", set.name, column.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(cut: &str) -> Result<usize, Error> {
        let named = "things = { features = ['init'], only = ['nouns.*'] }
            nested = { features = ['things', 'dep'], without = ['*.stems.*'] }
            circle = { features = ['circle'] }";
        let scope = Scope { registry: &Registry::default(), named: &toml::from_str(named).unwrap() };
        Ok(scope.blocks(&toml::from_str(cut).unwrap())?.iter().flat_map(Block::columns).count())
    }

    #[test]
    fn sets_are_named_nested_and_cut() {
        assert_eq!(count("features = ['init', 'dep']\nwithout = ['*.soundex*']").unwrap(), 136 - 3 * 9 - 10);
        assert_eq!(count("features = ['nested']").unwrap(), 18 + 3);
        assert_eq!(count("features = ['things', 'init']").unwrap(), 133);
    }

    #[test]
    fn misspelt_patterns_and_circles_are_errors() {
        assert!(matches!(count("features = ['init']\nonly = ['noun.*']"), Err(Error::UnmatchedPattern { .. })));
        assert!(matches!(count("features = ['circle']"), Err(Error::SetInItself(_))));
    }
}
