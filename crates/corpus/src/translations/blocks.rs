//! Blocks of sources. Negatives stay inside a block, so a fold made of blocks shares no text.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::sources::SourceSentence;

/// How many blocks a part has at least, given enough sources: several for each of 30 folds.
const BLOCKS: usize = 100;
const MAX_SOURCES: usize = 20;

/// The counts of a run of sources.
struct Block {
    sources: Range<usize>,
    texts: usize,
    positives: usize,
    /// How many pairs of texts come from different sources.
    possible_negatives: usize,
}

impl Block {
    fn followed_by(self, next: Self) -> Self {
        Self {
            sources: self.sources.start..next.sources.end,
            texts: self.texts + next.texts,
            positives: self.positives + next.positives,
            possible_negatives: self.possible_negatives + next.possible_negatives + self.texts * next.texts,
        }
    }

    fn is_complete(&self, size: usize) -> bool {
        self.sources.len() >= size && self.possible_negatives >= self.positives
    }
}

/// Cuts the sources into runs that each have a negative for every positive, if that can be done.
pub(super) fn divide(sources: &[SourceSentence]) -> Option<Vec<Range<usize>>> {
    let size = (sources.len() / BLOCKS).clamp(2, MAX_SOURCES);
    let mut blocks = Vec::<Block>::new();
    for (index, source) in sources.iter().enumerate() {
        let (texts, positives) = (source.texts, source.positives.len());
        let single = Block { sources: index..index + 1, texts, positives, possible_negatives: 0 };
        let open = blocks.pop_if(|block| !block.is_complete(size));
        blocks.push(match open {
            Some(open) => open.followed_by(single),
            None => single,
        });
    }
    let mut last = blocks.pop()?;
    while !last.is_complete(size) {
        last = blocks.pop()?.followed_by(last);
    }
    Some(blocks.into_iter().chain([last]).map(|block| block.sources).collect())
}

/// As many different negatives as a block from [`divide`] has positives, lower number first.
pub(super) fn negatives(block: &[SourceSentence], rng: &mut ChaCha8Rng) -> BTreeSet<[usize; 2]> {
    // A text is drawn as often as it occurs in positives, so that no text favours a class.
    let mut pool = Vec::new();
    for source in block {
        let own = pool.len()..pool.len() + 2 * source.positives.len();
        pool.extend(source.positives.iter().flatten().map(|&text| (text, own.clone())));
    }
    let mut negatives = BTreeSet::new();
    while 2 * negatives.len() < pool.len() {
        let (a, own) = &pool[rng.random_range(0..pool.len())];
        let other = rng.random_range(0..pool.len() - own.len());
        let (b, _) = &pool[if other < own.start { other } else { other + own.len() }];
        negatives.insert([*a.min(b), *a.max(b)]);
    }
    negatives
}
