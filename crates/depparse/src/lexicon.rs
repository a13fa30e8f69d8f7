//! The tags that a treebank gives each word.

use std::collections::BTreeMap;

use crate::{
    Pos, Token,
    dictionary::Dictionary,
    perceptron::mix,
    spelling::{Spelling, without_last},
};

/// Every tag but `X`, which is too rare to be worth doubling the width of a row of weights.
pub(crate) const TAGS: usize = Pos::X as usize;

/// A word seen this often, nearly always with one tag, gets that tag without the classifier.
const SURE_COUNT: u32 = 30;
/// A word seen this often is a feature for the parser.
const COMMON_COUNT: u32 = 3;

// An entry holds a bit for each usual tag, then the commonest tag, then these flags.
const COMMON: u32 = 1 << 20;
const SURE: u32 = 1 << 21;

/// A word with what the lexicon knows of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Word {
    pub(crate) spelling: Spelling,
    /// The word's hash; zero if it is unknown.
    pub(crate) id: u32,
    /// Its usual tags. For an unknown word, those of a known stem with the ending that follows.
    pub(crate) class: u32,
    entry: u32,
}

impl Word {
    /// The commonest tag; for an unknown word, its shape.
    pub(crate) fn guess(&self) -> u32 {
        if self.entry == 0 { self.spelling.shape } else { self.entry >> TAGS & 15 }
    }

    pub(crate) fn sure_tag(&self) -> Option<usize> {
        (self.entry & SURE != 0).then(|| self.guess() as usize)
    }

    pub(crate) fn is_common(&self) -> bool {
        self.entry & COMMON != 0
    }
}

pub(crate) struct Lexicon(pub(crate) Dictionary);

impl Lexicon {
    pub(crate) fn train<'a>(tokens: impl Iterator<Item = &'a Token>) -> Self {
        let mut counts = BTreeMap::<u64, [u32; TAGS]>::new();
        for token in tokens.filter(|token| token.pos != Pos::X) {
            counts.entry(Spelling::of(&token.form).word).or_default()[token.pos as usize] += 1;
        }
        let entry = |counts: [u32; TAGS]| {
            let total: u32 = counts.iter().sum();
            let best = (0..TAGS).max_by_key(|&tag| counts[tag]).unwrap_or(0);
            let usual: u32 = (0..TAGS).map(|tag| u32::from(counts[tag] > total / 25) << tag).sum();
            let is_sure = total >= SURE_COUNT && total - counts[best] <= total / 200;
            usual
                | (best as u32) << TAGS
                | if total >= COMMON_COUNT { COMMON } else { 0 }
                | if is_sure { SURE } else { 0 }
        };
        Lexicon(Dictionary::new(&counts.into_iter().map(|(word, n)| (word, entry(n))).collect()))
    }

    pub(crate) fn look_up(&self, tokens: &[Token]) -> Vec<Word> {
        tokens.iter().map(|token| self.word(&token.form)).collect()
    }

    #[inline]
    fn word(&self, form: &str) -> Word {
        let spelling = Spelling::of(form);
        if let Some(entry) = self.0.get(spelling.word) {
            return Word { spelling, id: (spelling.word >> 32) as u32, class: entry, entry };
        }
        let stem = (1..=3).take_while(|cut| cut + 3 <= spelling.length as usize).find_map(|cut| {
            let entry = self.0.get(Spelling::of(without_last(form, cut)).word)?;
            Some((mix(spelling.endings[cut - 1].into(), (entry >> TAGS & 15).into()) >> 32) as u32)
        });
        Word { spelling, id: 0, class: stem.unwrap_or(1), entry: 0 }
    }
}
