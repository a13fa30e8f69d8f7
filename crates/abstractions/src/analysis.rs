//! An annotated sentence together with the abstractions of its words.

use samesay_depparse::Sentence;

use crate::{Language, Role, Word};

/// All that is worked out for one sentence, whichever pairs it takes part in.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The text and its tokens, with nothing masked or dropped.
    pub sentence: Sentence,
    /// One word for each token.
    pub words: Vec<Word>,
}

impl Analysis {
    /// Stems, sounds out and classifies the tokens of `sentence`.
    pub fn new(sentence: Sentence, language: &Language) -> Self {
        let words = Word::all(sentence.tokens.iter().map(|token| token.form.as_str()), language);
        Self { sentence, words }
    }

    /// Whether the sentence holds a negation word.
    pub fn is_negated(&self) -> bool {
        self.words.iter().any(|word| word.is(Role::Negation))
    }
}
