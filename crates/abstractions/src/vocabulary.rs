//! The distinct content words of a pair, which the lexicon is asked about once each.

use crate::{Level, PlainWord, Words};

/// Each distinct content lemma of a pair, in order of appearance.
pub struct Vocabulary<'a> {
    /// Its first occurrence.
    pub words: Vec<PlainWord<'a>>,
    /// Whether each of the two sentences has it.
    pub occurs_in: Vec<[bool; 2]>,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn new(all: &Words<'a>) -> Self {
        let lemmas = all.symbols(Level::Lemma);
        let mut position = vec![usize::MAX; lemmas.alphabet()];
        let (mut words, mut occurs_in) = (Vec::with_capacity(position.len()), Vec::with_capacity(position.len()));
        for (side, symbols) in [lemmas.a(), lemmas.b()].into_iter().enumerate() {
            for (word, &symbol) in all.sides[side].iter().zip(symbols).filter(|(word, _)| word.is_content()) {
                let position = &mut position[symbol as usize];
                if *position == usize::MAX {
                    *position = words.len();
                    words.push(*word);
                    occurs_in.push([word.is_shared(Level::Lemma); 2]);
                }
                occurs_in[*position][side] = true;
            }
        }
        Self { words, occurs_in }
    }

    /// How many of the words the sentence on `side` has.
    pub fn size(&self, side: usize) -> usize {
        self.occurs_in.iter().filter(|occurs_in| occurs_in[side]).count()
    }

    /// The positions of the lemmas that only the sentence on `side` has.
    pub fn remainder(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(move |&position| !self.occurs_in[position][1 - side])
    }
}
