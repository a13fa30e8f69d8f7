//! The steps that flips and rewordings share.

use std::ops::Range;

use samesay_depparse::{Pos, Relation, Sentence};

use super::Editor;
use super::vocabulary::Kinship;
use crate::editing::{children, phrase, splice};

pub(super) const DATES: &[&str] = &[
    "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday",
    "January|February|March|April|June|July|August|September|October|November|December",
    "today|tomorrow|yesterday",
    "morning|afternoon|evening|night",
    "week|month|year",
    "summer|winter|autumn",
];
pub(super) const UNITS: &[&str] = &[
    "seconds|minutes|hours|days|weeks|months|years",
    "dollars|euros|pounds|percent",
    "miles|kilometres|metres|feet",
    "grams|kilograms|tons|litres",
];

/// The phrases of a group.
pub(super) fn choices(group: &str) -> impl Iterator<Item = &str> {
    group.split('|')
}

pub(super) fn root(sentence: &Sentence) -> Option<usize> {
    sentence.tokens.iter().position(|token| token.relation == Relation::Root)
}

/// The place of the final stop, or the end.
pub(super) fn end(sentence: &Sentence) -> usize {
    sentence.tokens.iter().rposition(|token| token.pos != Pos::Punct).map_or(0, |last| last + 1)
}

/// The phrase of the first dependent of `head` that has this relation.
pub(super) fn dependent(sentence: &Sentence, head: usize, relation: Relation) -> Option<Range<usize>> {
    phrase(sentence, children(sentence, head, relation).next()?)
}

/// The places of the tokens with one of these tags.
pub(super) fn tagged(sentence: &Sentence, tags: &[Pos]) -> impl Iterator<Item = usize> {
    (0..sentence.tokens.len()).filter(|&at| tags.contains(&sentence.tokens[at].pos))
}

/// Replaces a phrase of one of the groups by another of its group. A phrase in brackets is only ever put in.
pub(super) fn substitute(sentence: &Sentence, editor: &mut Editor<'_>, groups: &[&str]) -> Option<String> {
    let mut found = Vec::new();
    for (group, old) in groups.iter().flat_map(|group| choices(group).map(move |old| (group, old))) {
        let length = old.split(' ').count();
        for (at, tokens) in sentence.tokens.windows(length).enumerate() {
            if tokens.iter().zip(old.split(' ')).all(|(token, word)| token.form.eq_ignore_ascii_case(word)) {
                found.push((at..at + length, group, old));
            }
        }
    }
    let (span, group, old) = editor.random.pick(found)?;
    let new = editor.random.pick(choices(group).filter(|&new| new != old))?;
    splice(sentence, &[(span, new.trim_matches(['(', ')']))])
}

/// Replaces a word with one of these tags by a relative.
pub(super) fn replace(sentence: &Sentence, editor: &mut Editor<'_>, tags: &[Pos], kinship: Kinship) -> Option<String> {
    editor.random.sample(tagged(sentence, tags), 3).into_iter().find_map(|at| {
        let new = editor.random.pick(editor.vocabulary.relatives(sentence, at, kinship))?;
        splice(sentence, &[(at..at + 1, new)])
    })
}

/// Puts one of a group's phrases after the root's auxiliary or copula, or else before the root if it is a verb.
pub(super) fn qualify(sentence: &Sentence, editor: &mut Editor<'_>, group: &str) -> Option<String> {
    let root = root(sentence)?;
    let at = auxiliary(sentence, root).map(|at| at + 1).or((sentence.tokens[root].pos == Pos::Verb).then_some(root))?;
    splice(sentence, &[(at..at, editor.random.pick(choices(group))?)])
}

pub(super) fn auxiliary(sentence: &Sentence, head: usize) -> Option<usize> {
    [Relation::Aux, Relation::AuxPass, Relation::Cop].into_iter().flat_map(|aux| children(sentence, head, aux)).min()
}

/// A number below a thousand in words.
pub(super) fn spelt(number: usize) -> Option<String> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    match number {
        0..20 => SMALL.split(' ').nth(number).map(String::from),
        20..100 if number.is_multiple_of(10) => TENS.split(' ').nth(number / 10 - 2).map(String::from),
        20..100 => Some(format!("{}-{}", spelt(number / 10 * 10)?, spelt(number % 10)?)),
        100..1000 if number.is_multiple_of(100) => Some(format!("{} hundred", spelt(number / 100)?)),
        _ => None,
    }
}
