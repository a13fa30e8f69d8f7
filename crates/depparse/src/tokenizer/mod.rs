//! Text to tokens.

mod english;
mod russian;
mod unicode;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::{Sentence, Token, fold::fold_text, normalize};

/// The rules by which text is cut into tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tokenizer {
    /// The conventions of the English Web Treebank: clitics and most hyphens are split off.
    #[default]
    English,
    /// The conventions of the Russian treebanks. The text also loses its stress marks, ё becomes
    /// е, and single quotes become double ones.
    Russian,
    /// Unicode's words, for any language, and single characters where a script has no spaces.
    Unicode,
}

impl Tokenizer {
    /// Normalises the text and cuts it into untagged tokens.
    pub fn tokenize(&self, text: &str) -> Sentence {
        let text = match self {
            Tokenizer::English | Tokenizer::Unicode => normalize(text).into_owned(),
            Tokenizer::Russian => fold_text(&normalize(text)),
        };
        let mut tokens = Vec::with_capacity(text.len() / 4 + 2);
        let emit = |start: usize, end: usize| {
            let span = &text[start..end];
            // A span holds spaces where it mends what another tokeniser took apart.
            let form =
                if span.bytes().any(|b| b == b' ') { span.split(' ').collect() } else { CompactString::new(span) };
            tokens.push(Token::new(form, text.as_bytes().get(end).is_none_or(|&b| b == b' ')));
        };
        match self {
            Tokenizer::English => english::scan(&text, emit),
            Tokenizer::Russian => russian::scan(&text, emit),
            Tokenizer::Unicode => unicode::scan(&text, emit),
        }
        Sentence { text, tokens }
    }
}
