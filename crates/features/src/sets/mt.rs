//! `mt`: translation metrics, with each sentence in turn as the reference (Madnani et al. 2012).

use samesay_abstractions::{Level, Pair};

use super::definition::Formula::{self, EachSide};
use super::definition::{Definition, formula_columns, push_values};
use crate::measures::{Overlap, bleu, chrf, meteor, ngram_overlaps, nist, ter};
use crate::{FeatureSet, Need};

/// The shared phrases of each length, and the metrics that score both directions in one pass.
struct Scores {
    overlaps: [Overlap; 4],
    chrf: [f64; 2],
    nist: [f64; 2],
    ter: [f64; 2],
    meteor: [f64; 2],
}

type Measure = Formula<fn(&Scores) -> f64, fn(&Scores, usize) -> f64>;

const ON_TOKENS: &[Definition<Measure>] = &[
    ("bleu1", "share of words that the other sentence has too", EachSide(|x, side| bleu(&x.overlaps[..1], side))),
    ("bleu2", "shared phrases of up to two words", EachSide(|x, side| bleu(&x.overlaps[..2], side))),
    ("bleu3", "shared phrases of up to three words", EachSide(|x, side| bleu(&x.overlaps[..3], side))),
    ("bleu4", "shared phrases of up to four words", EachSide(|x, side| bleu(&x.overlaps, side))),
    ("chrf", "shared runs of up to six letters", EachSide(|x, side| x.chrf[side])),
    ("nist", "shared words and phrases, repeated ones counting less", EachSide(|x, side| x.nist[side])),
    ("ter", "share of words to change or move to get the other sentence", EachSide(|x, side| x.ter[side])),
];
const ON_ALIGNMENT: &[Definition<Measure>] =
    &[("meteor", "words matched by form or meaning and kept together", EachSide(|x, side| x.meteor[side]))];

pub(super) fn set() -> FeatureSet {
    let mut columns = formula_columns("mt", ON_TOKENS, &[]);
    columns.extend(formula_columns("mt", ON_ALIGNMENT, &[Need::Lemmas, Need::AnyThesaurus]));
    FeatureSet::fixed("mt", "Translation metrics in both directions: BLEU, chrF, NIST, TER, METEOR", columns, compute)
}

fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let words = pair.words();
    let symbols = words.symbols(Level::Word);
    let [a, b] = words.sides.each_ref().map(|side| {
        let mut letters = Vec::with_capacity(8 * side.len());
        side.iter().for_each(|word| letters.extend(pair.context.language.folded(&word.token.form).map(u32::from)));
        letters
    });
    let links = pair.alignment().links().map(|(at, link)| (at, link.to));
    let scores = Scores {
        overlaps: ngram_overlaps(symbols),
        chrf: chrf([&a, &b]),
        nist: nist(symbols),
        ter: ter(symbols),
        meteor: meteor(links, words.sides.each_ref().map(Vec::len)),
    };
    push_values(ON_TOKENS, &scores, row);
    push_values(ON_ALIGNMENT, &scores, row);
}
