//! What folds promise.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use samesay_learn::{Error, Folds, Grouping, Links, folds};

fn links(sentences: impl IntoIterator<Item = [u32; 2]>) -> Links {
    Links { sentences: sentences.into_iter().collect(), groups: None }
}

fn alternating(rows: usize) -> Vec<usize> {
    (0..rows).map(|row| row % 2).collect()
}

/// The fold that holds each row out, after checking that the folds are a partition with no empty part.
fn fold_of(made: &Folds, rows: usize) -> Vec<usize> {
    let mut fold_of = vec![None; rows];
    for (index, fold) in made.folds.iter().enumerate() {
        assert!(!fold.test.is_empty());
        assert_eq!(fold.train, (0..rows).filter(|row| !fold.test.contains(row)).collect::<Vec<_>>());
        fold.test.iter().for_each(|&row| assert_eq!(fold_of[row].replace(index), None));
    }
    fold_of.into_iter().map(Option::unwrap).collect()
}

#[test]
fn plain_folds_are_stratified_and_follow_the_seed() {
    let labels: Vec<usize> = (0..103).map(|row| usize::from(row < 31)).collect();
    let make = |seed| folds(&labels, 2, &Links::default(), Grouping::Plain, 10, seed).unwrap();
    for fold in make(1).folds {
        assert!((3..=4).contains(&fold.test.iter().filter(|&&row| labels[row] == 1).count()));
        assert!((10..=11).contains(&fold.test.len()));
    }
    assert_eq!(make(1), make(1));
    assert_ne!(make(1), make(2));
}

#[test]
fn pairs_that_share_a_sentence_stay_together_unless_folds_are_plain() {
    let links = links((0..20).map(|id| id * 3).flat_map(|a| [[a, a + 1], [a + 1, a], [a, a + 2]]));
    let make = |grouping| folds(&alternating(60), 2, &links, grouping, 5, 0).unwrap();
    let grouped = make(Grouping::Grouped);
    assert!(fold_of(&grouped, 60).chunks(3).all(|group| group == [group[0]; 3]));
    assert!(grouped.folds.iter().all(|fold| fold.test.len() == 12));
    assert_eq!(grouped.shared_rows, 0);
    assert!(make(Grouping::Plain).shared_rows > 0);
}

#[test]
fn only_a_group_that_outgrows_a_fold_is_split() {
    let star = (1..=40).flat_map(|other| [[0, other], [other, 0]]);
    let chain_that_just_fits = (100..120).map(|id| [id, id + 1]);
    let made = folds(&alternating(100), 2, &links(star.chain(chain_that_just_fits)), Grouping::Grouped, 5, 0).unwrap();
    let fold_of = fold_of(&made, 100);
    assert!(fold_of[..80].chunks(2).all(|repeated| repeated[0] == repeated[1]));
    assert_eq!((&fold_of[80..], made.shared_rows), (&[fold_of[80]; 20][..], 80));
}

#[test]
fn impossible_folds_name_the_cause() {
    let fail =
        |labels: &[usize], links: &Links, count| folds(labels, 2, links, Grouping::Grouped, count, 0).unwrap_err();
    let none = Links::default();
    assert_eq!(fail(&[0, 0, 0, 1, 1], &none, 3), Error::SmallClass { class: 1, count: 2, folds: 3 });
    assert_eq!(fail(&[1, 1, 1], &none, 2), Error::OneClass { class: 1, count: 3 });
    assert_eq!(fail(&[], &none, 2), Error::NoRows);
    assert_eq!(fail(&[0, 1], &none, 0), Error::FewFolds { folds: 0 });
    assert_eq!(fail(&alternating(4), &links([[1, 2]; 4]), 2), Error::FewGroups { groups: 1, folds: 2 });
    assert!(matches!(fail(&alternating(4), &links([[1, 2]]), 2), Error::Length { found: 1, .. }));
}

#[test]
fn components_follow_sentences_and_groups() {
    let mut links = links([[1, 2], [3, 4], [2, 5], [6, 7], [5, 8]]);
    assert_eq!(links.components(), [0, 1, 0, 2, 0]);
    links.groups = Some(vec![9, 4, 8, 4, 7]);
    assert_eq!(links.components(), [0, 1, 0, 1, 0]);
    links.sentences.clear();
    assert_eq!(links.components(), [0, 1, 2, 1, 3]);
    assert!(Links::default().components().is_empty());
}

#[test]
fn given_folds_are_kept_and_count_shared_rows() {
    let made = Folds::given(&[1, 0, 2, 0], &links([[1, 2], [3, 4], [2, 5], [4, 6]]));
    assert_eq!((fold_of(&made, 4), made.shared_rows), (vec![1, 0, 2, 0], 2));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn repeats_and_declared_groups_are_never_split(
        rows in prop::collection::vec((0..50_u32, 0..50_u32, 0..60_u32), 20..60),
        count in 2..6_usize,
        seed: u64,
    ) {
        let groups = Some(rows.iter().map(|row| row.2).collect());
        let links = Links { groups, ..links(rows.iter().map(|row| [row.0, row.1])) };
        let made = folds(&alternating(rows.len()), 2, &links, Grouping::Grouped, count, seed).unwrap();
        let fold_of = fold_of(&made, rows.len());
        let mut shared = 0;
        for (a, fold) in rows.iter().zip(&fold_of) {
            let elsewhere = || rows.iter().zip(&fold_of).filter(|(_, other)| *other != fold).map(|(row, _)| row);
            prop_assert!(elsewhere().all(|b| a.2 != b.2 && (a.0, a.1) != (b.0, b.1) && (a.0, a.1) != (b.1, b.0)));
            shared += usize::from(elsewhere().any(|b| [a.0, a.1].contains(&b.0) || [a.0, a.1].contains(&b.1)));
        }
        prop_assert_eq!(made.shared_rows, shared);
    }
}
