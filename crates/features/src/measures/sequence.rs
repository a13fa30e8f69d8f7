//! Measures of what two sequences share in order.

use rapidfuzz::distance::{lcs_seq, levenshtein};
use samesay_abstractions::{Symbol, Symbols};

use super::{Overlap, ratio};

/// One minus the edits between the sequences over the longer one's length. Two empty sequences give 1.
pub fn edit_similarity(a: &[Symbol], b: &[Symbol]) -> f64 {
    1.0 - ratio(levenshtein::distance(a.iter().copied(), b.iter().copied()), a.len().max(b.len()))
}

/// The length of the longest sequence that both hold in order, gaps allowed.
pub fn longest_common_subsequence(a: &[Symbol], b: &[Symbol]) -> usize {
    lcs_seq::similarity(a.iter().copied(), b.iter().copied())
}

/// The length of the longest unbroken run that both hold.
pub fn longest_common_substring(a: &[Symbol], b: &[Symbol]) -> usize {
    let mut longest = 0;
    let shifted =
        (0..a.len().max(b.len())).flat_map(|shift| [(a.get(shift..), Some(b)), (Some(a), b.get(shift + 1..))]);
    for (a, b) in shifted.filter_map(|(a, b)| a.zip(b)) {
        // A longer run must cover `start + longest`, so a mismatch there rules out all that lies before.
        let (mut start, end) = (0, a.len().min(b.len()));
        while start + longest < end {
            match (start..=start + longest).rfind(|&at| a[at] != b[at]) {
                Some(mismatch) => start = mismatch + 1,
                None => longest = (start + longest..end).find(|&at| a[at] != b[at]).unwrap_or(end) - start,
            }
        }
    }
    longest
}

/// Dice's coefficient of the ordered pairs of items with at most `skip` others between them.
pub fn skip_gram_overlap(symbols: &Symbols, skip: usize) -> f64 {
    let pairs = |items: &[Symbol]| -> Vec<u64> {
        let at_distance = |distance| items.iter().zip(items.iter().skip(distance));
        (1..=skip + 1)
            .flat_map(at_distance)
            .map(|(&first, &second)| u64::from(first) << 32 | u64::from(second))
            .collect()
    };
    Overlap::of(&Symbols::new(pairs(symbols.a()).into_iter(), pairs(symbols.b()).into_iter())).dice()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn symbols(a: &str, b: &str) -> Symbols {
        Symbols::new(a.chars().map(u64::from), b.chars().map(u64::from))
    }

    #[test]
    fn runs_are_shorter_than_subsequences() {
        let pair = symbols("xabcyde", "abczdex");
        assert_eq!(longest_common_substring(pair.a(), pair.b()), 3);
        assert_eq!(longest_common_subsequence(pair.a(), pair.b()), 5);
        assert_eq!(longest_common_substring(pair.a(), &[]), 0);
    }

    #[test]
    fn the_longest_run_is_found_at_any_shift() {
        let texts =
            (0..200_u32).map(|n| (1..2 + n % 11).map(|at| (n * n / at) % 3).collect::<Vec<_>>()).collect::<Vec<_>>();
        for (a, b) in texts.iter().zip(texts.iter().skip(7)) {
            let is_common = |&length: &usize| a.windows(length).any(|run| b.windows(length).any(|other| run == other));
            assert_eq!(longest_common_substring(a, b), (1..=a.len()).rfind(is_common).unwrap_or(0), "{a:?} {b:?}");
        }
    }

    #[test]
    fn skip_grams_bridge_an_inserted_item() {
        // ab, bc, ac against ax, xb, bc, ab, xc.
        assert_eq!(skip_gram_overlap(&symbols("abc", "axbc"), 1), 2.0 * 2.0 / 8.0);
    }
}
