//! The word lists of `languages/plain.toml`.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;

use super::piece::Piece;

pub(super) static LISTS: LazyLock<Lists> =
    LazyLock::new(|| toml::from_str(include_str!("../../languages/plain.toml")).expect("the bundled lists are valid"));

/// The file says what each list is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lists {
    pub greetings: Patterns,
    pub after_greeting: WordSet,
    pub pleas: Patterns,
    pub before_a_spoken_word: WordSet,
    pub questions: Patterns,
    pub function_words: WordSet,
    pub always_plain: WordSet,
    pub before_an_ordinary_word: WordSet,
    pub beside_a_literal: WordSet,
    pub between: WordSet,
    pub commands: WordSet,
    pub capitals_matter: WordSet,
    pub movable: WordSet,
    pub attaching: WordSet,
    pub determiners: WordSet,
    pub contractions: HashMap<String, String>,
}

#[derive(Deserialize)]
#[serde(from = "String")]
pub(super) struct WordSet(HashSet<String>);

impl From<String> for WordSet {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(String::from).collect())
    }
}

impl WordSet {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }
}

/// Each pattern is a row of choices between words.
#[derive(Deserialize)]
#[serde(from = "Vec<String>")]
pub(super) struct Patterns(Vec<Vec<WordSet>>);

impl From<Vec<String>> for Patterns {
    fn from(patterns: Vec<String>) -> Self {
        let choices = |pattern: &String| pattern.split(' ').map(|slot| slot.replace('|', " ").into()).collect();
        Self(patterns.iter().map(choices).collect())
    }
}

impl Patterns {
    /// The length of the first pattern that `pieces` start with.
    pub fn match_start(&self, pieces: &[Piece]) -> Option<usize> {
        let fits = |pattern: &&Vec<WordSet>| {
            pattern.len() <= pieces.len() && pattern.iter().zip(pieces).all(|(slot, piece)| slot.has(&piece.lower))
        };
        self.0.iter().find(fits).map(Vec::len)
    }
}
