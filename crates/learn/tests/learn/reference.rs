//! Agreement with SciPy, statsmodels and scikit-learn. `fixtures/generate.py` makes the expected values.

use samesay_learn::{
    Answers, Classifier, Dataset, Learner, Matrix, MaxEnt, Metric, Solver, Truth, accuracy_interval, calibration_bins,
    holm, interval, log_loss, mcnemar, operating_points, paired_bootstrap, paired_t_test, pearson, roc_auc, spearman,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

fn fixture<T: DeserializeOwned>(name: &str) -> T {
    let mut all: serde_json::Value = serde_json::from_str(include_str!("../fixtures/reference.json")).unwrap();
    serde_json::from_value(all[name].take()).unwrap()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], relative: f64) {
    assert_eq!(found.len(), expected.len());
    let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= relative * b.abs());
    assert!(close, "{found:?} is not {expected:?}");
}

#[test]
fn t_tests_match_scipy() {
    #[derive(Deserialize)]
    struct Case {
        a: Vec<f64>,
        b: Vec<f64>,
        ratio: f64,
        expected: [f64; 6],
    }
    for case in fixture::<Vec<Case>>("t_tests") {
        let test = paired_t_test(&case.a, &case.b, case.ratio);
        assert_close(
            &[test.mean_difference, test.t, test.p, test.t_corrected, test.p_corrected, test.effect_size],
            &case.expected,
            1e-9,
        );
    }
}

#[test]
fn holm_matches_statsmodels() {
    let [p, expected]: [Vec<f64>; 2] = fixture("holm");
    assert_close(&holm(&p), &expected, 1e-12);
}

#[test]
fn mcnemar_matches_statsmodels() {
    for (only_a, only_b, p, g) in fixture::<Vec<(usize, usize, f64, f64)>>("mcnemar") {
        // The last two rows are right in both systems, and wrong in both in different ways.
        let a = [vec![0; only_a], vec![1; only_b], vec![0, 1]].concat();
        let b = [vec![1; only_a], vec![0; only_b], vec![0, 2]].concat();
        let test = mcnemar(&vec![0; a.len()], &a, &b, &[]);
        assert_eq!((test.only_a, test.only_b), (only_a, only_b));
        assert_close(&[test.p, test.effect_size], &[p, g], 1e-7);
    }
}

#[test]
fn accuracy_intervals_match_statsmodels() {
    for (right, rows, low, high) in fixture::<Vec<(usize, usize, f64, f64)>>("wilson") {
        let found = accuracy_interval(right, rows);
        assert!((found.0 - low).abs() < 1e-12 && (found.1 - high).abs() < 1e-12, "{found:?}");
    }
    for metric in Metric::OF_CLASSES {
        assert_eq!(
            interval(metric, Truth { classes: 3, labels: &[], grades: &[] }, &Answers::default(), 0),
            (0.0, 1.0)
        );
    }
}

#[test]
fn scores_match_scikit_learn_and_intervals_are_near_its_bootstrap() {
    #[derive(Deserialize)]
    struct Case {
        classes: usize,
        truth: Vec<usize>,
        predicted: Vec<usize>,
        expected: [f64; 4],
        bootstrap: [[f64; 2]; 4],
    }
    for Case { classes, truth, predicted, expected, bootstrap } in fixture::<Vec<Case>>("scores") {
        let (truth, answers) = (Truth { classes, labels: &truth, grades: &[] }, Answers::of_classes(&predicted));
        for ((metric, expected), bounds) in Metric::OF_CLASSES.into_iter().zip(expected).zip(bootstrap) {
            assert_close(&[metric.score(truth, &answers)], &[expected], 1e-12);
            assert_close(&<[f64; 2]>::from(interval(metric, truth, &answers, 0)), &bounds, 0.04);
        }
    }
}

#[test]
fn correlations_match_scipy() {
    let [a, b, expected]: [Vec<f64>; 3] = fixture("correlations");
    assert_close(&[pearson(&a, &b).unwrap(), spearman(&a, &b).unwrap()], &expected, 1e-12);
}

#[test]
fn ranking_and_calibration_match_scikit_learn() {
    let [scores, labels, summary, thresholds, precision, recall, observed, claimed]: [Vec<f64>; 8] = fixture("ranking");
    let rows = || scores.iter().zip(&labels).map(|(&score, &label)| (score, label == 1.0));
    let (points, bins) = (operating_points(rows()), calibration_bins(rows()));
    let loss = log_loss(rows().map(|(score, positive)| if positive { score } else { 1.0 - score }));
    assert_close(&[roc_auc(&points).unwrap(), loss], &summary, 1e-12);
    assert_close(&Vec::from_iter(points.iter().map(|point| point.threshold)), &thresholds, 0.0);
    assert_close(&Vec::from_iter(points.iter().map(|point| point.precision)), &precision, 1e-12);
    assert_close(&Vec::from_iter(points.iter().map(|point| point.recall)), &recall, 1e-12);
    assert_close(&Vec::from_iter(bins.iter().map(|bin| bin.observed)), &observed, 1e-12);
    assert_close(&Vec::from_iter(bins.iter().map(|bin| bin.claimed)), &claimed, 1e-12);
}

#[test]
fn the_paired_bootstrap_is_near_scipys_over_the_same_groups() {
    #[derive(Deserialize)]
    struct Case {
        classes: usize,
        sizes: Vec<usize>,
        digits: [String; 3],
        expected: [[f64; 4]; 4],
    }
    for Case { classes, sizes, digits, expected } in fixture::<Vec<Case>>("bootstrap") {
        let [truth, a, b] = digits.map(|digits| Vec::from_iter(digits.bytes().map(|digit| usize::from(digit - b'0'))));
        let (truth, [a, b]) =
            (Truth { classes, labels: &truth, grades: &[] }, [a, b].map(|given| Answers::of_classes(&given)));
        let groups: Vec<u32> = sizes.into_iter().zip(0..).flat_map(|(size, group)| vec![group; size]).collect();
        for (metric, [difference, low, high, p]) in Metric::OF_CLASSES.into_iter().zip(expected) {
            let found = paired_bootstrap(metric, truth, [&a, &b], &groups, 20_000, 0);
            assert!((found.difference - difference).abs() < 1e-12);
            let gap = (found.low - low).abs().max((found.high - high).abs());
            assert!(gap < 0.04 * (high - low), "{metric}: {found:?} is not {low} to {high}");
            assert!((found.p - p).abs() < 0.003 + 0.06 * p.sqrt(), "{metric}: {found:?} is not {p}");
        }
    }
}

#[test]
fn maxent_matches_scikit_learn_whichever_class_is_larger() {
    const SOLVERS: [(Solver, f64); 2] = [(Solver::Newton, 1e-7), (Solver::Linfa, 1e-3)];
    #[derive(Deserialize)]
    struct Case {
        l2: f64,
        standardize: bool,
        values: Vec<f32>,
        labels: Vec<usize>,
        expected: Vec<f64>,
    }
    for Case { l2, standardize, values, labels, expected } in fixture::<Vec<Case>>("maxent") {
        for (sign, (solver, tolerance)) in [1.0, -1.0].into_iter().flat_map(|sign| SOLVERS.map(|it| (sign, it))) {
            let labels = labels.iter().map(|&label| if sign > 0.0 { label } else { 1 - label }).collect();
            let data = Dataset { features: Matrix::new(5, values.clone()), labels, classes: 2, grades: Vec::new() };
            let Ok(Classifier::Linear(model)) = Learner::MaxEnt(MaxEnt { l2, standardize, solver }).fit(&data, 0)
            else {
                panic!("no linear model");
            };
            let log_odds: Vec<f64> = data.features.iter_rows().map(|row| sign * model.log_odds(row)).collect();
            assert_close(&log_odds, &expected, tolerance);
        }
    }
}

#[test]
fn maxent_fits_extreme_but_finite_input() {
    let labels = vec![0, 0, 1, 0, 1, 1];
    for (scale, l2) in [(1e-30, 1.0), (1e30, 1.0), (1e6, 1e-300), (1.0, 1e300)] {
        let values = (0..6).flat_map(|row| [row as f32 * scale; 2]).collect();
        let data = Dataset { features: Matrix::new(2, values), labels: labels.clone(), classes: 2, grades: Vec::new() };
        let model = Learner::MaxEnt(MaxEnt { l2, ..MaxEnt::default() }).fit(&data, 0).unwrap();
        // At the optimum the unpenalised intercept makes the probabilities add up to the positives.
        assert_close(&[data.features.iter_rows().map(|row| model.probabilities(row)[1]).sum()], &[3.0], 1e-6);
    }
}

#[test]
fn probabilities_match_scikit_learn_with_two_classes_and_three() {
    #[derive(Deserialize)]
    struct Case {
        classes: usize,
        values: Vec<f32>,
        labels: Vec<usize>,
        expected: Vec<(String, Vec<f64>)>,
    }
    for Case { classes, values, labels, expected } in fixture::<Vec<Case>>("learners") {
        let data = Dataset { features: Matrix::new(4, values), labels, classes, grades: Vec::new() };
        for (config, expected) in expected {
            let learner = Learner::deserialize(toml::de::ValueDeserializer::parse(&config).unwrap()).unwrap();
            let model = learner.fit(&data, 0).unwrap();
            let found = data.features.iter_rows().flat_map(|row| model.probabilities(row));
            let gap = found.zip(expected).map(|(found, expected)| (found - expected).abs()).fold(0.0, f64::max);
            // Two forests draw different samples.
            assert!(gap < if learner.name() == "forest" { 0.1 } else { 1e-6 }, "{config}, {classes} classes: {gap}");
        }
    }
}
