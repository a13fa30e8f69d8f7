//! The terms of a pair, and the vocabulary of the training pairs.

use std::cmp::Reverse;

use foldhash::HashMap;
use samesay_abstractions::Pair;

use crate::Evidence;

/// The most terms that get a weight of their own.
pub(super) const MOST_TERMS: usize = 1 << 16;
/// A term is in the vocabulary only if this many training pairs have it.
const LEAST_PAIRS: u32 = 2;

const SIDES: u64 = 0b11;
const BIGRAM: u64 = 0b100;

/// A lemma or two neighbouring lemmas. The lowest bits say which sentences have it, and its kind.
#[derive(Clone, Copy)]
pub(super) struct Term(pub u64);

impl Term {
    /// What it is, wherever it stands.
    pub fn id(self) -> u64 {
        self.0 & !SIDES
    }

    /// 0 for a lemma and 1 for a bigram.
    pub fn kind(self) -> usize {
        usize::from(self.0 & BIGRAM != 0)
    }

    pub fn is_in(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }

    pub fn is_shared(self) -> bool {
        self.0 & SIDES == SIDES
    }
}

/// The distinct terms of a pair, as [`Evidence::terms`] holds them.
pub(super) fn of_pair(pair: &Pair<'_>) -> Vec<u64> {
    of_lemmas(pair.words().sides.each_ref().map(|side| side.iter().map(|word| word.lemma.0)))
}

pub(super) fn of_lemmas(sides: [impl ExactSizeIterator<Item = u64>; 2]) -> Vec<u64> {
    let mut terms = Vec::with_capacity(2 * (sides[0].len() + sides[1].len()));
    for (side, lemmas) in sides.into_iter().enumerate() {
        let mut previous = None;
        for lemma in lemmas {
            terms.push(lemma & !(SIDES | BIGRAM) | 1 << side);
            if let Some(previous) = previous.replace(lemma) {
                let bigram = previous.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(31) ^ lemma;
                terms.push(bigram & !SIDES | BIGRAM | 1 << side);
            }
        }
    }
    terms.sort_unstable();
    terms.dedup_by(|next, kept| {
        let is_same = Term(*next).id() == Term(*kept).id();
        *kept |= if is_same { *next } else { 0 };
        is_same
    });
    terms.shrink_to_fit();
    terms
}

pub(super) fn terms(evidence: &Evidence) -> impl Iterator<Item = Term> {
    evidence.terms.iter().copied().map(Term)
}

/// Terms, numbered from the commonest.
pub(super) struct Vocabulary {
    pub ids: Vec<u64>,
    numbers: HashMap<u64, u32>,
}

impl Vocabulary {
    pub fn new(ids: Vec<u64>) -> Self {
        Self { numbers: ids.iter().copied().zip(0..).collect(), ids }
    }

    pub fn count(evidence: &[&Evidence]) -> Self {
        let mut pairs_with: HashMap<u64, u32> = HashMap::default();
        evidence.iter().flat_map(|pair| terms(pair)).for_each(|term| *pairs_with.entry(term.id()).or_default() += 1);
        let repeated = pairs_with.into_iter().filter(|&(_, pairs)| pairs >= LEAST_PAIRS);
        let mut ranked: Vec<_> = repeated.map(|(id, pairs)| (Reverse(pairs), id)).collect();
        ranked.sort_unstable();
        Self::new(ranked.into_iter().take(MOST_TERMS).map(|(_, id)| id).collect())
    }

    /// The term's number. Unknown lemmas, and then unknown bigrams, have the two numbers after the last.
    pub fn number(&self, term: Term) -> usize {
        self.numbers.get(&term.id()).map_or(self.ids.len() + term.kind(), |&number| number as usize)
    }
}
