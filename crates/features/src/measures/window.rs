//! The stretch of the longer sequence that is most like the shorter one (Malakasiotis 2009, section 2.1).

use super::overlap::Bags;
use super::string::{N, Operands};
use super::{Comparison, MEASURES, Similarities};

/// How many 64-token blocks the costly measures may visit in one search. It leaves the search
/// exact up to 1,000 tokens against 500, and keeps longer texts from taking cubic time.
const BLOCK_BUDGET: usize = 2_100_000;
/// The windows that are measured in full even when that is over the budget.
const FEWEST_WINDOWS: usize = 4;
/// Covers the rounding by which a measure can exceed its ceiling.
const ROUNDING: f64 = 1e-9;

impl Comparison<'_> {
    /// The measures on the window of the longer sequence, as long as the shorter one, for which
    /// their sum is largest. Of equally good windows the first is taken.
    pub fn best_window(&self) -> Similarities {
        let mut windows = self.windows();
        let Some((_, _, first)) = windows.first() else { return self.similarities() };
        let affordable = (BLOCK_BUDGET / (first.a.len() * first.a.len().div_ceil(64))).max(FEWEST_WINDOWS);

        // The most promising come first, so that the ceilings rule out the rest.
        windows.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
        let mut best = (f64::MIN, 0, [0.0; _]);
        for (ceiling, start, window) in windows.iter().take(affordable) {
            if ceiling + ROUNDING < best.0 {
                break;
            }
            let similarities = window.similarities();
            let sum: f64 = similarities.iter().sum();
            if sum > best.0 || (sum == best.0 && *start < best.1) {
                best = (sum, *start, similarities);
            }
        }
        best.2
    }

    /// Each window with the ceiling of its sum and its start. An empty sequence has none.
    fn windows(&self) -> Vec<(f64, usize, Operands<'_>)> {
        let mut sides = [(self.tokens.a(), self.ngrams.a()), (self.tokens.b(), self.ngrams.b())];
        sides.sort_by_key(|(tokens, _)| tokens.len());
        let [(short, short_ngrams), (long, long_ngrams)] = sides;
        if short.is_empty() {
            return Vec::new();
        }
        let mut tokens = Bags::new(self.tokens.alphabet(), short, &long[..short.len()]);
        let mut ngrams = Bags::new(self.ngrams.alphabet(), short_ngrams, &long_ngrams[..short_ngrams.len()]);
        let window = |(start, b): (usize, _)| {
            if let Some(left) = start.checked_sub(1) {
                tokens.replace(long[left], long[left + short.len()]);
                if short.len() >= N {
                    ngrams.replace(long_ngrams[left], long_ngrams[left + short_ngrams.len()]);
                }
            }
            let operands = Operands { a: short, b, tokens: tokens.overlap, ngrams: ngrams.overlap };
            let ceiling = MEASURES.iter().map(|measure| measure.ceiling.unwrap_or(measure.similarity)(&operands));
            (ceiling.sum(), start, operands)
        };
        long.windows(short.len()).enumerate().map(window).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use samesay_abstractions::Symbols;

    use super::*;

    fn symbols(a: &[u64], b: &[u64]) -> Symbols {
        Symbols::new(a.iter().copied(), b.iter().copied())
    }

    fn whole(a: &[u64], b: &[u64]) -> Similarities {
        Comparison::new(&symbols(a, b)).similarities()
    }

    #[test]
    fn finds_a_long_text_inside_a_longer_one() {
        let long: Vec<u64> = (0..3000).map(|index| index * index % 701).collect();
        assert_eq!(Comparison::new(&symbols(&long, &long[900..2400])).best_window(), [1.0; 9]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn equals_the_plain_search(short in prop::collection::vec(0..6_u64, 1..9), long in prop::collection::vec(0..6_u64, 9..30)) {
            let sum = |values: &Similarities| values.iter().sum::<f64>();
            let all = long.windows(short.len()).map(|window| whole(&short, window));
            let plain = all.reduce(|best, next| if sum(&next) > sum(&best) { next } else { best }).unwrap();
            prop_assert_eq!(Comparison::new(&symbols(&short, &long)).best_window(), plain);
            prop_assert_eq!(Comparison::new(&symbols(&long, &short)).best_window(), plain);
        }

        #[test]
        fn measures_are_symmetric_similarities(a in prop::collection::vec(0..8_u64, 0..80), b in prop::collection::vec(0..8_u64, 0..80)) {
            prop_assert_eq!(whole(&a, &a), [1.0; 9]);
            for (forward, backward) in whole(&a, &b).into_iter().zip(whole(&b, &a)) {
                prop_assert!((0.0..=1.0).contains(&forward));
                prop_assert!((forward - backward).abs() < 1e-12);
            }
        }
    }
}
