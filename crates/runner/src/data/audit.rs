//! Counts what would make scores look better or worse than they are.

use std::collections::{HashMap, HashSet};

use samesay_corpus::{Corpus, LabelledPairs};
use samesay_engine::links;

/// Repeats within one part, and its overlap with the training pairs. Case, spacing, punctuation
/// and the order of a pair's sentences are ignored.
pub(crate) struct Audit<'a> {
    pub name: &'static str,
    pub part: &'a LabelledPairs,
    /// Pairs that repeat an earlier one.
    pub duplicates: usize,
    /// Distinct pairs that have more than one label.
    pub conflicts: usize,
    /// Pairs that are training pairs too.
    pub pairs_in_training: usize,
    /// Pairs with a sentence that some training pair has.
    pub sentences_in_training: usize,
}

impl<'a> Audit<'a> {
    pub fn of(corpus: &'a Corpus) -> Vec<Self> {
        let keys: Vec<_> =
            links(&corpus.all_pairs()).sentences.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect();
        let training_pairs: HashSet<_> = keys[..corpus.train.len()].iter().collect();
        let training_sentences: HashSet<_> = training_pairs.iter().copied().flatten().collect();
        let (mut audits, mut start) = (Vec::new(), 0);
        for (name, part) in corpus.parts() {
            let keys = &keys[start..start + part.len()];
            start += part.len();
            let mut classes: HashMap<_, HashSet<_>> = HashMap::new();
            for (key, class) in keys.iter().zip(&part.classes) {
                classes.entry(key).or_default().insert(class);
            }
            let sharing = keys.iter().filter(|key| key.iter().any(|one| training_sentences.contains(one)));
            audits.push(Self {
                name,
                part,
                duplicates: part.len() - classes.len(),
                conflicts: classes.values().filter(|classes| classes.len() > 1).count(),
                pairs_in_training: keys.iter().filter(|key| training_pairs.contains(key)).count(),
                sentences_in_training: sharing.count(),
            });
        }
        audits
    }
}
