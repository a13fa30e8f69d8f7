//! The dictionary-based measures of Pronoza and Yagunova 2015, section IV-B, as a reconstruction.

use foldhash::HashSet;
use samesay_abstractions::{Pair, TokenId};
use samesay_lexicon::{Entry, Family, Synset, Thesaurus};

use super::definition::Formula::{self, EachSide, Whole};
use super::definition::{Definition, formula_columns, push_values};
use crate::measures::{ratio, soft_cosine};
use crate::{FeatureSet, Need};

/// How far synonyms, and words with one root, count as the same in the matrix metric.
const SYNONYM_WEIGHT: f64 = 0.8;
const SAME_ROOT_WEIGHT: f64 = 0.6;

/// The ways in which a word is related to some word opposite.
#[derive(Default, PartialEq)]
struct Relations {
    synonym: bool,
    same_root: bool,
    synonym_of_synonym: bool,
    synonym_of_same_root: bool,
}

/// What the thesaurus says of a pair.
struct Related {
    matrix_metric: f64,
    /// The relations of each sentence's unshared words.
    rest: [Vec<Relations>; 2],
    /// How many distinct content words each sentence has.
    sizes: [usize; 2],
}

type Measure = Formula<fn(&Related) -> f64, fn(&Related, usize) -> f64>;

const COLUMNS: &[Definition<Measure>] = &[
    ("matrix", "overlap of words, counting related ones in part", Whole(|x| x.matrix_metric)),
    (
        "synonyms",
        "share of unshared words with a synonym opposite",
        EachSide(|x, side| x.share(side, |has| has.synonym)),
    ),
    (
        "same_root",
        "share of unshared words with a word of the same root opposite",
        EachSide(|x, side| x.share(side, |has| has.same_root)),
    ),
    (
        "synonyms_of_synonyms",
        "share of unshared words with a synonym of a synonym opposite",
        EachSide(|x, side| x.share(side, |has| has.synonym_of_synonym)),
    ),
    (
        "synonyms_of_same_root",
        "share of unshared words with a synonym of a word of the same root opposite",
        EachSide(|x, side| x.share(side, |has| has.synonym_of_same_root)),
    ),
    ("unrelated", "share of words with nothing related opposite", EachSide(Related::unrelated)),
];

pub(super) fn set() -> FeatureSet {
    let description = "The matrix metric, and synonyms and word families among unshared words";
    let columns = formula_columns("semantic", COLUMNS, &[Need::Lemmas, Need::Thesaurus]);
    FeatureSet::fixed("semantic", description, columns, compute)
}

impl Related {
    fn share(&self, side: usize, keep: fn(&Relations) -> bool) -> f64 {
        ratio(self.rest[side].iter().filter(|relations| keep(relations)).count(), self.rest[side].len())
    }

    fn unrelated(&self, side: usize) -> f64 {
        ratio(self.rest[side].iter().filter(|&relations| *relations == Relations::default()).count(), self.sizes[side])
    }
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
    let matrix_metric = soft_cosine(&vocabulary.occurs_in, related_pairs(&links).into_iter());

    let remainders = [0, 1].map(|side| vocabulary.remainder(side).collect::<Vec<_>>());
    if remainders.iter().all(|remainder| !remainder.is_empty()) {
        for &word in remainders.iter().flatten() {
            links[word].extend(indirect_links(pair.entries()[word], thesaurus));
        }
    }
    let rest = [0, 1].map(|side| {
        let opposite = remainders[1 - side].iter().map(|&word| &links[word]);
        let mut found = HashSet::with_capacity_and_hasher(opposite.clone().map(Vec::len).sum(), Default::default());
        found.extend(opposite.flatten().copied());
        remainders[side].iter().map(|&word| relations(&links[word], &found)).collect()
    });
    let sizes = [0, 1].map(|side| vocabulary.size(side));
    push_values(COLUMNS, &Related { matrix_metric, rest, sizes }, row);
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

fn relations(own: &[Link], opposite: &HashSet<Link>) -> Relations {
    let mut found = Relations::default();
    for &link in own {
        match link {
            Link::Synset(_) => found.synonym |= opposite.contains(&link),
            Link::Stem(_) => found.same_root |= opposite.contains(&link),
            Link::Family(family) => {
                found.same_root |= opposite.contains(&link);
                found.synonym_of_same_root |= opposite.contains(&Link::SynonymsFamily(family));
            }
            Link::Synonym(_) => found.synonym_of_synonym |= opposite.contains(&link),
            Link::SynonymsFamily(family) => found.synonym_of_same_root |= opposite.contains(&Link::Family(family)),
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
