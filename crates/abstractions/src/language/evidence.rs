//! What each word of a sample says about its language.

use std::sync::LazyLock;

use foldhash::HashMap;
use samesay_depparse::Tokenizer;

use super::catalogue::CATALOGUE;

/// Only this many characters of each text are read.
const CHARACTERS_READ: usize = 600;
/// The most letters in an ending of the catalogue.
const LONGEST_ENDING: usize = 6;
/// Before a capital these belong to a name, in text of any language.
const NAME_PARTICLES: &[&str] = &[
    "al", "bin", "d'", "da", "das", "de", "del", "della", "den", "der", "des", "di", "do", "dos", "du", "e", "el",
    "en", "et", "l'", "la", "las", "le", "les", "los", "van", "von", "y",
];

/// A set of languages: one bit for each place in the catalogue.
pub(super) type Languages = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Script {
    Latin,
    Cyrillic,
    Greek,
    Armenian,
    Hebrew,
    Arabic,
    Devanagari,
    Tamil,
    Thai,
    Hangul,
    HanOrKana,
    Other,
}

impl Script {
    fn of(word: &str) -> Option<Self> {
        Some(match word.chars().find(|c| c.is_alphabetic())? {
            '\0'..='\u{2FF}' | '\u{1E00}'..='\u{1EFF}' | '\u{FB00}'..='\u{FB06}' | 'Ａ'..='ｚ' => Self::Latin,
            '\u{370}'..='\u{3FF}' | '\u{1F00}'..='\u{1FFF}' => Self::Greek,
            '\u{400}'..='\u{52F}' => Self::Cyrillic,
            '\u{530}'..='\u{58F}' => Self::Armenian,
            '\u{590}'..='\u{5FF}' => Self::Hebrew,
            '\u{600}'..='\u{6FF}' => Self::Arabic,
            '\u{900}'..='\u{97F}' => Self::Devanagari,
            '\u{B80}'..='\u{BFF}' => Self::Tamil,
            '\u{E00}'..='\u{E7F}' => Self::Thai,
            '\u{AC00}'..='\u{D7AF}' => Self::Hangul,
            '\u{3005}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' => Self::HanOrKana,
            _ => Self::Other,
        })
    }

    /// The languages that are written in this script.
    pub fn languages(self) -> Languages {
        INDEX.scripts[self as usize]
    }
}

#[derive(Default)]
struct Index {
    words: HashMap<&'static str, Languages>,
    lookalikes: HashMap<&'static str, Languages>,
    letters: HashMap<&'static str, Languages>,
    endings: HashMap<&'static str, Languages>,
    scripts: [Languages; Script::Other as usize + 1],
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    for (place, entry) in CATALOGUE.iter().enumerate() {
        let language = 1 << place;
        for word in entry.function.split_whitespace().chain(entry.negation.split_whitespace()) {
            *index.words.entry(word).or_default() |= language;
            if let Some(script) = Script::of(word) {
                index.scripts[script as usize] |= language;
            }
        }
        for word in entry.lookalikes.split_whitespace() {
            *index.lookalikes.entry(word).or_default() |= language;
        }
        for spelling in entry.spellings.split_whitespace() {
            *match spelling.strip_prefix('-') {
                Some(ending) => index.endings.entry(ending).or_default(),
                None => index.letters.entry(spelling).or_default(),
            } |= language;
        }
    }
    index
});

/// One word of a sample.
pub(super) struct Clue {
    /// In lower case.
    pub word: String,
    pub script: Script,
    /// Whether it has a capital, and so may be a name.
    pub capitalised: bool,
    /// The languages that have it as a function word.
    pub listed: Languages,
    /// The languages that it speaks for.
    pub supports: Languages,
    /// The languages in which it is an ordinary word, and which it does not speak against.
    pub lookalikes: Languages,
}

/// The words of `text`, without numbers and code.
pub(super) fn clues(text: &str) -> Vec<Clue> {
    let mut text: String = text.chars().take(CHARACTERS_READ).collect();
    if !text.chars().any(char::is_lowercase) && text.split_whitespace().count() > 2 {
        text = text.to_lowercase();
    }
    let is_code = |chunk: &str| chunk.is_ascii() && chunk.contains(|c: char| "_/\\=@(<{".contains(c));
    let prose: Vec<_> = text.split_whitespace().filter(|chunk| !is_code(chunk)).collect();
    let tokens = Tokenizer::Unicode.tokenize(&prose.join(" ")).tokens;
    let mut clues = Vec::new();
    let mut before_name = false;
    for (at, token) in tokens.iter().enumerate().rev() {
        let form = token.form.as_str();
        let Some(script) = Script::of(form).filter(|_| !form.contains(char::is_numeric)) else {
            before_name &= form == "-";
            continue;
        };
        let word = form.to_lowercase();
        let capitalised = word != form;
        let opens = tokens[..at].last().is_none_or(|before| before.form.ends_with(['.', '!', '?', '¿', '¡']))
            || (at == 1 && Script::of(&tokens[0].form).is_none());
        let particle = before_name && NAME_PARTICLES.contains(&&*word);
        let acronym = form.chars().skip(1).any(char::is_uppercase);
        let is_name = particle || acronym || (capitalised && !opens);
        before_name = particle || capitalised;
        let listed = INDEX.words.get(&*word).copied().unwrap_or(0);
        let supports = match listed {
            // Headlines put capitals on function words too, so those of English always count.
            _ if is_name => listed & ENGLISH,
            // A Latin name keeps its accents in any language; a Cyrillic one is respelt.
            0 if capitalised && script == Script::Latin => 0,
            0 => spelt_like(&word),
            _ => listed,
        };
        let lookalikes = INDEX.lookalikes.get(form).copied().unwrap_or(0);
        clues.push(Clue { word, script, capitalised, listed, supports, lookalikes });
    }
    clues
}

/// English heads the catalogue.
pub(super) const ENGLISH: Languages = 1;

/// The languages that have all the distinctive letters of `word`, and its ending.
fn spelt_like(word: &str) -> Languages {
    let bounds: Vec<_> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
    let pieces = bounds.windows(2).chain(bounds.windows(3)).map(|run| &word[run[0]..run[run.len() - 1]]);
    let endings = bounds[1..].iter().rev().take(LONGEST_ENDING + 1).filter_map(|&at| INDEX.endings.get(&word[at..]));
    pieces.filter_map(|piece| INDEX.letters.get(piece)).chain(endings).copied().reduce(|a, b| a & b).unwrap_or(0)
}
