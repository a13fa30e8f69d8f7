//! What the paired bootstrap says when there is little evidence.

use samesay_learn::{Answers, Bootstrap, Metric, Truth, paired_bootstrap};

/// System a is always right, and b is wrong on the first `wrong` of 1,000 rows.
fn compare(wrong: usize, group: impl Fn(u32) -> u32) -> Bootstrap {
    let b: Vec<usize> = (0..1000).map(|row| usize::from(row >= wrong)).collect();
    let groups: Vec<u32> = (0..1000).map(group).collect();
    let [a, b] = [&[1; 1000], &b[..]].map(Answers::of_classes);
    paired_bootstrap(Metric::Accuracy, Truth { classes: 2, labels: &[1; 1000], grades: &[] }, [&a, &b], &groups, 999, 0)
}

#[test]
fn p_is_one_without_a_difference_and_never_zero() {
    let none = Bootstrap { difference: 0.0, low: 0.0, high: 0.0, p: 1.0 };
    assert_eq!(compare(0, |row| row), none);
    let (nothing, no_answers) = (Truth { classes: 2, labels: &[], grades: &[] }, Answers::default());
    for metric in [Metric::F1, Metric::RocAuc] {
        assert_eq!(paired_bootstrap(metric, nothing, [&no_answers; 2], &[], 999, 0), none);
    }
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

#[test]
fn scores_are_compared_over_groups_too() {
    let grades: Vec<f64> = (0..200).map(f64::from).collect();
    let labels: Vec<usize> = (0..200).map(|row| row / 100).collect();
    let blurred = |blur: f64| {
        let scores = grades.iter().map(|grade| grade + blur * (grade * 7.0 % 13.0)).collect();
        Answers { classes: Vec::new(), scores: vec![scores] }
    };
    let (truth, sharp, vague) = (Truth { classes: 2, labels: &labels, grades: &grades }, blurred(1.0), blurred(30.0));
    for metric in [Metric::RocAuc, Metric::Pearson, Metric::Spearman] {
        let found = paired_bootstrap(metric, truth, [&sharp, &vague], &[], 999, 0);
        assert!(found.p == 0.002 && 0.0 < found.low && found.low < found.difference && found.difference < found.high);
        assert_eq!(paired_bootstrap(metric, truth, [&sharp, &vague], &[3; 200], 999, 0).p, 1.0);
        assert_eq!(paired_bootstrap(metric, truth, [&sharp, &sharp], &[], 999, 0).p, 1.0);
    }
}
