//! What is known of a word from its spelling alone, worked out once for each word type.

use std::cell::RefCell;
use std::iter::once;

use foldhash::HashMap;
use serde::Deserialize;
use snowball_stemmers_rs::Stemmer;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Language;

/// A thread forgets its word types when it has seen this many, which bounds its memory at 8 MB.
const CACHED_TYPES: usize = 110_000;

/// The digit of each letter from A to Z in American Soundex. Those with `0` are not written.
const SOUNDEX_DIGITS: &[u8; 26] = b"01230120022455012623010202";

/// Signs that mean something on their own, and so are not punctuation.
const SYMBOLS: &str = "%$£€¥₽+=<>&№°±×÷≤≥≠";

thread_local! {
    static WORD_TYPES: RefCell<HashMap<u64, Word>> = RefCell::default();
}

/// A string's identity: its 64-bit hash, which needs no table shared between threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TokenId(pub u64);

impl TokenId {
    /// The identity of `text`.
    #[inline]
    pub fn of(text: &str) -> Self {
        Self(xxh3_64(text.as_bytes()))
    }

    /// The identity of this string followed by another.
    #[inline]
    pub fn followed_by(self, next: Self) -> Self {
        Self((self.0.rotate_left(23) ^ next.0).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}

/// The word lists of a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// `not`, `never`.
    Negation,
    /// `June`.
    Month,
    /// `May`, which names a month only beside a number.
    MonthBesideNumber,
    /// `Friday`.
    Weekday,
    /// `yesterday`, `week`: other words that say when.
    Time,
    /// `p.m.`, `GMT`.
    Clock,
    /// `%`, `percent`.
    Percent,
    /// `$`, `euros`.
    Currency,
    /// `million`.
    Scale,
    /// `and`, `or`: what joins a list whose order does not matter.
    Conjunction,
    /// `the`, `of`: the commonest words that carry no content.
    Function,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Roles(u32);

impl Roles {
    pub(crate) fn insert(&mut self, role: Role) {
        self.0 |= 1 << role as u32;
    }
}

/// The kind of characters that a token is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Starts with a small letter, or one without case.
    Lower,
    /// Starts with a capital.
    Capitalised,
    /// Starts with a digit, after any sign or decimal point.
    Number,
    /// A sign with a meaning, such as `%` or an emoji.
    Symbol,
    /// Stops, quotes, brackets and dashes.
    Punctuation,
}

impl Shape {
    fn of(form: &str) -> Self {
        let is_symbol = |c| SYMBOLS.contains(c) || matches!(c, '\u{2600}'..='\u{27BF}' | '\u{1F300}'..='\u{1FAFF}');
        match form.chars().find(|c| c.is_alphanumeric()) {
            Some(first) if first.is_numeric() => Self::Number,
            Some(first) if first.is_uppercase() => Self::Capitalised,
            Some(_) => Self::Lower,
            None if form.chars().any(is_symbol) => Self::Symbol,
            None => Self::Punctuation,
        }
    }
}

/// The abstractions of one spelling.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// As written.
    pub exact: TokenId,
    /// In lower case.
    pub folded: TokenId,
    /// Its stem.
    pub stem: TokenId,
    /// Its Soundex code.
    pub sound: TokenId,
    /// What it is made of.
    pub shape: Shape,
    roles: Roles,
}

impl Word {
    /// Whether the language lists this word under `role`.
    #[inline]
    pub fn is(&self, role: Role) -> bool {
        self.roles.0 & (1 << role as u32) != 0
    }

    /// The words with these spellings.
    pub(crate) fn all<'a>(forms: impl Iterator<Item = &'a str>, language: &Language) -> Vec<Self> {
        WORD_TYPES.with_borrow_mut(|types| {
            if types.len() > CACHED_TYPES {
                types.clear();
            }
            let word = |form: &str| {
                let key = xxh3_64_with_seed(form.as_bytes(), language.fingerprint);
                *types.entry(key).or_insert_with(|| Self::new(form, language))
            };
            forms.map(word).collect()
        })
    }

    fn new(form: &str, language: &Language) -> Self {
        let text = language.fold(form);
        let folded = TokenId::of(&text);
        Self {
            exact: TokenId::of(form),
            folded,
            stem: language.stemmer.map_or(folded, |rules| TokenId::of(&Stemmer::create(rules).stem(&text))),
            sound: soundex(&text).map_or(folded, |code| TokenId::of(&code)),
            shape: Shape::of(form),
            roles: language.roles(folded),
        }
    }
}

/// Soundex knows only A to Z: other letters are transliterated, and tokens with digits have no
/// code, or all numbers would sound alike.
fn soundex(word: &str) -> Option<String> {
    if word.chars().any(char::is_numeric) || !word.chars().any(char::is_alphabetic) {
        return None;
    }
    let latin = deunicode::deunicode(word).to_ascii_uppercase();
    let mut letters = latin.bytes().filter(u8::is_ascii_alphabetic);
    let first = letters.next()?;
    // A vowel parts two equal digits, but H and W do not.
    let sounded = once(first).chain(letters.filter(|letter| !b"HW".contains(letter)));
    let mut digits: Vec<u8> = sounded.map(|letter| SOUNDEX_DIGITS[usize::from(letter - b'A')]).collect();
    digits.dedup();
    let written = digits.into_iter().skip(1).filter(|&digit| digit != b'0');
    Some(once(first).chain(written).chain(*b"000").take(4).map(char::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soundex_gives_the_textbook_codes() {
        for (word, code) in [("robert", "R163"), ("rupert", "R163"), ("ashcraft", "A261"), ("tymczak", "T522")] {
            assert_eq!(soundex(word).unwrap(), code);
        }
        assert_eq!(["pfister", "lee", "honeyman"].map(|word| soundex(word).unwrap()), ["P236", "L000", "H555"]);
        assert_eq!(soundex("москва"), soundex("moskva"));
    }

    #[test]
    fn numbers_and_signs_keep_their_own_sounds() {
        let words = Word::all(["38", "83", "b52", "b17", "%", "$", "ь"].into_iter(), &Language::new("en").unwrap());
        let sounds: std::collections::BTreeSet<_> = words.iter().map(|word| word.sound).collect();
        assert_eq!(sounds.len(), words.len());
    }

    #[test]
    fn stems_follow_porters_original_rules() {
        let english = Language::new("en").unwrap();
        for (form, stem) in [("Caresses", "caress"), ("ponies", "poni"), ("generalizations", "gener")] {
            assert_eq!(Word::new(form, &english).stem, TokenId::of(stem), "{form}");
        }
    }

    #[test]
    fn added_words_are_not_hidden_by_the_cache() {
        let mut language = Language::new("en").unwrap();
        let negates = |language: &Language| Word::all(["Nope"].into_iter(), language)[0].is(Role::Negation);
        assert!(!negates(&language));
        language.add_words(Role::Negation, ["nope"]);
        assert!(negates(&language));
    }
}
