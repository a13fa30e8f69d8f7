//! The built-in annotator.

use std::sync::Arc;

use rayon::prelude::*;

use crate::{Annotator, Depth, Error, Model, Sentence, Tokenizer};

/// Texts that are worth handing to another thread.
const BATCH: usize = 32;

/// A tokeniser and, optionally, a [`Model`] that tags and parses its tokens.
#[derive(Clone, Debug)]
pub struct Builtin {
    tokenizer: Tokenizer,
    model: Option<Arc<Model>>,
}

impl Builtin {
    /// Without a model, only [`Depth::Tokens`] can be reached.
    pub fn new(tokenizer: Tokenizer, model: Option<Arc<Model>>) -> Self {
        Builtin { tokenizer, model }
    }

    /// The English tokeniser with the bundled model.
    pub fn english() -> Self {
        Builtin::new(Tokenizer::English, Some(Model::english()))
    }

    /// The Russian tokeniser with the bundled model.
    #[cfg(feature = "russian")]
    pub fn russian() -> Self {
        Builtin::new(Tokenizer::Russian, Some(Model::russian()))
    }

    /// Annotates one text on the calling thread; without a model, only tokenises it.
    pub fn annotate_one(&self, text: &str, depth: Depth) -> Sentence {
        let mut sentence = self.tokenizer.tokenize(text);
        self.reannotate(&mut sentence, depth);
        sentence
    }

    /// Keeps the tokens and predicts their columns afresh, as far as `depth`.
    pub fn reannotate(&self, sentence: &mut Sentence, depth: Depth) {
        if let Some(model) = &self.model {
            model.annotate(&mut sentence.tokens, depth);
        }
    }
}

impl Annotator for Builtin {
    fn annotate(&self, texts: &[&str], depth: Depth) -> Result<Vec<Sentence>, Error> {
        if self.model.is_none() && depth > Depth::Tokens {
            return Err(Error::NoModel);
        }
        let annotate = |text: &&str| self.annotate_one(text, depth);
        Ok(if texts.len() <= BATCH {
            texts.iter().map(annotate).collect()
        } else {
            texts.par_iter().with_min_len(BATCH).map(annotate).collect()
        })
    }
}
