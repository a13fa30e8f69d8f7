//! Counts what would make scores look better or worse than they are.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use samesay_engine::links;

use super::Pairs;

/// Repeats within one part, and its overlap with the training pairs. Case, spacing, punctuation
/// and the order of a pair's sentences are ignored.
pub(crate) struct Audit {
    pub part: &'static str,
    pub rows: Range<usize>,
    /// Pairs that repeat an earlier one.
    pub duplicates: usize,
    /// Distinct pairs that have more than one label.
    pub conflicts: usize,
    /// Pairs that are training pairs too.
    pub pairs_in_training: usize,
    /// Pairs with a sentence that some training pair has.
    pub sentences_in_training: usize,
}

impl Audit {
    pub fn of(data: &Pairs) -> Vec<Self> {
        let keys: Vec<_> = links(&data.pairs).sentences.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).collect();
        let training_pairs: HashSet<_> = keys[data.train.clone()].iter().collect();
        let training_sentences: HashSet<_> = training_pairs.iter().copied().flatten().collect();
        let audit = |(part, rows): (&'static str, Range<usize>)| {
            let mut classes: HashMap<_, HashSet<_>> = HashMap::new();
            rows.clone().for_each(|row| _ = classes.entry(keys[row]).or_default().insert(data.classes[row]));
            let held_out = || keys[rows.clone()].iter().filter(|_| rows != data.train);
            Self {
                part,
                duplicates: rows.len() - classes.len(),
                conflicts: classes.values().filter(|classes| classes.len() > 1).count(),
                pairs_in_training: held_out().filter(|key| training_pairs.contains(key)).count(),
                sentences_in_training: held_out()
                    .filter(|key| key.iter().any(|one| training_sentences.contains(one)))
                    .count(),
                rows,
            }
        };
        data.parts().map(audit).collect()
    }
}
