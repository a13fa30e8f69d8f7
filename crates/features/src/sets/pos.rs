//! Overlap by part of speech (Pronoza and Yagunova 2015, section V-B).

use samesay_abstractions::PlainWord;
use samesay_depparse::Pos;

use super::definition::{Definition, table};
use crate::measures::Overlap;
use crate::{FeatureSet, Need};

type Filter = fn(&PlainWord<'_>) -> bool;

const COLUMNS: &[Definition<Filter>] = &[
    ("nouns", "overlap of nouns", |word| matches!(word.token.pos, Pos::Noun | Pos::Propn)),
    ("verbs", "overlap of verbs", |word| word.token.pos == Pos::Verb),
    ("adjectives", "overlap of adjectives", |word| word.token.pos == Pos::Adj),
    ("adverbs", "overlap of adverbs", |word| word.token.pos == Pos::Adv),
    ("function_words", "overlap of function words", |word| !word.is_content()),
];

pub(super) fn set() -> FeatureSet {
    FeatureSet::fixed(
        "pos",
        "Overlap of lemmas by part of speech",
        table("pos", COLUMNS, &[Need::Tags]),
        |pair, row| {
            row.extend(
                COLUMNS.iter().map(|(.., keep)| Overlap::of(&pair.words().lemmas_where(keep)).agreement() as f32),
            );
        },
    )
}
