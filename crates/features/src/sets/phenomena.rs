//! Automatic detectors of the linguistic phenomena in Tables III and IV of Pronoza and Yagunova 2015.

use samesay_abstractions::{Match, Pair, PlainWord, Shape};
use samesay_depparse::Pos;

use super::definition::{Definition, table};
use crate::{FeatureSet, Need};

/// One content word more or less is as often a rewording as new information.
const LEAST_NEW_WORDS: usize = 2;

type Detector = (fn(&Pair<'_>) -> bool, Need);

const COLUMNS: &[Definition<Detector>] = &[
    ("different_content", "different content", (different_content, Need::Lemmas)),
    ("numeral", "numeral", (|pair| unaligned(pair).any(|word| is_numeral(word) && !word.is_time()), Need::Lemmas)),
    ("different_time", "different time", (|pair| unaligned(pair).any(PlainWord::is_time), Need::Lemmas)),
    ("reordering", "reordering", (reordering, Need::Lemmas)),
    (
        "synonymy",
        "synonymy",
        (|pair| pair.alignment().links().any(|(_, link)| link.by == Match::Synonym), Need::Thesaurus),
    ),
    ("negation", "negation", (|pair| pair.sides[0].is_negated() != pair.sides[1].is_negated(), Need::Lemmas)),
    ("voice", "change of voice", (change_of_voice, Need::Parse)),
];

pub(super) fn set() -> FeatureSet {
    let columns = table("phenomena", COLUMNS, &[Need::Lemmas]).into_iter().zip(COLUMNS);
    let columns = columns.map(|(column, (.., (_, need)))| column.needing([*need])).collect();
    FeatureSet::fixed("phenomena", "Automatic detectors for error analysis, each 1 or 0", columns, |pair, row| {
        row.extend(COLUMNS.iter().map(|(.., (detect, _))| f32::from(detect(pair))));
    })
}

fn unaligned<'p, 'a>(pair: &'p Pair<'a>) -> impl Iterator<Item = &'p PlainWord<'a>> {
    (0..2).flat_map(|side| pair.unaligned(side))
}

fn is_numeral(word: &PlainWord<'_>) -> bool {
    word.word.shape == Shape::Number || word.token.pos == Pos::Num
}

fn different_content(pair: &Pair<'_>) -> bool {
    let is_news = |word: &&PlainWord<'_>| word.is_content() && !is_numeral(word) && !word.is_time();
    (0..2).any(|side| pair.unaligned(side).filter(is_news).count() >= LEAST_NEW_WORDS)
}

fn reordering(pair: &Pair<'_>) -> bool {
    let words = &pair.words().sides[0];
    !pair.alignment().links().filter(|&(at, _)| words[at].is_content()).map(|(_, link)| link.to).is_sorted()
}

/// A verb that both sentences have is passive in only one.
fn change_of_voice(pair: &Pair<'_>) -> bool {
    let passives = pair.sides.map(|side| side.passives());
    let [a, b] = &pair.words().sides;
    pair.alignment().links().map(|(at, link)| (&a[at], &b[link.to])).any(|(one, other)| {
        one.token.pos == Pos::Verb && other.token.pos == Pos::Verb && passives[0][one.index] != passives[1][other.index]
    })
}
