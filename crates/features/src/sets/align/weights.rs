//! Coverage in which rare words count for more, by inverse document frequency in the training pairs.

use foldhash::HashMap;
use samesay_abstractions::Pair;

use crate::sets::definition::Formula::{self, EachSide, Whole};
use crate::sets::definition::{Definition, formula_columns, push_values};
use crate::{Column, Evidence, State};

/// Rarer words all count as this rare. A training pair then barely sees its own words in the counts,
/// as a new pair does not.
const LEAST_PAIRS: u32 = 3;

/// The two lowest bits of a term say where it stands, and the rest which lemma it is.
const SECOND_SIDE: u64 = 1;
const ALIGNED: u64 = 2;
const FLAGS: u64 = SECOND_SIDE | ALIGNED;

/// The weights of each sentence's words.
#[derive(Default)]
struct Weights {
    matched: [f64; 2],
    left: [f64; 2],
    rarest_left: [f64; 2],
}

type Measure = Formula<fn(&Weights) -> f64, fn(&Weights, usize) -> f64>;

const COLUMNS: &[Definition<Measure>] = &[
    ("coverage", "share of words matched, rare ones counting more", EachSide(coverage)),
    ("left", "weight of the unmatched words", EachSide(|x, side| x.left[side].sqrt())),
    ("rarest_left", "rarity of the rarest unmatched word", EachSide(|x, side| x.rarest_left[side])),
    ("matched", "weight of the matched words", Whole(|x| ((x.matched[0] + x.matched[1]) / 2.0).sqrt())),
];

pub(super) fn columns() -> Vec<Column> {
    formula_columns("align.idf", COLUMNS, &[])
}

fn coverage(weights: &Weights, side: usize) -> f64 {
    let (matched, left) = (weights.matched[side], weights.left[side]);
    if left > 0.0 { matched / (matched + left) } else { 1.0 }
}

pub(super) fn terms(pair: &Pair<'_>) -> Vec<u64> {
    let side = |side: usize| {
        let words = pair.words().sides[side].iter().zip(&pair.alignment().0[side]);
        words.map(move |(word, link)| word.lemma.0 & !FLAGS | side as u64 | if link.is_some() { ALIGNED } else { 0 })
    };
    side(0).chain(side(1)).collect()
}

/// Each lemma's weight, from 0 for one in every pair to 1 for the rarest, which are not listed.
pub(super) struct Frequencies(HashMap<u64, f32>);

impl Frequencies {
    pub fn count(evidence: &[&Evidence]) -> Self {
        let mut pairs_with: HashMap<u64, (u32, usize)> = HashMap::default();
        for (pair, evidence) in evidence.iter().enumerate() {
            for term in &evidence.terms {
                let (count, last_pair) = pairs_with.entry(term & !FLAGS).or_insert((0, usize::MAX));
                *count += u32::from(std::mem::replace(last_pair, pair) != pair);
            }
        }
        let idf = |count: u32| libm::log((evidence.len() as f64 + 1.0) / f64::from(count));
        let common = pairs_with.into_iter().filter(|&(_, (count, _))| count > LEAST_PAIRS);
        Self(common.map(|(lemma, (count, _))| (lemma, (idf(count) / idf(LEAST_PAIRS)) as f32)).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (entries, []) = bytes.as_chunks::<12>() else { return None };
        let entry = |entry: &[u8; 12]| {
            let weight = f32::from_le_bytes(*entry.last_chunk()?);
            (0.0..=1.0).contains(&weight).then_some((u64::from_le_bytes(*entry.first_chunk()?), weight))
        };
        entries.iter().map(entry).collect::<Option<_>>().map(Self)
    }
}

impl State for Frequencies {
    fn compute(&self, evidence: &Evidence, row: &mut Vec<f32>) {
        let mut weights = Weights::default();
        for term in &evidence.terms {
            let side = (term & SECOND_SIDE) as usize;
            let weight = self.0.get(&(term & !FLAGS)).map_or(1.0, |&weight| f64::from(weight));
            if term & ALIGNED != 0 {
                weights.matched[side] += weight;
            } else {
                weights.left[side] += weight;
                weights.rarest_left[side] = weights.rarest_left[side].max(weight);
            }
        }
        row.extend(&evidence.values);
        push_values(COLUMNS, &weights, row);
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_unstable_by_key(|&(lemma, _)| lemma);
        entries.iter().flat_map(|(lemma, weight)| lemma.to_le_bytes().into_iter().chain(weight.to_le_bytes())).collect()
    }
}
