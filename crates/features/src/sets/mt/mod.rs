//! `mt`: translation metrics, with each sentence in turn as the reference (Madnani et al. 2012).

use samesay_abstractions::{Level, Pair};

use super::{min_and_max, ordered};
use crate::measures::{bleu, chrf, meteor, ngram_overlaps, nist, ter};
use crate::{FeatureSet, Need};

const ON_TOKENS: [(&str, &str); 7] = [
    ("mt.bleu1", "share of words that the other sentence has too"),
    ("mt.bleu2", "shared phrases of up to two words"),
    ("mt.bleu3", "shared phrases of up to three words"),
    ("mt.bleu4", "shared phrases of up to four words"),
    ("mt.chrf", "shared runs of up to six letters"),
    ("mt.nist", "shared words and phrases, repeated ones counting less"),
    ("mt.ter", "share of words to change or move to get the other sentence"),
];

pub(super) fn set() -> FeatureSet {
    let meteor = min_and_max("mt.meteor", "words matched by form or meaning and kept together")
        .map(|column| column.needing([Need::Lemmas, Need::AnyThesaurus]));
    let columns = ON_TOKENS.into_iter().flat_map(|(name, meaning)| min_and_max(name, meaning)).chain(meteor).collect();
    FeatureSet::fixed("mt", "Translation metrics in both directions: BLEU, chrF, NIST, TER, METEOR", columns, compute)
}

fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let words = pair.words();
    let symbols = words.symbols(Level::Word);
    let overlaps = ngram_overlaps::<4>(symbols);
    let bleus = [1, 2, 3, 4].map(|orders| [0, 1].map(|candidate| bleu(&overlaps[..orders], candidate)));
    let [a, b] = words.sides.each_ref().map(|side| {
        let mut letters = Vec::with_capacity(8 * side.len());
        side.iter().for_each(|word| letters.extend(pair.context.language.folded(&word.token.form).map(u32::from)));
        letters
    });
    let links = pair.alignment().links().map(|(at, link)| (at, link.to));
    let others = [chrf([&a, &b]), nist(symbols), ter(symbols), meteor(links, words.sides.each_ref().map(Vec::len))];
    row.extend(bleus.into_iter().chain(others).flat_map(ordered).map(|value| value as f32));
}
