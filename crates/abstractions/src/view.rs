//! The ten levels of abstraction of Malakasiotis 2009, section 2.1.

use samesay_depparse::Pos;

use crate::{Symbols, Term};

/// Which terms a view holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Every term.
    All,
    /// Only the nouns.
    Nouns,
    /// Only the verbs.
    Verbs,
}

/// What a view shows of each term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The word.
    Token,
    /// Its stem.
    Stem,
    /// Its part of speech.
    Tag,
    /// Its Soundex code.
    Soundex,
}

/// One level of abstraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// How the names of its columns start.
    pub name: &'static str,
    /// What it holds, in plain words.
    pub meaning: &'static str,
    /// Which terms it holds.
    pub part: Part,
    /// What it shows of each.
    pub form: Form,
}

impl View {
    /// The paper's views, in its order.
    pub const ALL: [Self; 10] = [
        Self::new("tokens", "words", Part::All, Form::Token),
        Self::new("stems", "word stems", Part::All, Form::Stem),
        Self::new("tags", "parts of speech", Part::All, Form::Tag),
        Self::new("soundex", "word sounds", Part::All, Form::Soundex),
        Self::new("nouns", "nouns", Part::Nouns, Form::Token),
        Self::new("nouns.stems", "noun stems", Part::Nouns, Form::Stem),
        Self::new("nouns.soundex", "noun sounds", Part::Nouns, Form::Soundex),
        Self::new("verbs", "verbs", Part::Verbs, Form::Token),
        Self::new("verbs.stems", "verb stems", Part::Verbs, Form::Stem),
        Self::new("verbs.soundex", "verb sounds", Part::Verbs, Form::Soundex),
    ];

    const fn new(name: &'static str, meaning: &'static str, part: Part, form: Form) -> Self {
        Self { name, meaning, part, form }
    }

    /// Whether the view is empty or meaningless without a tagger.
    pub fn needs_tags(&self) -> bool {
        self.part != Part::All || self.form == Form::Tag
    }

    /// The two sentences as this view shows them.
    pub fn of(&self, [a, b]: &[Vec<Term>; 2]) -> Symbols {
        let holds = |term: &&Term| match self.part {
            Part::All => true,
            Part::Nouns => term.tag == Pos::Noun,
            Part::Verbs => term.tag == Pos::Verb,
        };
        let key = |term: &Term| match self.form {
            Form::Token => term.word.0,
            Form::Stem => term.stem.0,
            Form::Tag => term.tag as u64,
            Form::Soundex => term.sound.0,
        };
        Symbols::new(a.iter().filter(holds).map(key), b.iter().filter(holds).map(key))
    }
}
