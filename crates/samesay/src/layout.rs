//! Resolves a system's sets and patterns to the columns that it learns from.

use std::sync::Arc;

use samesay_abstractions::TextOptions;
use samesay_features::{Column, FeatureSet, Need, Needs};
use wildmatch::WildMatch;

use crate::{Error, Pipeline, System};

/// The options that change the values of a feature set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub text: TextOptions,
    pub synonyms: bool,
    pub symmetric: bool,
}

/// The columns that a system takes from one set.
#[derive(Clone)]
pub(crate) struct Block {
    pub set: Arc<FeatureSet>,
    pub positions: Vec<usize>,
}

impl Block {
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.positions.iter().map(|&position| &self.set.columns[position])
    }
}

/// The columns of a system, in order.
#[derive(Clone)]
pub struct Layout {
    pub(crate) blocks: Vec<Block>,
    pub(crate) variant: Variant,
    /// What must be loaded or annotated to compute them.
    pub needs: Needs,
    /// What was left out for want of the means to compute it, for the user to see.
    pub left_out: Vec<String>,
}

impl Layout {
    pub(crate) fn new(system: &System, pipeline: &Pipeline) -> Result<Self, Error> {
        let mut blocks = chosen_blocks(system, pipeline)?;
        let lacking = |needs: Needs| needs.iter().find(|&need| !pipeline.offers(need));
        let mut unavailable: Vec<(String, Need)> = Vec::new();
        for Block { set, positions } in &mut blocks {
            let needs: Vec<_> = positions.iter().filter_map(|&position| lacking(set.columns[position].needs)).collect();
            for need in needs.iter().copied().collect::<Needs>().iter() {
                let count = needs.iter().filter(|&&other| other == need).count();
                unavailable.push((format!("{count} of the columns of `{}`", set.name), need));
            }
            positions.retain(|&position| lacking(set.columns[position].needs).is_none());
        }
        blocks.retain(|block| !block.positions.is_empty());
        let synonyms = system.synonyms && pipeline.offers(Need::Thesaurus);
        unavailable.extend((system.synonyms && !synonyms).then(|| ("`synonyms`".into(), Need::Thesaurus)));

        let language = &pipeline.language.name;
        let may_skip = system.skip_unavailable && !blocks.is_empty();
        if let Some((what, need)) = unavailable.first().filter(|_| !may_skip).cloned() {
            return Err(Error::Unavailable { what, need, language: language.clone() });
        }
        let for_synonyms = [Need::Thesaurus, Need::Lemmas].into_iter().filter(|_| synonyms).collect();
        Ok(Self {
            needs: blocks.iter().flat_map(Block::columns).map(|column| column.needs).chain([for_synonyms]).collect(),
            left_out: unavailable
                .iter()
                .map(|(what, need)| format!("left out for want of {need} for {language}: {what}"))
                .collect(),
            variant: Variant { text: system.text.clone(), synonyms, symmetric: system.symmetric },
            blocks,
        })
    }

    /// Each column.
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.blocks.iter().flat_map(Block::columns)
    }

    /// Each set that gives a column.
    pub fn sets(&self) -> impl Iterator<Item = &FeatureSet> {
        self.blocks.iter().map(|block| &*block.set)
    }

    /// Where each of the named columns is, if all are there.
    pub(crate) fn positions(&self, names: &[String]) -> Option<Vec<usize>> {
        names.iter().map(|name| self.columns().position(|column| column.name == *name)).collect()
    }

    /// A column in plain words. A symmetric system sees the shorter sentence first.
    pub fn meaning(&self, column: &Column) -> String {
        match self.variant.symmetric {
            true => column.meaning.replace("the first", "the shorter").replace("the second", "the longer"),
            false => column.meaning.clone(),
        }
    }

    /// The names of the columns at `positions`.
    pub fn names(&self, positions: &[usize]) -> Vec<String> {
        let columns: Vec<_> = self.columns().collect();
        positions.iter().map(|&position| columns[position].name.clone()).collect()
    }
}

fn chosen_blocks(system: &System, pipeline: &Pipeline) -> Result<Vec<Block>, Error> {
    let mut sets: Vec<&Arc<FeatureSet>> = Vec::new();
    for name in &system.features {
        if sets.iter().all(|set| &set.name != name) {
            sets.push(pipeline.environment.registry.get(name)?);
        }
    }
    let hits_nothing =
        |pattern: &&String| !sets.iter().any(|set| set.columns.iter().any(|column| matches(pattern, set, column)));
    if let Some(pattern) = system.only.iter().chain(&system.without).find(hits_nothing) {
        return Err(Error::UnmatchedPattern { pattern: pattern.clone(), sets: system.features.join(", ") });
    }
    let block = |set: &Arc<FeatureSet>| {
        let any = |patterns: &[String], index: usize| patterns.iter().any(|p| matches(p, set, &set.columns[index]));
        let kept =
            |&index: &usize| (system.only.is_empty() || any(&system.only, index)) && !any(&system.without, index);
        Block { set: set.clone(), positions: (0..set.columns.len()).filter(kept).collect() }
    };
    let blocks: Vec<_> = sets.into_iter().map(block).filter(|block| !block.positions.is_empty()).collect();
    if blocks.is_empty() { Err(Error::NoFeatures) } else { Ok(blocks) }
}

/// A pattern is tried on a column's name, alone and after its set's: `init.soundex.dice`.
fn matches(pattern: &str, set: &FeatureSet, column: &Column) -> bool {
    let pattern = WildMatch::new(pattern);
    pattern.matches(&column.name) || pattern.matches(&format!("{}.{}", set.name, column.name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Environment, Setup};

    fn layout(only: &[&str], without: &[&str]) -> Result<Layout, Error> {
        let owned = |patterns: &[&str]| patterns.iter().map(|&pattern| pattern.into()).collect();
        let system = System {
            features: owned(&["init", "dep"]),
            only: owned(only),
            without: owned(without),
            ..System::default()
        };
        Pipeline::new(Setup::new("en"), Environment::default())?.layout(&system)
    }

    #[test]
    fn patterns_cut_the_columns() {
        let count = |only, without| layout(only, without).unwrap().columns().count();
        assert_eq!(count(&[], &[]), 136);
        assert_eq!(count(&["nouns.*"], &[]), 27);
        assert_eq!(count(&[], &["*.soundex*"]), 136 - 3 * 9 - 10);
    }

    #[test]
    fn only_the_chosen_columns_have_needs() {
        assert_eq!(layout(&["tokens.*"], &[]).unwrap().needs, Needs::default());
        assert!(layout(&[], &[]).unwrap().needs.contains(Need::Parse));
    }

    #[test]
    fn a_misspelt_pattern_is_an_error() {
        assert!(matches!(layout(&[], &["noun.*"]), Err(Error::UnmatchedPattern { .. })));
    }
}
