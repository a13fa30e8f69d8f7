//! A term's weight: how differently it behaves in paraphrases and in other pairs.

use super::terms::{Term, Vocabulary, terms};
use crate::Examples;

/// No term weighs more than this many average ones.
pub(super) const HEAVIEST: f32 = 100.0;

/// A term's rate starts from that of all terms of its kind, which counts as this many observations.
const SMOOTHING: f64 = 10.0;

/// How often a term of one sentence was missing from the other, and how often it was there.
type Counts = [f64; 2];

/// The weight for each number of the vocabulary, the two for unknown terms included.
pub(super) fn learn(examples: Examples<'_>, vocabulary: &Vocabulary) -> Vec<f32> {
    let kinds: Vec<_> = vocabulary.ids.iter().map(|&id| Term(id).kind()).chain([0, 1]).collect();
    let count = |keep: &dyn Fn(usize) -> bool, counts: &mut [Counts]| {
        let pairs = examples.evidence.iter().zip(examples.labels).filter(|&(_, &label)| keep(label));
        for term in pairs.flat_map(|(pair, _)| terms(pair)) {
            // Each sentence in turn is the one that is known to have it.
            counts[vocabulary.number(term)][usize::from(term.is_shared())] += if term.is_shared() { 2.0 } else { 1.0 };
        }
    };
    let [mut all, mut lower] = [(); 2].map(|()| vec![[0.0; 2]; kinds.len()]);
    count(&|_| true, &mut all);

    let mut weights = vec![0.0; kinds.len()];
    for &class in ranked_classes(examples).iter().rev().skip(1).rev() {
        count(&|label| label == class, &mut lower);
        let upper: Vec<_> = all.iter().zip(&lower).map(|(all, lower)| [all[0] - lower[0], all[1] - lower[1]]).collect();
        let chances = rates(&upper, &kinds).zip(rates(&lower, &kinds));
        weights.iter_mut().zip(chances).for_each(|(weight, (p, q))| *weight += divergence(p, q));
    }

    // With a mean of 1 over the training text, states that were fitted on different pairs share a scale.
    let mut sums = [[0.0; 2]; 2];
    for ((weight, [missing, found]), &kind) in weights.iter().zip(&all).zip(&kinds) {
        sums[kind][0] += weight * (missing + found);
        sums[kind][1] += missing + found;
    }
    let scaled = |(weight, &kind): (&f64, &usize)| match sums[kind] {
        [total, occurrences] if total > 0.0 => (weight * occurrences / total).min(HEAVIEST.into()) as f32,
        _ => 1.0,
    };
    weights.iter().zip(&kinds).map(scaled).collect()
}

/// The classes that have pairs, from the least alike to the most. Labels need not be in any order, so
/// more than two classes are ranked by the share of terms that their sentences have in common.
fn ranked_classes(examples: Examples<'_>) -> Vec<usize> {
    let mut counts = vec![[0.0; 2]; examples.classes];
    for (pair, &label) in examples.evidence.iter().zip(examples.labels) {
        terms(pair).for_each(|term| counts[label][usize::from(term.is_shared())] += 1.0);
    }
    let mut classes: Vec<_> = (0..examples.classes).filter(|&class| counts[class] != [0.0; 2]).collect();
    if examples.classes > 2 {
        let shared = |class: usize| counts[class][1] / (counts[class][0] + counts[class][1]);
        classes.sort_by(|&one, &other| f64::total_cmp(&shared(one), &shared(other)));
    }
    classes
}

/// For each term, the chance that one sentence has it if the other does. It is never 0 or 1.
fn rates(counts: &[Counts], kinds: &[usize]) -> impl Iterator<Item = f64> {
    let mut totals = [[1.0; 2]; 2];
    for ([missing, found], &kind) in counts.iter().zip(kinds) {
        totals[kind] = [totals[kind][0] + missing, totals[kind][1] + found];
    }
    let usual = totals.map(|[missing, found]| found / (missing + found));
    let rate = move |([missing, found], &kind): (&Counts, &usize)| {
        (found + SMOOTHING * usual[kind]) / (missing + found + SMOOTHING)
    };
    counts.iter().zip(kinds).map(rate)
}

/// The Kullback-Leibler divergence between two coins.
fn divergence(p: f64, q: f64) -> f64 {
    (p * libm::log(p / q) + (1.0 - p) * libm::log((1.0 - p) / (1.0 - q))).max(0.0)
}
