//! A pair as plain words, with nothing masked, and what remains of it once shared words are removed
//! (Pronoza and Yagunova 2015, section IV).

use samesay_depparse::{Pos, Token};

use crate::{Analysis, Language, Role, Shape, Symbols, TokenId, Word};

/// What makes two words the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Their spelling, in lower case.
    Word,
    /// Their lemma.
    Lemma,
}

/// A token that is not punctuation.
#[derive(Clone, Copy, Debug)]
pub struct PlainWord<'a> {
    /// Its place among the sentence's tokens.
    pub index: usize,
    /// Its annotations.
    pub token: &'a Token,
    /// The abstractions of its spelling.
    pub word: &'a Word,
    /// Its lemma or, in a language without a tagger, its stem.
    pub lemma: TokenId,
    /// Whether the other sentence has it, at each [`Level`].
    shared: [bool; 2],
}

impl PlainWord<'_> {
    /// Its identity at `level`.
    #[inline]
    pub fn id(&self, level: Level) -> TokenId {
        match level {
            Level::Word => self.word.folded,
            Level::Lemma => self.lemma,
        }
    }

    /// Whether the other sentence has it.
    #[inline]
    pub fn is_shared(&self, level: Level) -> bool {
        self.shared[level as usize]
    }

    /// Whether it is a notional word. An untagged word is, unless the language lists it as a function word.
    #[inline]
    pub fn is_content(&self) -> bool {
        match self.token.pos {
            Pos::X => !self.word.is(Role::Function),
            pos => matches!(pos, Pos::Noun | Pos::Propn | Pos::Verb | Pos::Adj | Pos::Adv | Pos::Num),
        }
    }

    /// Whether it says when: a month, a weekday, a year, a time of day or a word such as `yesterday`.
    pub fn is_time(&self) -> bool {
        match self.word.shape {
            Shape::Number => {
                self.token.form.contains(':')
                    || self.token.form.parse().is_ok_and(|year: u32| (1500..2100).contains(&year))
            }
            Shape::Capitalised if self.index > 0 && self.word.is(Role::MonthBesideNumber) => true,
            _ => [Role::Month, Role::Weekday, Role::Time].into_iter().any(|role| self.word.is(role)),
        }
    }

    /// Whether it is tagged as a name, or has a capital that no sentence start explains.
    #[inline]
    pub fn is_name(&self) -> bool {
        self.token.pos == Pos::Propn || (self.word.shape == Shape::Capitalised && self.index > 0 && self.is_content())
    }
}

/// The words of both sentences.
pub struct Words<'a> {
    /// Those of each sentence, in order.
    pub sides: [Vec<PlainWord<'a>>; 2],
    symbols: [Symbols; 2],
}

impl<'a> Words<'a> {
    pub(crate) fn new(analyses: [&'a Analysis; 2], language: &Language) -> Self {
        let mut sides = analyses.map(|analysis| {
            let mut words = Vec::with_capacity(analysis.words.len());
            for (index, (token, word)) in analysis.sentence.tokens.iter().zip(&analysis.words).enumerate() {
                if word.shape != Shape::Punctuation {
                    let lemma = if token.pos == Pos::X { word.stem } else { TokenId::of(&language.fold(&token.lemma)) };
                    words.push(PlainWord { index, token, word, lemma, shared: [false; 2] });
                }
            }
            words
        });
        let symbols = [Level::Word, Level::Lemma].map(|level| {
            let id = |word: &PlainWord<'_>| word.id(level).0;
            Symbols::new(sides[0].iter().map(id), sides[1].iter().map(id))
        });
        for (level, symbols) in symbols.iter().enumerate() {
            for (word, shared) in sides.iter_mut().flatten().zip(symbols.shared()) {
                // Equal spellings stay shared even where the tagger gave them different lemmas.
                word.shared[level] = shared || word.shared[0];
            }
        }
        Self { sides, symbols }
    }

    /// The two sequences at `level`.
    pub fn symbols(&self, level: Level) -> &Symbols {
        &self.symbols[level as usize]
    }

    /// The two sequences of lemmas of the words that `keep` accepts.
    pub fn lemmas_where(&self, keep: impl Fn(&PlainWord<'a>) -> bool) -> Symbols {
        let [a, b] = self.sides.each_ref().map(|side| side.iter().filter(|word| keep(word)).map(|word| word.lemma.0));
        Symbols::new(a, b)
    }

    /// The words of each sentence that the other lacks.
    pub fn remainders(&self, level: Level) -> [Vec<&PlainWord<'a>>; 2] {
        self.sides.each_ref().map(|side| side.iter().filter(|word| !word.is_shared(level)).collect())
    }
}
