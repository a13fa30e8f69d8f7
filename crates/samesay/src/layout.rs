//! Resolves a system's sets and patterns to the columns that it learns from.

use samesay_abstractions::TextOptions;
use samesay_features::{Column, FeatureSet, ModelSource, Need, Needs};

use crate::cut::Block;
use crate::{Error, FineTuning, Pipeline, Scope, System};

/// The options that change the values of a feature set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub text: TextOptions,
    pub synonyms: bool,
    pub symmetric: bool,
}

/// The columns of a system, in order.
#[derive(Clone)]
pub struct Layout {
    pub(crate) blocks: Vec<Block>,
    pub(crate) variant: Variant,
    /// The encoder to fine-tune, and how.
    pub(crate) finetune: Option<(ModelSource, FineTuning)>,
    /// What must be loaded or annotated to compute them.
    pub needs: Needs,
    /// What was left out for want of the means to compute it, for the user to see.
    pub left_out: Vec<String>,
}

impl Layout {
    pub(crate) fn new(system: &System, pipeline: &Pipeline) -> Result<Self, Error> {
        let scope = Scope { registry: &pipeline.environment.registry, named: &system.sets };
        let mut blocks = if system.is_only_encoder() { Vec::new() } else { scope.blocks(&system.cut())? };
        let lacking = |needs: Needs| needs.iter().find(|&need| !pipeline.offers(need));
        let mut unavailable: Vec<(String, Need)> = Vec::new();
        for Block { set, positions } in &mut blocks {
            let needs: Vec<_> = positions.iter().filter_map(|&position| lacking(set.columns[position].needs)).collect();
            for need in needs.iter().copied().collect::<Needs>().iter().filter(|&need| need != Need::ChosenVectors) {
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
        if blocks.is_empty() && system.finetune.is_none() {
            return Err(Error::NoFeatures);
        }
        let for_synonyms = [Need::Thesaurus, Need::Lemmas].into_iter().filter(|_| synonyms).collect();
        Ok(Self {
            needs: blocks.iter().flat_map(Block::columns).map(|column| column.needs).chain([for_synonyms]).collect(),
            left_out: unavailable
                .iter()
                .map(|(what, need)| format!("left out for want of {need} for {language}: {what}"))
                .collect(),
            variant: Variant { text: system.text.clone(), synonyms, symmetric: system.symmetric },
            finetune: pipeline.model_source("finetune").zip(system.finetune),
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
