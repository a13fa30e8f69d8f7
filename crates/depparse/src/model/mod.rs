//! A trained tagger, lemmatiser and parser.

mod format;
mod train;

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use crate::{
    Depth, Pos, Relation, Token,
    boundaries::first_sentence_length,
    lemmatizer::Lemmatizer,
    lexicon::{Lexicon, Word},
    parser::{Cue, Parser},
    tagger::Tagger,
};

/// A tagger, lemmatiser and parser, learned from one treebank of any language.
pub struct Model {
    lexicon: Lexicon,
    tagger: Tagger,
    lemmatizer: Lemmatizer,
    parser: Parser,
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
        let words = self.lexicon.look_up(tokens);
        let tags = self.tagger.tag(&words);
        for ((token, word), &pos) in tokens.iter_mut().zip(&words).zip(&tags) {
            token.lemma = self.lemmatizer.lemma(&token.form, &word.spelling, pos);
            (token.pos, token.head, token.relation) = (pos, None, Relation::Dep);
        }
        if depth == Depth::Parse {
            self.parser.parse(&cues(&words, &tags), tokens, offset);
        }
    }
}

fn cues(words: &[Word], tags: &[Pos]) -> Vec<Cue> {
    let cue = |(word, &pos): (&Word, &Pos)| Cue {
        word: if word.is_common() { word.id } else { word.spelling.is_capitalised.into() },
        inflection: word.spelling.endings[1],
        ambiguity: if word.id == 0 { 0 } else { word.class },
        pos,
    };
    words.iter().zip(tags).map(cue).collect()
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").finish_non_exhaustive()
    }
}
