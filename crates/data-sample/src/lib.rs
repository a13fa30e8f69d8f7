//! A small sample of English sentence pairs for samesay's quickstart.
//!
//! The pairs are model-written and model-labelled, and only a demonstration: a score on them says
//! nothing about real text.
//!
//! Both parts are tab-separated, with the header `label`, `sentence1`, `sentence2`. The label is 1
//! if the two sentences say the same thing and 0 if not. No sentence occurs twice.

/// The training pairs.
pub const TRAIN: &str = include_str!("../train.tsv");

/// The test pairs.
pub const TEST: &str = include_str!("../test.tsv");

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn parts_are_well_formed_balanced_and_share_no_sentence() {
        let mut seen = HashSet::new();
        for (part, pairs) in [(TRAIN, 240), (TEST, 80)] {
            let rows: Vec<Vec<_>> = part.lines().map(|row| row.split('\t').collect()).collect();
            assert_eq!(rows[0], ["label", "sentence1", "sentence2"]);
            assert_eq!(rows.len() - 1, pairs);
            for row in &rows[1..] {
                assert!(matches!(row[..], ["0" | "1", _, _]), "{row:?}");
                assert!(seen.insert(row[1]) && seen.insert(row[2]), "{row:?}");
            }
            let positives = rows.iter().filter(|row| row[0] == "1").count();
            assert!((40..=60).contains(&(100 * positives / pairs)));
        }
    }
}
