//! Negations, numbers, dates, names and other words that a sentence cannot change and stay the same.

use std::collections::BTreeSet;

use samesay_abstractions::{Category, PlainWord, Role, Sense, Shape, TokenId};

use super::{Changes, Leftover};

/// What a word of some kind stands for; `None` if it is of another kind.
pub(super) trait Kind: Fn(&Leftover<'_, '_>) -> Option<TokenId> {}
impl<F: Fn(&Leftover<'_, '_>) -> Option<TokenId>> Kind for F {}

pub(super) fn numbers(left: &Leftover<'_, '_>) -> Option<TokenId> {
    match left.sense {
        _ if left.word.is_time() => None,
        Some(sense @ (Sense::Number(_) | Sense::Measure(..))) => Some(sense.id()),
        _ => (left.word.word.shape == Shape::Number).then_some(left.word.word.folded),
    }
}

pub(super) fn dates(left: &Leftover<'_, '_>) -> Option<TokenId> {
    left.word.is_time().then_some(left.word.lemma)
}

/// Codes and signs, such as `C++` and `v2.1`, name things too.
pub(super) fn names(left: &Leftover<'_, '_>) -> Option<TokenId> {
    let word = left.word;
    let is_code = || {
        word.word.shape != Shape::Number && word.token.form.contains(|c: char| c.is_ascii_digit() || "+#".contains(c))
    };
    (left.sense.is_none() && !word.is_time() && (word.is_name() || is_code())).then_some(word.lemma)
}

pub(super) fn category(wanted: Category) -> impl Kind {
    move |left: &Leftover<'_, '_>| {
        left.sense.filter(|sense| matches!(sense, Sense::Group(own, _) if *own == wanted)).map(Sense::id)
    }
}

/// A unit that is written onto its number counts too, though the number has a partner.
pub(super) fn replaced_units(changes: &Changes<'_, '_>) -> usize {
    let [a, b] = changes.pair.senses().each_ref().map(|senses| {
        let unit = |sense: &Option<Sense>| match *sense {
            Some(Sense::Group(Category::Unit, unit) | Sense::Measure(_, unit)) => Some(unit),
            _ => None,
        };
        senses.iter().filter_map(unit).collect::<BTreeSet<_>>()
    });
    a.difference(&b).count().min(b.difference(&a).count())
}

/// For each sentence, the distinct things of a kind that the other does not mention at all.
fn unshared(changes: &Changes<'_, '_>, kind: impl Kind) -> [usize; 2] {
    [0, 1].map(|side| {
        let mut own: Vec<_> = changes.left[side].iter().filter_map(&kind).collect();
        own.sort_unstable();
        own.dedup();
        if own.is_empty() {
            return 0;
        }
        let opposite = changes.pair.words().sides[1 - side].iter().zip(&changes.pair.senses()[1 - side]).enumerate();
        let mut mentioned: Vec<_> =
            opposite.filter_map(|(at, (word, &sense))| kind(&Leftover { at, word, sense })).collect();
        mentioned.sort_unstable();
        own.iter().filter(|thing| mentioned.binary_search(thing).is_err()).count()
    })
}

/// How many things of a kind were replaced by others.
pub(super) fn replaced(changes: &Changes<'_, '_>, kind: impl Kind) -> usize {
    let [a, b] = unshared(changes, kind);
    a.min(b)
}

/// How many were added or dropped.
pub(super) fn extra(changes: &Changes<'_, '_>, kind: impl Kind) -> usize {
    let [a, b] = unshared(changes, kind);
    a.abs_diff(b)
}

/// Words that negate together, as in `никто не` or `neither … nor`, count once.
pub(super) fn negations(changes: &Changes<'_, '_>) -> usize {
    let [a, b] = changes
        .pair
        .senses()
        .each_ref()
        .map(|senses| senses.iter().filter(|&&sense| sense == Some(Sense::Negation)).count());
    if a.min(b) == 0 { a.max(b).min(1) } else { a.abs_diff(b) }
}

/// Matched negations that now apply to another word.
pub(super) fn moved_negations(changes: &Changes<'_, '_>) -> usize {
    moved(changes, |at| changes.pair.senses()[0][at] == Some(Sense::Negation))
}

/// Matched words such as `because` and `than` that now introduce another phrase.
pub(super) fn moved_relations(changes: &Changes<'_, '_>) -> usize {
    let words = &changes.pair.words().sides[0];
    moved(changes, |i| {
        let is_relation = matches!(changes.pair.senses()[0][i], Some(Sense::Group(Category::Relation, _)));
        is_relation && !words[i].word.is(Role::Conjunction)
    })
}

/// Links that `keep` accepts, where the next content words are both matched, but not with each other.
fn moved(changes: &Changes<'_, '_>, keep: impl Fn(usize) -> bool) -> usize {
    let (pair, links) = (changes.pair, &changes.pair.alignment().0);
    let next = |side: usize, at: usize| {
        Some(at + 1 + pair.words().sides[side][at + 1..].iter().position(PlainWord::is_content)?)
    };
    let has_moved = |i: usize, j: usize| {
        let (one, other) = (next(0, i)?, next(1, j)?);
        Some(links[0][one]?.to != other && links[1][other].is_some())
    };
    pair.alignment().links().filter(|&(i, link)| keep(i) && has_moved(i, link.to) == Some(true)).count()
}
