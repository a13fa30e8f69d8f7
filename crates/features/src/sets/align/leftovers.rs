//! How much of each sentence is aligned, and what is not.

use samesay_abstractions::{Match, Pair, PlainWord, Shape};
use samesay_depparse::Pos;

use crate::measures::ratio;
use crate::sets::definition::Formula::{self, EachSide, Whole};
use crate::sets::definition::{Definition, damped, formula_columns, push_values};
use crate::{Column, Need};

/// Words that start with this many equal letters are likely forms or spellings of one.
const PREFIX: usize = 4;

/// What the alignment leaves of each sentence.
struct Leftovers<'p, 'a> {
    pair: &'p Pair<'a>,
    words: [Vec<&'p PlainWord<'a>>; 2],
    /// The first letters of the content words among them, sorted.
    prefixes: [Vec<u64>; 2],
}

type Measure = Formula<fn(&Leftovers<'_, '_>) -> f64, fn(&Leftovers<'_, '_>, usize) -> f64>;

#[rustfmt::skip]
const UNTAGGED: &[Definition<Measure>] = &[
    ("coverage", "share of words matched", EachSide(|x, side| x.coverage(side))),
    ("content_coverage", "share of content words matched", EachSide(|x, side| x.content_coverage(side))),
    ("loose_coverage", "share of content words matched or spelt like another", EachSide(|x, side| x.loose_coverage(side))),
    ("longest_gap", "longest stretch of unmatched words", EachSide(|x, side| damped(x.gaps(side).max().unwrap_or(0)))),
    ("gaps", "stretches of unmatched words", EachSide(|x, side| damped(x.gaps(side).filter(|&gap| gap > 0).count()))),
    ("edge_gaps", "unmatched words at the start and end", EachSide(|x, side| damped(x.edge_gaps(side)))),
    ("left.content", "unmatched content words", EachSide(|x, side| x.left(side, |word| word.is_content()))),
    ("left.function", "unmatched function words", EachSide(|x, side| x.left(side, |word| !word.is_content()))),
    ("left.names", "unmatched names", EachSide(|x, side| x.left(side, |word| word.is_name()))),
    ("left.numbers", "unmatched numbers", EachSide(|x, side| x.left(side, |word| word.word.shape == Shape::Number))),
];
const TAGGED: &[Definition<Measure>] = &[
    ("left.nouns", "unmatched nouns", EachSide(|x, side| x.left_tagged(side, Pos::Noun))),
    ("left.verbs", "unmatched verbs", EachSide(|x, side| x.left_tagged(side, Pos::Verb))),
    ("left.adjectives", "unmatched adjectives", EachSide(|x, side| x.left_tagged(side, Pos::Adj))),
    ("left.adverbs", "unmatched adverbs", EachSide(|x, side| x.left_tagged(side, Pos::Adv))),
];
const MATCHES: &[Definition<Measure>] = &[
    ("same_stem", "share of words matched in another form", Whole(|x| x.matched(Match::SameStem))),
    ("synonym", "share of words matched with a synonym", Whole(|x| x.matched(Match::Synonym))),
    ("family", "share of words matched with a word of their family", Whole(|x| x.matched(Match::Family))),
];

pub(super) fn columns() -> Vec<Column> {
    let mut columns = formula_columns("align", UNTAGGED, &[]);
    columns.extend(formula_columns("align", TAGGED, &[Need::Tags]));
    columns.extend(formula_columns("align", MATCHES, &[]));
    columns
}

pub(super) fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let words = [0, 1].map(|side| pair.unaligned(side).collect::<Vec<_>>());
    let prefixes = words.each_ref().map(|words| sorted_prefixes(pair, words));
    let leftovers = Leftovers { pair, words, prefixes };
    for definitions in [UNTAGGED, TAGGED, MATCHES] {
        push_values(definitions, &leftovers, row);
    }
}

fn sorted_prefixes(pair: &Pair<'_>, words: &[&PlainWord<'_>]) -> Vec<u64> {
    let letters =
        words.iter().filter(|word| word.is_content()).map(|word| pair.context.language.folded(&word.token.form));
    let mut prefixes: Vec<_> = letters.map(|word| word.take(PREFIX).fold(0, |key, c| key << 16 | c as u64)).collect();
    prefixes.sort_unstable();
    prefixes
}

impl Leftovers<'_, '_> {
    fn coverage(&self, side: usize) -> f64 {
        1.0 - ratio(self.words[side].len(), self.pair.words().sides[side].len())
    }

    fn content_coverage(&self, side: usize) -> f64 {
        1.0 - ratio(self.prefixes[side].len(), self.content_words(side))
    }

    fn loose_coverage(&self, side: usize) -> f64 {
        let unlike = self.prefixes[side].iter().filter(|prefix| self.prefixes[1 - side].binary_search(prefix).is_err());
        1.0 - ratio(unlike.count(), self.content_words(side))
    }

    fn content_words(&self, side: usize) -> usize {
        self.pair.words().sides[side].iter().filter(|word| word.is_content()).count()
    }

    /// How many words stand before, between and after the aligned ones.
    fn gaps(&self, side: usize) -> impl Iterator<Item = usize> {
        self.pair.alignment().0[side].split(Option::is_some).map(<[_]>::len)
    }

    fn edge_gaps(&self, side: usize) -> usize {
        let mut gaps = self.gaps(side);
        gaps.next().unwrap_or(0) + gaps.last().unwrap_or(0)
    }

    fn left(&self, side: usize, keep: impl Fn(&PlainWord<'_>) -> bool) -> f64 {
        damped(self.words[side].iter().filter(|word| keep(word)).count())
    }

    fn left_tagged(&self, side: usize, pos: Pos) -> f64 {
        self.left(side, |word| word.token.pos == pos)
    }

    /// The share of both sentences' words that are matched in one way.
    fn matched(&self, by: Match) -> f64 {
        let [a, b] = &self.pair.words().sides;
        ratio(2 * self.pair.alignment().links().filter(|(_, link)| link.by == by).count(), a.len() + b.len())
    }
}
