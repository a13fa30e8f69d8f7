//! How much of each sentence is aligned, and what is not.

use samesay_abstractions::{Match, Pair, PlainWord, Shape};
use samesay_depparse::Pos;

use super::{damped, push_sides};
use crate::measures::ratio;
use crate::sets::{Definition, min_and_max};
use crate::{Column, Need};

type Filter = fn(&PlainWord<'_>) -> bool;

const UNTAGGED_KINDS: &[Definition<Filter>] = &[
    ("content", "content words", |word| word.is_content()),
    ("function", "function words", |word| !word.is_content()),
    ("names", "names", |word| word.is_name()),
    ("numbers", "numbers", |word| word.word.shape == Shape::Number),
];
const TAGGED_KINDS: &[Definition<Filter>] = &[
    ("nouns", "nouns", |word| word.token.pos == Pos::Noun),
    ("verbs", "verbs", |word| word.token.pos == Pos::Verb),
    ("adjectives", "adjectives", |word| word.token.pos == Pos::Adj),
    ("adverbs", "adverbs", |word| word.token.pos == Pos::Adv),
];
const MATCHES: [(Match, &str); 3] = [
    (Match::SameStem, "in another form"),
    (Match::Synonym, "with a synonym"),
    (Match::Family, "with a word of their family"),
];

/// Words that start with this many equal letters are likely forms or spellings of one.
const PREFIX: usize = 4;

pub(super) fn columns() -> Vec<Column> {
    let kind = |(name, meaning, _): &Definition<Filter>| {
        min_and_max(&format!("align.left.{name}"), &format!("unmatched {meaning}"))
    };
    let by =
        |(by, how)| Column::new(format!("align.{}", Match::name(Some(by))), format!("share of words matched {how}"));
    let mut columns = Vec::new();
    columns.extend(min_and_max("align.coverage", "share of words matched"));
    columns.extend(min_and_max("align.content_coverage", "share of content words matched"));
    columns.extend(min_and_max("align.loose_coverage", "share of content words matched or spelt like another"));
    columns.extend(min_and_max("align.longest_gap", "longest stretch of unmatched words"));
    columns.extend(min_and_max("align.gaps", "stretches of unmatched words"));
    columns.extend(min_and_max("align.edge_gaps", "unmatched words at the start and end"));
    columns.extend(UNTAGGED_KINDS.iter().flat_map(kind));
    columns.extend(TAGGED_KINDS.iter().flat_map(kind).map(|column| column.needing([Need::Tags])));
    columns.extend(MATCHES.map(by));
    columns
}

pub(super) fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let (words, links) = (&pair.words().sides, &pair.alignment().0);
    let left = [0, 1].map(|side| pair.unaligned(side).collect::<Vec<_>>());
    let left_content = |side: usize| left[side].iter().filter(|word| word.is_content());
    let content = |side: usize| words[side].iter().filter(|word| word.is_content()).count();
    let starts = [0, 1].map(|side| {
        let start = |word: &&PlainWord<'_>| {
            pair.context.language.folded(&word.token.form).take(PREFIX).fold(0, |key, c| key << 16 | c as u64)
        };
        let mut starts: Vec<_> = left_content(side).map(start).collect();
        starts.sort_unstable();
        starts
    });
    let unlike =
        |side: usize| starts[side].iter().filter(|start| starts[1 - side].binary_search(start).is_err()).count();
    let gaps = |side: usize| links[side].split(Option::is_some).map(<[_]>::len);

    push_sides(row, |side| 1.0 - ratio(left[side].len(), words[side].len()));
    push_sides(row, |side| 1.0 - ratio(left_content(side).count(), content(side)));
    push_sides(row, |side| 1.0 - ratio(unlike(side), content(side)));
    push_sides(row, |side| damped(gaps(side).max().unwrap_or(0)));
    push_sides(row, |side| damped(gaps(side).filter(|&length| length > 0).count()));
    push_sides(row, |side| damped(gaps(side).next().unwrap_or(0) + gaps(side).skip(1).last().unwrap_or(0)));
    for (.., keep) in UNTAGGED_KINDS.iter().chain(TAGGED_KINDS) {
        push_sides(row, |side| damped(left[side].iter().filter(|word| keep(word)).count()));
    }
    let matched = |by: Match| pair.alignment().links().filter(|(_, link)| link.by == by).count();
    row.extend(MATCHES.map(|(by, _)| ratio(2 * matched(by), words[0].len() + words[1].len()) as f32));
}
