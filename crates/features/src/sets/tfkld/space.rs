//! What `tfkld` learns: weighted terms, and a projection of them onto a few axes.

use samesay_vectors::dot;

use super::svd::{RANK, SparseRow, add_scaled, singular_vectors};
use super::terms::{MOST_TERMS, Vocabulary, terms};
use super::weights::{self, HEAVIEST};
use crate::sets::definition::Formula::{self, EachSide, Whole};
use crate::sets::definition::{Definition, formula_columns, push_values};
use crate::{Column, Evidence, Examples, State};

/// Only this many of the commonest terms are projected.
const MOST_PROJECTED: usize = 1 << 13;

/// The weights of one kind of term: those only in the first sentence, only in the second, and in both.
#[derive(Default)]
struct Totals {
    sums: [f32; 3],
    squares: [f32; 3],
}

/// A pair as the space sees it.
struct Weighed {
    lemmas: Totals,
    bigrams: Totals,
    /// Each sentence's place on the axes.
    points: [[f32; RANK]; 2],
    /// How far apart they are on each axis.
    gaps: [f32; RANK],
}

type Measure = Formula<fn(&Weighed) -> f64, fn(&Weighed, usize) -> f64>;

#[rustfmt::skip]
const COLUMNS: &[Definition<Measure>] = &[
    ("lemmas.cosine", "similarity in the telling words", Whole(|x| x.lemmas.cosine())),
    ("lemmas.coverage", "share of telling words in common", EachSide(|x, side| x.lemmas.coverage(side))),
    ("lemmas.left", "telling words that the other sentence lacks", EachSide(|x, side| x.lemmas.left(side))),
    ("bigrams.cosine", "similarity in the telling two-word phrases", Whole(|x| x.bigrams.cosine())),
    ("bigrams.coverage", "share of telling two-word phrases in common", EachSide(|x, side| x.bigrams.coverage(side))),
    ("bigrams.left", "telling two-word phrases that the other sentence lacks", EachSide(|x, side| x.bigrams.left(side))),
    ("latent.cosine", "similarity of the topics", Whole(|x| cosine(&x.points))),
    ("latent.euclidean", "distance between the topics", Whole(|x| libm::log1pf(dot(&x.gaps, &x.gaps).sqrt()).into())),
    ("latent.manhattan", "differences in each topic, added up", Whole(|x| libm::log1pf(x.gaps.iter().sum()).into())),
];

pub(super) fn columns() -> Vec<Column> {
    formula_columns("tfkld", COLUMNS, &[])
}

impl Totals {
    fn cosine(&self) -> f64 {
        let [a, b, both] = self.squares;
        share(both, ((a + both) * (b + both)).sqrt()).into()
    }

    fn coverage(&self, side: usize) -> f64 {
        let [.., both] = self.sums;
        share(both, self.sums[side] + both).into()
    }

    fn left(&self, side: usize) -> f64 {
        self.sums[side].sqrt().into()
    }
}

fn cosine([a, b]: &[[f32; RANK]; 2]) -> f64 {
    share(dot(a, b), (dot(a, a) * dot(b, b)).sqrt()).into()
}

pub(super) struct Space {
    vocabulary: Vocabulary,
    /// By the terms' numbers.
    weights: Vec<f32>,
    /// Likewise, for as many as are projected.
    axes: Vec<[f32; RANK]>,
}

impl Space {
    pub fn fit(examples: Examples<'_>) -> Self {
        let vocabulary = Vocabulary::count(examples.evidence);
        let weights = weights::learn(examples, &vocabulary);
        let projected = vocabulary.ids.len().min(MOST_PROJECTED);
        let sentence = |pair: &Evidence, side: usize| {
            let numbers = terms(pair).filter(|term| term.is_in(side)).map(|term| vocabulary.number(term));
            let mut row: SparseRow = numbers.filter(|&at| at < projected).map(|at| (at as u32, weights[at])).collect();
            // Long sentences get no more say in the axes than short ones.
            let length = row.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            row.iter_mut().for_each(|(_, weight)| *weight = share(*weight, length));
            row
        };
        let rows: Vec<_> = examples.evidence.iter().flat_map(|pair| [0, 1].map(|side| sentence(pair, side))).collect();
        Self { axes: singular_vectors(&rows, projected, examples.seed), vocabulary, weights }
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (count, rest) = bytes.split_first_chunk()?;
        let count = usize::try_from(u32::from_le_bytes(*count)).ok().filter(|&count| count <= MOST_TERMS)?;
        let (ids, rest) = rest.split_at_checked(8 * count)?;
        let (numbers, []) = rest.as_chunks() else { return None };
        let numbers: Vec<_> = numbers.iter().copied().map(f32::from_le_bytes).collect();
        let (weights, axes) = numbers.split_at_checked(count + 2)?;
        let is_sound = axes.len() == RANK * count.min(MOST_PROJECTED)
            && weights.iter().all(|weight| (0.0..=HEAVIEST).contains(weight))
            // The axes have unit length, but for rounding.
            && axes.iter().all(|coordinate| coordinate.abs() <= 1.01);
        is_sound.then(|| Self {
            vocabulary: Vocabulary::new(ids.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()),
            weights: weights.to_vec(),
            axes: axes.as_chunks().0.to_vec(),
        })
    }
}

impl State for Space {
    fn compute(&self, evidence: &Evidence, row: &mut Vec<f32>) {
        let mut totals: [Totals; 2] = Default::default();
        let mut points = [[0.0; RANK]; 3];
        for term in terms(evidence) {
            let number = self.vocabulary.number(term);
            let (weight, place) = (self.weights[number], if term.is_shared() { 2 } else { usize::from(term.is_in(1)) });
            totals[term.kind()].sums[place] += weight;
            totals[term.kind()].squares[place] += weight * weight;
            if let Some(axes) = self.axes.get(number) {
                add_scaled(&mut points[place], weight, axes);
            }
        }
        let [mut a, mut b, both] = points;
        let gaps = std::array::from_fn(|axis| (a[axis] - b[axis]).abs());
        add_scaled(&mut a, 1.0, &both);
        add_scaled(&mut b, 1.0, &both);
        let [lemmas, bigrams] = totals;
        push_values(COLUMNS, &Weighed { lemmas, bigrams, points: [a, b], gaps }, row);
    }

    fn to_bytes(&self) -> Vec<u8> {
        let ids = &self.vocabulary.ids;
        let numbers = self.weights.iter().chain(self.axes.as_flattened()).flat_map(|number| number.to_le_bytes());
        (ids.len() as u32)
            .to_le_bytes()
            .into_iter()
            .chain(ids.iter().flat_map(|id| id.to_le_bytes()))
            .chain(numbers)
            .collect()
    }
}

/// `part / whole`, or 0 when there is no whole.
fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
