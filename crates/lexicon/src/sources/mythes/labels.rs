//! What the labels of a MyThes term say about its relation to the headword.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::Reading;

/// How the labels of opposites begin, in samesay 0.1.0. The last is the spelling in LibreOffice's Spanish file.
const FIRST_ANTONYM: &[&str] = &["anton", "антоним", "antón", "antï"];
const FURTHER_ANTONYM: &[&str] = &["antòn", "antôn", "антонім", "andheiti", "protipomenka"];

/// How the labels of broader, narrower and merely related terms begin, in samesay 0.1.0.
const FIRST_LOOSER: &[&str] = &[
    "generic term",
    "similar term",
    "related term",
    "сходный термин",
    "связанный термин",
    "oberbegriff",
    "unterbegriff",
    "pojęcie podrzędne",
    "pojęcie nadrzędne",
];
const FURTHER_LOOSER: &[&str] =
    &["nadpomenka", "podpomenka", "yfirheiti", "undirheiti", "overbegreb", "underbegreb", "kategória"];

static NEUTRAL_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("neutral.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).collect()
});

/// What a term is to its headword. Where its labels disagree, the greatest counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Relation {
    Synonym,
    /// Holds the label that is not understood.
    Unknown(String),
    Antonym,
    Looser,
}

impl Relation {
    /// What the remarks in round brackets say.
    pub fn of_term(term: &str, reading: Reading) -> Self {
        let remarks = term.split(['(', ')']).skip(1).step_by(2);
        remarks.map(|remark| Self::of_label(remark, reading)).max().unwrap_or(Self::Synonym)
    }

    /// What the first field of a sense says. Its label may be bare, or in round or square brackets.
    pub fn of_sense(tag: &str, reading: Reading) -> Self {
        if reading == Reading::FirstRelease || tag.contains('(') {
            return Self::of_term(tag, reading);
        }
        Self::of_label(tag.split(['[', ']']).nth(1).unwrap_or(tag), reading)
    }

    fn of_label(label: &str, reading: Reading) -> Self {
        let label = label.to_lowercase();
        if begins_with_any(&label, FIRST_LOOSER) {
            Self::Looser
        } else if begins_with_any(&label, FIRST_ANTONYM) {
            Self::Antonym
        } else if reading == Reading::FirstRelease || is_neutral(&label) {
            Self::Synonym
        } else if begins_with_any(&label, FURTHER_LOOSER) {
            Self::Looser
        } else if begins_with_any(&label, FURTHER_ANTONYM) || label == "ant" {
            Self::Antonym
        } else {
            Self::Unknown(label.trim().to_owned())
        }
    }
}

fn begins_with_any(label: &str, beginnings: &[&str]) -> bool {
    beginnings.iter().any(|beginning| label.starts_with(beginning))
}

fn is_neutral(label: &str) -> bool {
    let words = label.split(|letter: char| letter.is_whitespace() || ".,;/-?".contains(letter));
    words.filter(|word| !word.is_empty()).all(|word| NEUTRAL_WORDS.contains(word))
}
