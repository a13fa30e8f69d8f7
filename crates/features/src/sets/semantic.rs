//! The dictionary-based measures of Pronoza and Yagunova 2015, section IV-B, as a reconstruction.

use foldhash::HashSet;
use samesay_abstractions::{Pair, TokenId};
use samesay_lexicon::{Entry, Family, Synset, Thesaurus};

use super::ordered;
use crate::measures::{ratio, soft_cosine};
use crate::{Column, FeatureSet, Need};

/// How far synonyms, and words with one root, count as the same in the matrix metric.
const SYNONYM_WEIGHT: f64 = 0.8;
const SAME_ROOT_WEIGHT: f64 = 0.6;

const RELATIONS: [(&str, &str); 4] = [
    ("synonyms", "a synonym"),
    ("same_root", "a word of the same root"),
    ("synonyms_of_synonyms", "a synonym of a synonym"),
    ("synonyms_of_same_root", "a synonym of a word of the same root"),
];

pub(super) fn set() -> FeatureSet {
    let mut columns = vec![Column::new("semantic.matrix", "overlap of words, counting related ones in part")];
    for (name, meaning) in RELATIONS.map(|(name, what)| (name, format!("unshared words with {what} opposite"))) {
        columns.extend(super::min_and_max(&format!("semantic.{name}"), &format!("share of {meaning}")));
    }
    columns.extend(super::min_and_max("semantic.unrelated", "share of words with nothing related opposite"));
    let columns = columns.into_iter().map(|column| column.needing([Need::Lemmas, Need::Thesaurus])).collect();
    FeatureSet::fixed(
        "semantic",
        "The matrix metric, and synonyms and word families among unshared words",
        columns,
        compute,
    )
}

/// Something that two words are related by sharing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Link {
    Synset(Synset),
    Family(Family),
    Stem(TokenId),
    Synonym(Entry),
    SynonymsFamily(Family),
}

fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let Some(thesaurus) = pair.context.thesaurus else { return };
    let vocabulary = pair.vocabulary();
    let mut links: Vec<Vec<Link>> = (vocabulary.words.iter().zip(pair.entries()))
        .map(|(word, &entry)| direct_links(entry, thesaurus).chain([Link::Stem(word.word.stem)]).collect())
        .collect();
    row.push(soft_cosine(&vocabulary.occurs_in, related_pairs(&links).into_iter()) as f32);

    let remainders = [0, 1].map(|side| vocabulary.remainder(side).collect::<Vec<_>>());
    if remainders.iter().all(|remainder| !remainder.is_empty()) {
        for &word in remainders.iter().flatten() {
            links[word].extend(indirect_links(pair.entries()[word], thesaurus));
        }
    }
    let shares = [0, 1].map(|side| {
        let opposite = remainders[1 - side].iter().map(|&word| &links[word]);
        let mut found = HashSet::with_capacity_and_hasher(opposite.clone().map(Vec::len).sum(), Default::default());
        found.extend(opposite.flatten().copied());
        let related: Vec<_> = remainders[side].iter().map(|&word| relations(&links[word], &found)).collect();
        let share = |relation: usize| ratio(related.iter().filter(|found| found[relation]).count(), related.len());
        let unrelated = related.iter().filter(|found| !found.contains(&true)).count();
        let words = vocabulary.occurs_in.iter().filter(|occurs_in| occurs_in[side]).count();
        [share(0), share(1), share(2), share(3), ratio(unrelated, words)]
    });
    row.extend(shares[0].into_iter().zip(shares[1]).flat_map(|(a, b)| ordered([a, b])).map(|share| share as f32));
}

fn direct_links(entry: Option<Entry>, thesaurus: &Thesaurus) -> impl Iterator<Item = Link> {
    let links = |entry| thesaurus.synsets(entry).map(Link::Synset).chain(thesaurus.families(entry).map(Link::Family));
    entry.into_iter().flat_map(links)
}

fn indirect_links(entry: Option<Entry>, thesaurus: &Thesaurus) -> impl Iterator<Item = Link> {
    let synonyms =
        entry.into_iter().flat_map(|entry| thesaurus.synsets(entry)).flat_map(|sense| thesaurus.members(sense));
    synonyms
        .filter(move |&synonym| Some(synonym) != entry)
        .flat_map(|synonym| thesaurus.families(synonym).map(Link::SynonymsFamily).chain([Link::Synonym(synonym)]))
}

/// Which of [`RELATIONS`] a word has with some word opposite.
fn relations(own: &[Link], opposite: &HashSet<Link>) -> [bool; 4] {
    let mut found = [false; 4];
    for &link in own {
        match link {
            Link::Synset(_) => found[0] |= opposite.contains(&link),
            Link::Stem(_) => found[1] |= opposite.contains(&link),
            Link::Family(family) => {
                found[1] |= opposite.contains(&link);
                found[3] |= opposite.contains(&Link::SynonymsFamily(family));
            }
            Link::Synonym(_) => found[2] |= opposite.contains(&link),
            Link::SynonymsFamily(family) => found[3] |= opposite.contains(&Link::Family(family)),
        }
    }
    found
}

/// Every two words that share a direct link, with the weight of their closest one.
fn related_pairs(links: &[Vec<Link>]) -> Vec<(usize, usize, f64)> {
    let mut owners: Vec<_> =
        links.iter().enumerate().flat_map(|(word, links)| links.iter().map(move |&link| (link, word))).collect();
    owners.sort_unstable();
    owners.dedup();
    let mut pairs = Vec::new();
    for sharing in owners.chunk_by(|a, b| a.0 == b.0) {
        let weight = if matches!(sharing[0].0, Link::Synset(_)) { SYNONYM_WEIGHT } else { SAME_ROOT_WEIGHT };
        for (index, &(_, one)) in sharing.iter().enumerate() {
            pairs.extend(sharing[index + 1..].iter().map(|&(_, other)| (one, other, weight)));
        }
    }
    // Synsets sort first, and the sort is stable, so the larger weight survives.
    pairs.sort_by_key(|&(one, other, _)| (one, other));
    pairs.dedup_by_key(|&mut (one, other, _)| (one, other));
    pairs
}
