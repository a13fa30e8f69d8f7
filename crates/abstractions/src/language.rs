//! A language is data: a tokeniser, a stemmer, word lists and the names of optional models.

mod catalogue;
mod evidence;
mod recognition;

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashMap;
use samesay_depparse::{BundledParser, Tokenizer};
use serde::Deserialize;
use snowball_stemmers_rs::Algorithm;

use self::catalogue::CATALOGUE;
pub use self::recognition::Recognised;
use crate::PlainWord;
use crate::sense::Senses;
use crate::word::{Role, Roles, TokenId};

/// What the languages with bundled resources have on top of their lines in the catalogue.
const DEFINITIONS: &[(&str, &str)] =
    &[("en", include_str!("../languages/en.toml")), ("ru", include_str!("../languages/ru.toml"))];

/// Something that is not a language code.
#[derive(Debug, thiserror::Error)]
#[error("unknown language `{0}`; choose from {codes}, or give any other ISO 639 code for plain Unicode tokens", codes = Language::codes().collect::<Vec<_>>().join(", "))]
pub struct UnknownLanguage(String);

/// What a transformer is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EncoderRole {
    /// It turns a sentence into vectors.
    Embed,
    /// It says whether one text entails another.
    Nli,
    /// Its top layers are trained on the user's pairs.
    Finetune,
}

/// Everything that depends on the language of a text.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    /// The ISO 639 code.
    #[serde(skip)]
    pub code: String,
    /// The name in English, or the code if the language is not in the catalogue.
    #[serde(skip)]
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
    /// The default transformer for each role.
    #[serde(default = "multilingual_encoders")]
    pub encoders: BTreeMap<EncoderRole, String>,
    /// Whether `align` uses the default vectors without being asked, which costs a download.
    #[serde(default)]
    pub aligns_on_vectors: bool,
    #[serde(default)]
    pub(crate) senses: Senses,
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
    /// The codes of the languages that have word lists.
    pub fn codes() -> impl Iterator<Item = &'static str> {
        CATALOGUE.iter().map(|entry| entry.code())
    }

    /// The language with this code, such as `en` or `pt-BR`. A code of two or three letters that is
    /// not among [`Language::codes`] gives Unicode tokens and nothing else.
    pub fn new(code: &str) -> Result<Self, UnknownLanguage> {
        let primary = primary_code(code).ok_or_else(|| UnknownLanguage(code.into()))?;
        let entry = catalogue::position(&primary).map(|place| &CATALOGUE[place]);
        let (code, name) = entry.map_or((&*primary, &*primary), |entry| (entry.code(), entry.name));
        let definition = DEFINITIONS.iter().find(|(known, _)| *known == code);
        let definition = definition.map_or("tokenizer = 'unicode'", |(_, definition)| definition);
        let mut language: Self = toml::from_str(definition).expect("bundled languages are valid");
        (language.code, language.name) = (code.into(), name.into());
        language.fingerprint = TokenId::of(code).0;
        language.senses.index();
        for (role, list) in std::mem::take(&mut language.words) {
            language.add_words(role, list.split_whitespace());
        }
        if let Some(entry) = entry {
            if language.stemmer.is_none() && !entry.stemmer.is_empty() {
                let stemmer = toml::Value::from(entry.stemmer).try_into();
                language.stemmer = Some(stemmer.expect("bundled stemmers are valid"));
            }
            language.add_words(Role::Negation, entry.negation.split_whitespace());
            language.add_words(Role::Function, entry.function.split_whitespace());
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

    /// Whether one lemma is the other with a prefix such as `un`.
    pub fn differ_by_negative_prefix(&self, one: &str, other: &str) -> bool {
        let prefix = one.strip_suffix(other).or_else(|| other.strip_suffix(one));
        one.len().min(other.len()) > 3
            && prefix.is_some_and(|prefix| self.senses.negative_prefixes.iter().any(|known| known == prefix))
    }

    pub(crate) fn roles(&self, folded: TokenId) -> Roles {
        self.roles.get(&folded).copied().unwrap_or_default()
    }
}

fn multilingual_encoders() -> BTreeMap<EncoderRole, String> {
    [EncoderRole::Embed, EncoderRole::Finetune]
        .map(|role| (role, "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2".into()))
        .into()
}

/// The language part of a tag such as `pt-BR`, in lower case.
fn primary_code(tag: &str) -> Option<String> {
    let mut parts = tag.split(['-', '_']);
    let primary = parts.next()?;
    let well_formed = (2..=3).contains(&primary.len())
        && primary.bytes().all(|b| b.is_ascii_alphabetic())
        && parts.all(|part| (1..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric()));
    well_formed.then(|| primary.to_ascii_lowercase())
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
    fn any_well_formed_code_is_a_language() {
        for (tag, code) in [("pt-BR", "pt"), ("EN", "en"), ("rus", "ru"), ("sw", "sw"), ("und", "und")] {
            assert_eq!(Language::new(tag).unwrap().code, code);
        }
        let swahili = Language::new("sw").unwrap();
        assert!(swahili.tokenizer == Tokenizer::Unicode && swahili.stemmer.is_none());
        assert!(["", "e", "e1", "en-", "ру"].iter().all(|tag| Language::new(tag).is_err()));
    }

    #[test]
    fn spanish_has_stems_negations_and_function_words() {
        let words = crate::Word::all(["gato", "gatos", "Nunca", "el"].into_iter(), &Language::new("es").unwrap());
        assert_eq!(words[0].stem, words[1].stem);
        assert!(words[2].is(Role::Negation) && words[3].is(Role::Function) && !words[0].is(Role::Function));
    }

    #[test]
    fn an_unknown_code_lists_the_known_ones() {
        let message = Language::new("english").unwrap_err().to_string();
        assert!(message.contains("`english`") && message.contains("en"), "{message}");
    }
}
