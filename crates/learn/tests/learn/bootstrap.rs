//! What the paired bootstrap says when there is little evidence.

use samesay_learn::{Bootstrap, Metric, paired_bootstrap};

/// System a is always right, and b is wrong on the first `wrong` of 1,000 rows.
fn compare(wrong: usize, group: impl Fn(u32) -> u32) -> Bootstrap {
    let b: Vec<usize> = (0..1000).map(|row| usize::from(row >= wrong)).collect();
    let groups: Vec<u32> = (0..1000).map(group).collect();
    paired_bootstrap(2, &[1; 1000], [&[1; 1000], &b], &groups, Metric::Accuracy, 999, 0)
}

#[test]
fn p_is_one_without_a_difference_and_never_zero() {
    let none = Bootstrap { difference: 0.0, low: 0.0, high: 0.0, p: 1.0 };
    assert_eq!(compare(0, |row| row), none);
    assert_eq!(paired_bootstrap(2, &[], [&[], &[]], &[], Metric::F1, 999, 0), none);
    assert_eq!(compare(500, |row| row).p, 0.002);
}

#[test]
fn a_few_rows_are_no_stronger_than_in_mcnemars_exact_test() {
    let found = compare(5, |row| row);
    assert_eq!((found.low, found.p), (0.0, 0.0625));
}

#[test]
fn a_large_group_is_one_piece_of_evidence() {
    assert_eq!(compare(500, |_| 7), Bootstrap { difference: 0.5, low: -1.0, high: 1.0, p: 1.0 });
    let found = compare(500, |row| row.max(950));
    assert!(found.p == 1.0 && found.low == 0.0 && found.high >= 0.5, "{found:?}");
}
