//! Two analysed sentences and the views of them, each built when first asked for.

use std::cell::OnceCell;

use samesay_lexicon::{Entry, Thesaurus};
use samesay_vectors::Vectors;

use crate::sense::senses;
use crate::{
    Alignment, Analysis, Arc, Embedding, Language, PlainWord, Sense, Symbols, Term, TextOptions, Vocabulary, Words,
    synonyms,
};

/// What all the pairs of a job share.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The language of the text.
    pub language: &'a Language,
    /// How tokens become terms.
    pub text: &'a TextOptions,
    /// Whether synonyms across the pair count as one term.
    pub synonyms: bool,
    /// The thesaurus, where a feature needs one.
    pub thesaurus: Option<&'a Thesaurus>,
    /// The word vectors, where a feature needs them.
    pub vectors: Option<&'a Vectors>,
}

/// What a feature set is computed from.
pub struct Pair<'a> {
    /// The two sentences.
    pub sides: [&'a Analysis; 2],
    /// The language, options and lexicon.
    pub context: Context<'a>,
    views: Views<'a>,
}

#[derive(Default)]
struct Views<'a> {
    terms: OnceCell<[Vec<Term>; 2]>,
    words: OnceCell<Words<'a>>,
    senses: OnceCell<[Vec<Option<Sense>>; 2]>,
    alignment: OnceCell<Alignment>,
    characters: OnceCell<Symbols>,
    vocabulary: OnceCell<Vocabulary<'a>>,
    entries: OnceCell<Vec<Option<Entry>>>,
    embedding: OnceCell<Embedding>,
    averages: OnceCell<[Vec<f32>; 2]>,
}

impl<'a> Pair<'a> {
    /// Joins two sentences. No work is done until a view is asked for.
    pub fn new(sides: [&'a Analysis; 2], context: Context<'a>) -> Self {
        Self { sides, context, views: Views::default() }
    }

    /// The terms of each sentence, with synonyms merged if the context asks for that.
    pub fn terms(&self) -> &[Vec<Term>; 2] {
        self.views.terms.get_or_init(|| {
            let mut terms = self.sides.map(|side| Term::all(side, self.context.text));
            if let (true, Some(thesaurus)) = (self.context.synonyms, self.context.thesaurus) {
                synonyms::merge(&mut terms, self.sides, self.context.language, thesaurus);
            }
            terms
        })
    }

    /// The grammatical relations of each sentence.
    pub fn arcs(&self) -> [Vec<Arc>; 2] {
        [0, 1].map(|side| Arc::all(self.sides[side], &self.terms()[side]))
    }

    /// The words of each sentence, with nothing masked or merged.
    pub fn words(&self) -> &Words<'a> {
        self.views.words.get_or_init(|| Words::new(self.sides, self.context.language))
    }

    /// What each word means, if it is a number, a negation or in another closed class.
    pub fn senses(&self) -> &[Vec<Option<Sense>>; 2] {
        self.views
            .senses
            .get_or_init(|| self.words().sides.each_ref().map(|words| senses(words, self.context.language)))
    }

    /// The thesaurus's entry for a word.
    pub fn entry(&self, word: &PlainWord<'_>) -> Option<Entry> {
        synonyms::entry(word.token, self.context.language, self.context.thesaurus?)
    }

    /// Each word's partner in the other sentence.
    pub fn alignment(&self) -> &Alignment {
        self.views.alignment.get_or_init(|| Alignment::new(self))
    }

    /// The words on `side` that have no partner.
    pub fn unaligned(&self, side: usize) -> impl Iterator<Item = &PlainWord<'a>> {
        self.alignment().unaligned(side).map(move |at| &self.words().sides[side][at])
    }

    /// The letters of each sentence's words in lower case, with one space between words.
    pub fn characters(&self) -> &Symbols {
        self.views.characters.get_or_init(|| {
            let [a, b] = self.words().sides.each_ref().map(|side| self.context.language.letters(side.iter()));
            Symbols::new(a.into_iter(), b.into_iter())
        })
    }

    /// The distinct content lemmas.
    pub fn vocabulary(&self) -> &Vocabulary<'a> {
        self.views.vocabulary.get_or_init(|| Vocabulary::new(self.words()))
    }

    /// The thesaurus's entry for each word of the vocabulary.
    pub fn entries(&self) -> &[Option<Entry>] {
        self.views.entries.get_or_init(|| self.vocabulary().words.iter().map(|word| self.entry(word)).collect())
    }

    /// The vector of each word of the vocabulary.
    pub fn embedding(&self) -> &Embedding {
        self.views.embedding.get_or_init(|| {
            let embed = |vectors| Embedding::new(self.vocabulary(), vectors, self.context.language);
            self.context.vectors.map(embed).unwrap_or_default()
        })
    }

    /// The mean vector of each sentence's distinct content words; zeros if none has a vector.
    pub fn averages(&self) -> &[Vec<f32>; 2] {
        self.views.averages.get_or_init(|| {
            let occurs_in = &self.vocabulary().occurs_in;
            [0, 1].map(|side| self.embedding().average((0..occurs_in.len()).filter(|&word| occurs_in[word][side])))
        })
    }
}
