//! A trained tagger, lemmatiser and parser.

mod format;
mod train;

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use crate::{
    Depth, Morphology, Pos, Relation, Token,
    boundaries::first_sentence_length,
    fold::fold_lemma,
    lemmatizer::Lemmatizer,
    lexicon::{Lexicon, Word},
    parser::{Cue, Grammar, Parser},
    tagger::Tagger,
};

/// A tagger, lemmatiser and parser, learned from one treebank of any language.
pub struct Model {
    tagging: Tagging,
    parser: Parser,
}

/// Where tags and lemmas come from.
enum Tagging {
    /// The treebank alone.
    Learned { lexicon: Lexicon, tagger: Tagger, lemmatizer: Lemmatizer },
    /// The Russian dictionary.
    #[cfg(feature = "russian")]
    Russian(crate::russian::Disambiguator),
}

impl Model {
    /// The bundled model, trained on UD English EWT. Its weights are used in place.
    pub fn english() -> Arc<Model> {
        static ENGLISH: LazyLock<Arc<Model>> = LazyLock::new(|| {
            let model = Model::from_static(samesay_data_english::MODEL);
            Arc::new(model.expect("the bundled model has this version's format"))
        });
        Arc::clone(&ENGLISH)
    }

    /// The bundled model, trained on UD Russian Taiga and GSD dev. Its lemmas are in lower case,
    /// with е for ё. The dictionary is loaded when the first word is tagged.
    #[cfg(feature = "russian")]
    pub fn russian() -> Arc<Model> {
        static RUSSIAN: LazyLock<Arc<Model>> = LazyLock::new(|| {
            let model = Model::from_static(samesay_data_russian::MODEL);
            Arc::new(model.expect("the bundled model has this version's format"))
        });
        Arc::clone(&RUSSIAN)
    }

    /// Whether `ours` is a treebank's lemma, in the spelling that this model gives lemmas.
    pub(crate) fn is_same_lemma(&self, ours: &str, gold: &str) -> bool {
        match self.tagging {
            Tagging::Learned { .. } => ours == gold,
            #[cfg(feature = "russian")]
            Tagging::Russian(_) => ours == fold_lemma(gold),
        }
    }

    /// Predicts the columns of one text's tokens from their forms, as far as `depth`.
    pub fn annotate(&self, tokens: &mut [Token], depth: Depth) {
        if depth == Depth::Tokens {
            return;
        }
        let mut start = 0;
        while start < tokens.len() {
            let end = start + first_sentence_length(&tokens[start..]);
            self.annotate_sentence(&mut tokens[start..end], start as u32, depth);
            start = end;
        }
    }

    fn annotate_sentence(&self, tokens: &mut [Token], offset: u32, depth: Depth) {
        let cues = match &self.tagging {
            Tagging::Learned { lexicon, tagger, lemmatizer } => {
                let words = lexicon.look_up(tokens);
                let tags = tagger.tag(&words);
                for ((token, word), &pos) in tokens.iter_mut().zip(&words).zip(&tags) {
                    token.lemma = lemmatizer.lemma(&token.form, &word.spelling, pos);
                    (token.pos, token.morphology) = (pos, Morphology::default());
                }
                (depth == Depth::Parse).then(|| cues(&words, &tags))
            }
            #[cfg(feature = "russian")]
            Tagging::Russian(disambiguator) => Some(disambiguator.tag(tokens)),
        };
        match cues {
            Some(cues) if depth == Depth::Parse => self.parser.parse(&cues, tokens, offset),
            _ => tokens.iter_mut().for_each(|t| (t.head, t.relation) = (None, Relation::Dep)),
        }
    }
}

fn cues(words: &[Word], tags: &[Pos]) -> Vec<Cue> {
    let cue = |(word, &pos): (&Word, &Pos)| Cue {
        word: if word.is_common() { word.id } else { word.spelling.is_capitalised.into() },
        inflection: word.spelling.endings[1],
        ambiguity: if word.id == 0 { 0 } else { word.class },
        pos,
        grammar: Grammar::default(),
    };
    words.iter().zip(tags).map(cue).collect()
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").finish_non_exhaustive()
    }
}
