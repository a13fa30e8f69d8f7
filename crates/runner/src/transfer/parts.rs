//! Joins corpora into one, and cuts them out of it again.

use samesay_corpus::{Corpus, LabelledPairs, TextPair};
use samesay_learn::Grouping;

use crate::config::{Config, TrainingSet};

/// What stands between the name of a corpus and a pair's own id.
pub(super) const ID_SIGN: char = ':';

/// Puts `name` before each id and group, since another corpus may use the same ones.
pub(super) fn marked(mut part: LabelledPairs, name: &str) -> LabelledPairs {
    for pair in &mut part.pairs {
        pair.id = format!("{name}{ID_SIGN}{}", pair.id);
        pair.group = pair.group.take().map(|group| format!("{name}{ID_SIGN}{group}"));
    }
    part
}

/// The name of the corpus that a marked pair is from.
pub(super) fn corpus_of(pair: &TextPair) -> &str {
    pair.id.split_once(ID_SIGN).expect("a marked pair").0
}

/// Where a part of the joined corpora has the pairs of the corpus `name`.
pub(super) fn rows_of(part: &LabelledPairs, name: &str) -> Vec<usize> {
    (0..part.len()).filter(|&row| corpus_of(&part.pairs[row]) == name).collect()
}

/// The pairs of the corpus `name` in a part of the joined corpora.
pub(super) fn part_of(part: &LabelledPairs, name: &str) -> LabelledPairs {
    part.select(&rows_of(part, name))
}

/// What the joined corpora have of the one called `name`.
pub(super) fn only(all: &Corpus, name: &str) -> Corpus {
    let [train, dev, test] = [&all.train, &all.dev, &all.test].map(|part| part_of(part, name));
    Corpus { train, dev, test, ..all.without_pairs() }
}

/// The training and dev pairs of `set`, with every test set.
pub(super) fn trained_on(all: &Corpus, set: &TrainingSet) -> Corpus {
    let mut data = Corpus { test: all.test.clone(), ..all.without_pairs() };
    for name in &set.0 {
        data.train.append(part_of(&all.train, name));
        data.dev.append(part_of(&all.dev, name));
    }
    data
}

/// A pool's folds keep related pairs together if those of any of its corpora do.
pub(crate) fn grouping(config: &Config, set: &TrainingSet) -> Grouping {
    let is_plain = set.0.iter().all(|name| config.corpora[name].grouping == Grouping::Plain);
    if is_plain { Grouping::Plain } else { Grouping::Grouped }
}
