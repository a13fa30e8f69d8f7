//! A language is data: a tokeniser, a stemmer, word lists and the names of optional models.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashMap;
use samesay_depparse::Tokenizer;
use serde::Deserialize;
use snowball_stemmers_rs::Algorithm;

use crate::PlainWord;
use crate::word::{Role, Roles, TokenId};

const DEFINITIONS: &[(&str, &str)] =
    &[("en", include_str!("../languages/en.toml")), ("ru", include_str!("../languages/ru.toml"))];

/// A tagger and parser that ships inside samesay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BundledParser {
    /// Trained on UD English EWT.
    English,
    /// Trained on UD Russian Taiga and GSD.
    Russian,
}

/// A language code that samesay has no definition for.
#[derive(Debug, thiserror::Error)]
#[error("unknown language `{0}`; choose from {codes}", codes = Language::codes().collect::<Vec<_>>().join(", "))]
pub struct UnknownLanguage(String);

/// Everything that depends on the language of a text.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    /// The ISO 639-1 code.
    pub code: String,
    /// The name in English.
    pub name: String,
    /// How text is split into tokens.
    pub tokenizer: Tokenizer,
    /// The bundled tagger and parser, if there is one.
    pub parser: Option<BundledParser>,
    /// The sources of the default thesaurus.
    #[serde(default)]
    pub thesaurus: Vec<String>,
    /// The default word vectors.
    pub vectors: Option<String>,
    /// Letters that are often typed as others.
    #[serde(default)]
    same_letters: Vec<[char; 2]>,
    pub(crate) stemmer: Option<Algorithm>,
    #[serde(default)]
    words: BTreeMap<Role, String>,
    #[serde(skip)]
    roles: HashMap<TokenId, Roles>,
    /// Keeps the cached words of different languages apart.
    #[serde(skip)]
    pub(crate) fingerprint: u64,
}

impl Language {
    /// The codes that [`Language::new`] accepts.
    pub fn codes() -> impl Iterator<Item = &'static str> {
        DEFINITIONS.iter().map(|(code, _)| *code)
    }

    /// The language with this code, such as `en`.
    pub fn new(code: &str) -> Result<Self, UnknownLanguage> {
        let (_, definition) = DEFINITIONS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(code))
            .ok_or_else(|| UnknownLanguage(code.into()))?;
        let mut language: Self = toml::from_str(definition).expect("bundled languages are valid");
        language.fingerprint = TokenId::of(definition).0;
        for (role, list) in std::mem::take(&mut language.words) {
            language.add_words(role, list.split_whitespace());
        }
        Ok(language)
    }

    /// Gives each of `words` a role, on top of the bundled lists.
    pub fn add_words<'a>(&mut self, role: Role, words: impl IntoIterator<Item = &'a str>) {
        for word in words {
            let id = TokenId::of(&self.fold(word));
            self.roles.entry(id).or_default().insert(role);
            self.fingerprint = TokenId(self.fingerprint ^ role as u64).followed_by(id).0;
        }
    }

    /// The spelling under which words are compared and looked up.
    pub fn fold<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.folded(word).eq(word.chars()) { word.into() } else { self.folded(word).collect() }
    }

    /// The letters of [`Language::fold`].
    #[inline]
    pub fn folded(&self, word: &str) -> impl Iterator<Item = char> {
        word.chars().map(|letter| {
            let lower = match letter {
                // The commonest letters skip the search of Unicode's tables.
                '\0'..='\x7F' | 'а'..='я' => letter.to_ascii_lowercase(),
                _ => letter.to_lowercase().next().unwrap_or(letter),
            };
            self.same_letters.iter().find(|[from, _]| *from == lower).map_or(lower, |&[_, to]| to)
        })
    }

    /// The folded letters of `words`, with a space between each two, as keys for [`crate::Symbols`].
    pub fn letters<'w>(&self, words: impl Iterator<Item = &'w PlainWord<'w>>) -> Vec<u64> {
        let mut letters = Vec::with_capacity(8 * words.size_hint().0);
        for word in words {
            letters.extend(self.folded(&word.token.form).chain([' ']).map(u64::from));
        }
        letters.pop();
        letters
    }

    pub(crate) fn roles(&self, folded: TokenId) -> Roles {
        self.roles.get(&folded).copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_loads_under_its_own_code() {
        for code in Language::codes() {
            assert_eq!(Language::new(code).unwrap().code, code);
        }
    }

    #[test]
    fn an_unknown_code_lists_the_known_ones() {
        let message = Language::new("english").unwrap_err().to_string();
        assert!(message.contains("`english`") && message.contains("en"), "{message}");
    }
}
