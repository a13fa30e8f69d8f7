//! What the labels of a MyThes term say about its relation to the headword.

use std::collections::HashSet;
use std::sync::LazyLock;

/// How the labels of opposites begin. `antï` is the spelling in LibreOffice's Spanish file.
const ANTONYM: &[&str] =
    &["anton", "антоним", "antón", "antï", "antòn", "antôn", "антонім", "andheiti", "protipomenka"];

/// How the labels of broader, narrower and merely related terms begin.
const LOOSER: &[&str] = &[
    "generic term",
    "similar term",
    "related term",
    "сходный термин",
    "связанный термин",
    "oberbegriff",
    "unterbegriff",
    "pojęcie podrzędne",
    "pojęcie nadrzędne",
    "nadpomenka",
    "podpomenka",
    "yfirheiti",
    "undirheiti",
    "overbegreb",
    "underbegreb",
    "kategória",
];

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
    pub fn of_term(term: &str) -> Self {
        let remarks = term.split(['(', ')']).skip(1).step_by(2);
        remarks.map(Self::of_label).max().unwrap_or(Self::Synonym)
    }

    /// What the first field of a sense says. Its label may be bare, or in round or square brackets.
    pub fn of_sense(tag: &str) -> Self {
        if tag.contains('(') {
            return Self::of_term(tag);
        }
        Self::of_label(tag.split(['[', ']']).nth(1).unwrap_or(tag))
    }

    fn of_label(label: &str) -> Self {
        let label = label.to_lowercase();
        if begins_with_any(&label, LOOSER) {
            Self::Looser
        } else if begins_with_any(&label, ANTONYM) || label == "ant" {
            Self::Antonym
        } else if is_neutral(&label) {
            Self::Synonym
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
