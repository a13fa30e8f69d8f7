//! Training. Each stage learns from input as unreliable as it will be on unseen text: words are
//! looked up in a lexicon, and tagged by a tagger, that never saw their part of the treebank.

use rayon::prelude::*;

use super::{Model, Tagging, cues};
use crate::{
    Error, Pos, Relation, Sentence, Token,
    lemmatizer::Lemmatizer,
    lexicon::{Lexicon, Word},
    parser::{Example, Parser},
    tagger::Tagger,
};

/// Parts of the treebank. They are contiguous, so that a document's rare words stay together.
const PARTS: usize = 12;
/// Taggers that tag the parser's examples, each trained without the parts that it tags.
const TAGGERS: usize = 4;
/// One sentence in this many is also learned in lower case.
const LOWER_CASE_EVERY: usize = 6;

struct Lesson<'a> {
    part: usize,
    gold: &'a [Token],
    words: Vec<Word>,
    tags: Vec<Pos>,
}

impl Model {
    /// Learns from the parsed sentences of a treebank. The same sentences and seed give the same
    /// bytes, on any number of threads.
    pub fn train(treebank: &[Sentence], seed: u64) -> Result<Model, Error> {
        let trees = trees(treebank)?;
        let lessons: Vec<Lesson> = (0..PARTS).into_par_iter().flat_map_iter(|part| lessons(&trees, part)).collect();
        let train_tagger = |left_out: usize| {
            let kept = lessons.iter().filter(|lesson| lesson.part % TAGGERS != left_out);
            Tagger::train(&kept.map(|l| (&l.words[..], &l.tags[..])).collect::<Vec<_>>(), seed)
        };
        // The last one leaves nothing out.
        let mut taggers: Vec<Tagger> = (0..=TAGGERS).into_par_iter().map(train_tagger).collect();
        let examples: Vec<Example> =
            (lessons.iter()).map(|l| (cues(&l.words, &taggers[l.part % TAGGERS].tag(&l.words)), l.gold)).collect();
        let tokens = || trees.iter().copied().flatten();
        Ok(Model {
            tagging: Tagging::Learned {
                lexicon: Lexicon::train(tokens()),
                tagger: taggers.swap_remove(TAGGERS),
                lemmatizer: Lemmatizer::train(tokens()),
            },
            parser: Parser::train(&examples, seed),
        })
    }

    /// Like [`Model::train`], for a model that takes its tags, lemmas and cases from the built-in
    /// Russian dictionary. It learns to choose among cases from the treebank's FEATS.
    #[cfg(feature = "russian")]
    pub fn train_russian(treebank: &[Sentence], seed: u64) -> Result<Model, Error> {
        let (disambiguator, examples) = crate::russian::Disambiguator::train(&trees(treebank)?, seed);
        Ok(Model { tagging: Tagging::Russian(disambiguator), parser: Parser::train(&examples, seed) })
    }
}

fn trees(treebank: &[Sentence]) -> Result<Vec<&[Token]>, Error> {
    let trees: Vec<&[Token]> = treebank.iter().map(|s| &s.tokens[..]).filter(|tokens| is_parsed(tokens)).collect();
    if trees.is_empty() { Err(Error::EmptyTreebank) } else { Ok(trees) }
}

fn is_parsed(tokens: &[Token]) -> bool {
    let is_attached = |token: &Token| match token.head {
        Some(head) => (head as usize) < tokens.len(),
        None => token.relation == Relation::Root,
    };
    tokens.iter().any(|token| token.pos != Pos::X) && tokens.iter().all(is_attached)
}

fn lessons<'a>(trees: &[&'a [Token]], part: usize) -> Vec<Lesson<'a>> {
    let (start, end) = (trees.len() * part / PARTS, trees.len() * (part + 1) / PARTS);
    let lexicon = Lexicon::train(trees[..start].iter().chain(&trees[end..]).copied().flatten());
    let mut lessons = Vec::new();
    for (index, &gold) in trees[start..end].iter().enumerate() {
        let mut add = |tokens: &[Token]| {
            let tags = gold.iter().map(|token| token.pos).collect();
            lessons.push(Lesson { part, gold, words: lexicon.look_up(tokens), tags });
        };
        add(gold);
        if index % LOWER_CASE_EVERY == 0 {
            add(&gold.iter().map(|t| Token::new(t.form.to_lowercase(), true)).collect::<Vec<_>>());
        }
    }
    lessons
}
