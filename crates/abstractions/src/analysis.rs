//! An annotated sentence together with the abstractions of its words.

use samesay_depparse::{Relation, Sentence};

use crate::{Language, Role, Shape, Word};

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
        let mut words = Word::all(sentence.tokens.iter().map(|token| token.form.as_str()), language);
        if words.iter().all(|word| word.shape == Shape::Punctuation) {
            // Otherwise `:)` and `:(` would both be empty, and so the same.
            words.iter_mut().for_each(|word| word.shape = Shape::Symbol);
        }
        Self { sentence, words }
    }

    /// Whether this sentence comes first when a pair is put in an order that does not depend on how
    /// it was given: the shorter first, then by its words, and only then by case and punctuation.
    pub fn precedes(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|side| side.words.iter().filter(|word| word.shape != Shape::Punctuation));
        let order = own.clone().count().cmp(&others.clone().count());
        let order = order.then_with(|| own.map(|word| word.folded).cmp(others.map(|word| word.folded)));
        order.then_with(|| self.sentence.text.cmp(&other.sentence.text)).is_le()
    }

    /// For each token, whether it is a verb in the passive voice.
    pub fn passives(&self) -> Vec<bool> {
        let tokens = &self.sentence.tokens;
        let mut passive: Vec<_> = tokens.iter().map(|token| token.morphology.passive).collect();
        let marks = tokens
            .iter()
            .filter(|token| matches!(token.relation, Relation::AuxPass | Relation::NsubjPass | Relation::OblAgent));
        marks.filter_map(|token| token.head).for_each(|head| passive[head as usize] = true);
        passive
    }

    /// Whether the sentence holds a negation word.
    pub fn is_negated(&self) -> bool {
        self.words.iter().any(|word| word.is(Role::Negation))
    }
}
