//! Resolves a system's sets and patterns to the columns that a pipeline can compute.

use samesay_features::{Need, Needs, Registry};

use crate::cut::Block;
use crate::layout::Variant;
use crate::order::TextOrder;
use crate::{Error, Layout, Pipeline, Scope, System};

impl System {
    /// Its columns, or why `pipeline` cannot compute them.
    pub fn layout(&self, pipeline: &Pipeline, registry: &Registry) -> Result<Layout, Error> {
        let order = TextOrder::of_keys(self.symmetric, self.is_ordered())?;
        if self.is_only_encoder() {
            return Ok(Layout::default());
        }
        let blocks = Scope { registry: &order.sets(registry), named: &self.sets }.blocks(&self.cut())?;
        let variant = Variant { text: self.text.clone(), synonyms: self.synonyms, order };
        available(blocks, variant, self.skip_unavailable, pipeline)
    }
}

/// The layout of `blocks`. What `pipeline` lacks the means for is an error, or is left out if `may_skip`.
pub(crate) fn available(
    mut blocks: Vec<Block>,
    mut variant: Variant,
    may_skip: bool,
    pipeline: &Pipeline,
) -> Result<Layout, Error> {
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
    if variant.synonyms && !pipeline.offers(Need::Thesaurus) {
        variant.synonyms = false;
        unavailable.push(("`synonyms`".into(), Need::Thesaurus));
    }

    let language = &pipeline.language.name;
    if let Some((what, need)) = unavailable.first().filter(|_| !may_skip || blocks.is_empty()).cloned() {
        return Err(Error::Unavailable { what, need, language: language.clone() });
    }
    if blocks.is_empty() {
        return Err(Error::NoFeatures);
    }
    let left_out = unavailable.iter().map(|(what, need)| format!("left out for want of {need} for {language}: {what}"));
    Ok(Layout { left_out: left_out.collect(), ..Layout::new(blocks, variant) })
}
