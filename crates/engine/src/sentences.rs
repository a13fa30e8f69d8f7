//! The distinct sentences of a list of pairs.

use std::hash::Hash;

use foldhash::HashMap;
use samesay_corpus::{TextPair, sentence_key};
use samesay_learn::Links;

/// Numbers values in order of first appearance.
pub(crate) struct Numbering<K>(HashMap<K, u32>);

impl<K: Hash + Eq> Numbering<K> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(HashMap::with_capacity_and_hasher(capacity, Default::default()))
    }

    pub fn number(&mut self, key: K) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(key).or_insert(next)
    }
}

/// Which pairs share a sentence or a group, for folds to keep together. Sentences that differ only
/// in case, spacing, punctuation or Unicode form are the same.
pub fn links(pairs: &[TextPair]) -> Links {
    let mut sentences = Numbering::with_capacity(2 * pairs.len());
    let mut groups = Numbering::with_capacity(0);
    let mut number = |text: &str| sentences.number(sentence_key(text));
    Links {
        sentences: pairs.iter().map(|pair| [number(&pair.a), number(&pair.b)]).collect(),
        groups: pairs.iter().any(|pair| pair.group.is_some()).then(|| {
            // A pair without a group is a group of its own.
            pairs.iter().enumerate().map(|(row, pair)| groups.number(pair.group.as_deref().ok_or(row))).collect()
        }),
    }
}
