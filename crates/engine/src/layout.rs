//! The columns that a system learns from, and the options that they are computed with.

use samesay_abstractions::TextOptions;
use samesay_features::{Column, FeatureSet, Need, Needs};

use crate::cut::Block;
use crate::order::TextOrder;

/// The options that change the values of a feature set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variant {
    pub text: TextOptions,
    pub synonyms: bool,
    pub order: TextOrder,
}

/// The columns of a system, in order.
#[derive(Clone, Default)]
pub struct Layout {
    pub(crate) blocks: Vec<Block>,
    pub(crate) variant: Variant,
    /// What must be loaded or annotated to compute them.
    pub needs: Needs,
    /// What was left out for want of the means to compute it, for the user to see.
    pub left_out: Vec<String>,
}

impl Layout {
    pub(crate) fn new(blocks: Vec<Block>, variant: Variant) -> Self {
        let mut needs: Needs = blocks.iter().flat_map(Block::columns).map(|column| column.needs).collect();
        if variant.synonyms {
            needs = needs | [Need::Thesaurus, Need::Lemmas].into_iter().collect();
        }
        Self { blocks, variant, needs, left_out: Vec::new() }
    }

    /// Each column.
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.blocks.iter().flat_map(Block::columns)
    }

    /// Each set that gives a column.
    pub fn sets(&self) -> impl Iterator<Item = &FeatureSet> {
        self.blocks.iter().map(|block| &*block.set)
    }

    /// A column in plain words. A symmetric system sees the shorter sentence first.
    pub fn meaning(&self, column: &Column) -> String {
        match self.variant.order {
            TextOrder::Symmetric => {
                column.meaning.replace("the first", "the shorter").replace("the second", "the longer")
            }
            TextOrder::Unordered | TextOrder::Ordered => column.meaning.clone(),
        }
    }

    /// The names of the columns at `positions`.
    pub fn names(&self, positions: &[usize]) -> Vec<String> {
        let columns: Vec<_> = self.columns().collect();
        positions.iter().map(|&position| columns[position].name.clone()).collect()
    }
}
