//! `contrast`: small changes that flip the meaning of a sentence. Each column counts one kind.

mod cases;
mod closed_classes;
mod opposites;
mod roles;
#[cfg(test)]
mod tests;

use samesay_abstractions::{Category, Pair, PlainWord, Sense};

use self::closed_classes::{category, dates, extra, names, negations, numbers, replaced};
use super::definition::{Definition, table};
use crate::{Column, FeatureSet, Need};

/// More changes of one kind than this say nothing new.
const MOST: usize = 3;

/// A word without a partner, and its place among its sentence's words.
#[derive(Clone, Copy)]
struct Leftover<'p, 'a> {
    at: usize,
    word: &'p PlainWord<'a>,
    sense: Option<Sense>,
}

/// What several columns are read from.
struct Changes<'p, 'a> {
    pair: &'p Pair<'a>,
    left: [Vec<Leftover<'p, 'a>>; 2],
    words: opposites::Replacements,
    roles: roles::Exchanges,
}

type Count = fn(&Changes<'_, '_>) -> usize;

#[rustfmt::skip]
const COLUMNS: &[Definition<Count>] = &[
    ("negation", "negations in only one sentence", negations),
    ("negation_moved", "negations that moved to another word", closed_classes::moved_negations),
    ("antonyms", "words replaced by their opposite", |x| x.words.antonyms),
    ("polarity", "the meaning is reversed by a negation or an opposite", |x| (negations(x) + x.words.antonyms) % 2),
    ("number", "numbers changed", |x| replaced(x, numbers)),
    ("number_extra", "numbers in only one sentence", |x| extra(x, numbers)),
    ("unit", "units changed", closed_classes::replaced_units),
    ("date", "dates or times changed", |x| replaced(x, dates)),
    ("date_extra", "dates or times in only one sentence", |x| extra(x, dates)),
    ("name", "names changed", |x| replaced(x, names)),
    ("name_extra", "names in only one sentence", |x| extra(x, names)),
    ("modality", "words such as must and may changed", |x| replaced(x, category(Category::Modality))),
    ("modality_extra", "words such as must and may in only one sentence", |x| extra(x, category(Category::Modality))),
    ("quantifier", "words such as all and some changed", |x| replaced(x, category(Category::Quantifier))),
    ("quantifier_extra", "words such as all and only in one sentence", |x| extra(x, category(Category::Quantifier))),
    ("question", "question words changed", |x| replaced(x, category(Category::Question))),
    ("person", "pronouns changed", |x| replaced(x, category(Category::Person))),
    ("relation", "words such as before and without changed", |x| x.words.relations),
    ("relation_moved", "words such as because and than that moved to another phrase", closed_classes::moved_relations),
    ("sibling", "words replaced by another of their kind", |x| x.words.siblings),
    ("near", "words replaced by a related word", |x| x.words.near),
    ("unrelated", "words replaced by an unrelated word", |x| x.words.unrelated),
    ("content_extra", "content words in only one sentence that replace nothing", |x| x.words.extra),
    ("exchanged", "words that took each other's place", |x| x.roles.exchanged),
    ("exchanged_in_list", "words that changed places in a list", |x| x.roles.listed),
    ("direction", "words such as from and to that were swapped", |x| x.roles.directions),
];
const PARSED_COLUMNS: &[Definition<Count>] = &[
    ("subject_object", "subjects and objects that were swapped", |x| x.roles.subject_object),
    ("voice", "verbs turned between active and passive", |x| x.roles.voices),
];

pub(super) fn set() -> FeatureSet {
    let parsed = table("contrast", PARSED_COLUMNS, &[Need::Parse]);
    let columns = table("contrast", COLUMNS, &[Need::Lemmas]).into_iter().chain(parsed);
    let columns = columns.map(|column: Column| column.needing([Need::AnyThesaurus])).collect();
    FeatureSet::fixed(
        "contrast",
        "Small changes that flip the meaning: negation, numbers, names, opposites, roles",
        columns,
        compute,
    )
}

fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let left = [0, 1].map(|side| {
        let leftover = |at| Leftover { at, word: &pair.words().sides[side][at], sense: pair.senses()[side][at] };
        pair.alignment().unaligned(side).map(leftover).collect::<Vec<_>>()
    });
    let changes =
        Changes { words: opposites::Replacements::new(pair, &left), roles: roles::Exchanges::new(pair), pair, left };
    row.extend(COLUMNS.iter().chain(PARSED_COLUMNS).map(|(.., count)| count(&changes).min(MOST) as f32));
}
