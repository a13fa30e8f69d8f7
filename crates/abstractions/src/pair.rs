//! Two analysed sentences and the views of them, each built when first asked for.

use std::cell::OnceCell;

use samesay_lexicon::Thesaurus;

use crate::{Analysis, Arc, Language, Term, TextOptions, synonyms};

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
}

/// What a feature set is computed from.
pub struct Pair<'a> {
    /// The two sentences.
    pub sides: [&'a Analysis; 2],
    /// The language, options and lexicon.
    pub context: Context<'a>,
    terms: OnceCell<[Vec<Term>; 2]>,
}

impl<'a> Pair<'a> {
    /// Joins two sentences. No work is done until a view is asked for.
    pub fn new(sides: [&'a Analysis; 2], context: Context<'a>) -> Self {
        Self { sides, context, terms: OnceCell::new() }
    }

    /// The terms of each sentence, with synonyms merged if the context asks for that.
    pub fn terms(&self) -> &[Vec<Term>; 2] {
        self.terms.get_or_init(|| {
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
}
