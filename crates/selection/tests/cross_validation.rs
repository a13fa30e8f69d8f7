//! The fast scorer against the learner and linfa-logistic, and whole searches on made-up data.

use std::sync::atomic::{AtomicUsize, Ordering};

use linfa::traits::Fit;
use ndarray::{Array1, Array2};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use samesay_learn::{
    AdaBoost, Classifier, Confusion, Dataset, Forest, Gbt, Grouping, Learner, Links, Matrix, MaxEnt, Metric, Solver,
    Split, folds,
};
use samesay_selection::{
    Error, Family, MaxEntScorer, Outcome, RefitScorer, Selection, SubsetScorer, beam_search, select,
};

const SEPARATING: usize = 6;

/// Columns that trouble a solver, beside two ordinary ones.
fn awkward(rows: usize, seed: u64) -> Dataset {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (mut values, mut labels) = (Vec::new(), Vec::new());
    for row in 0..rows {
        let [a, b, noise, jitter, chance]: [f32; 5] = std::array::from_fn(|_| rng.random_range(-1.0..1.0));
        let positive = a + 0.5 * b + chance > -0.3;
        let sign = if positive { 1.0 } else { -1.0 };
        let (copy, near_copy, constant, separating) = (a, a + jitter / 1000.0, 0.3, sign * (0.2 + noise.abs()));
        let (rare, outlier) = (if row % 53 == 0 { sign } else { 0.0 }, if row == 7 { sign * 3000.0 } else { b });
        values.extend([a, b, copy, near_copy, constant, noise, separating, rare, outlier, 1e4 + 100.0 * b]);
        labels.push(usize::from(positive));
    }
    Dataset { features: Matrix::new(10, values), labels, classes: 2, grades: Vec::new() }
}

fn splits(data: &Dataset) -> Vec<Split> {
    let made = folds(&data.labels, data.classes, &Links::default(), Grouping::Plain, 5, 0).unwrap();
    made.folds.iter().map(|fold| data.split(fold)).collect()
}

fn search(selection: &Selection, learner: &Learner, splits: &[Split]) -> Result<Outcome, Error> {
    select(selection, learner, splits, 0, &|| false, &mut |_| ())
}

#[test]
fn weights_agree_with_linfa_started_from_zero() {
    let splits = splits(&awkward(300, 1));
    let scorer = MaxEntScorer::new(MaxEnt::default(), &splits, Metric::F1).unwrap();
    for columns in [&[0][..], &[0, 2, 3], &[4, 1], &[SEPARATING], &[0, 1, 2, 3, 4, 5, 6, 7]] {
        let train = splits[0].train.select_columns(columns);
        let shape = (train.labels.len(), columns.len());
        let records = Array2::from_shape_fn(shape, |(row, column)| f64::from(train.features.row(row)[column]));
        let dataset = linfa::Dataset::new(records, Array1::from(train.labels));
        let linfa = linfa_logistic::LogisticRegression::new().gradient_tolerance(1e-5).fit(&dataset).unwrap();
        assert_eq!(linfa.labels().pos.class, 1);
        let Some(Classifier::Linear(ours)) = scorer.model(0, columns) else { panic!("no linear model") };
        let mut weights = ours.weights.iter().zip(linfa.params());
        let agree = weights.all(|(a, b)| (a - b).abs() < 1e-4) && (ours.intercept - linfa.intercept()).abs() < 1e-4;
        assert!(agree, "{ours:?} against {linfa:?}");
    }
}

/// Like [`awkward`], but with the negative rows divided at random, so that there are `classes` classes.
fn awkward_classes(rows: usize, seed: u64, classes: usize) -> Dataset {
    let (mut data, mut rng) = (awkward(rows, seed), ChaCha8Rng::seed_from_u64(seed + 100));
    for (label, row) in data.labels.iter_mut().zip(data.features.iter_rows()) {
        let place = (row[1] + 1.0 + rng.random_range(0.0..2.0)) / 4.0;
        *label = if *label == 1 { classes - 1 } else { (place * (classes - 1) as f32) as usize };
    }
    Dataset { classes, ..data }
}

fn assert_scores_as_refitting(splits: &[Split], maxent: MaxEnt, metric: Metric, tolerance: f64) {
    let parents = [&[][..], &[0], &[4], &[SEPARATING], &[0, 2, 3], &[9, 1], &[8, 7, 0], &[0, 1, 5, SEPARATING]];
    let families = parents.map(|parent| Family {
        parent: parent.to_vec(),
        additions: (0..10).filter(|column| !parent.contains(column)).collect(),
    });
    let fast = MaxEntScorer::new(maxent, splits, metric).unwrap().score(&families).unwrap();
    let refit = RefitScorer::new(&Learner::MaxEnt(maxent), splits, metric, 0).unwrap();
    let scores = fast.into_iter().zip(refit.score(&families).unwrap());
    let subsets = families.iter().flat_map(Family::children);
    let differing: Vec<_> = subsets.zip(scores).filter(|(_, (fast, refit))| (fast - refit).abs() > tolerance).collect();
    let train = &splits[0].train;
    assert_eq!(differing, [], "{} classes, {} rows, {metric}, {maxent:?}", train.classes, train.labels.len());
}

const CASES: [(usize, f64, bool); 5] =
    [(41, 1.0, false), (101, 1.0, false), (700, 1.0, false), (300, 1e-4, false), (300, 30.0, true)];

#[test]
fn scores_equal_those_of_refitting() {
    for (seed, (rows, l2, standardize)) in (0..).zip(CASES.repeat(4)) {
        let maxent = MaxEnt { l2, standardize, ..MaxEnt::default() };
        assert_scores_as_refitting(&splits(&awkward(rows, seed)), maxent, Metric::F1, 0.0);
    }
}

#[test]
fn scores_of_more_classes_equal_those_of_refitting() {
    for (classes, metric, cases) in [(3, Metric::F1, &CASES[1..]), (5, Metric::MacroF1, &CASES[4..])] {
        for (seed, &(rows, l2, standardize)) in (0..).zip(cases) {
            let maxent = MaxEnt { l2, standardize, ..MaxEnt::default() };
            assert_scores_as_refitting(&splits(&awkward_classes(rows, seed, classes)), maxent, metric, 0.0);
        }
    }
}

#[test]
fn a_class_without_training_rows_scores_as_in_refitting() {
    for absent in 0..3 {
        let mut splits = splits(&awkward_classes(200, 8, 3));
        let train = &mut splits[0].train;
        let rows: Vec<usize> = (0..train.labels.len()).filter(|&row| train.labels[row] != absent).collect();
        *train = train.select_rows(&rows);
        assert_scores_as_refitting(&splits[..1], MaxEnt::default(), Metric::F1, 0.0);
    }
}

#[test]
fn roc_auc_is_that_of_refitting() {
    for classes in [2, 3] {
        // Two rows whose scores differ by a rounding error can change places.
        assert_scores_as_refitting(&splits(&awkward_classes(300, 9, classes)), MaxEnt::default(), Metric::RocAuc, 1e-3);
    }
}

#[test]
fn probabilities_of_more_classes_are_the_learners() {
    for classes in [3, 4] {
        let (splits, columns) = (splits(&awkward_classes(300, 10, classes)), [0, 1, 3, 4, 7]);
        let ours = MaxEntScorer::new(MaxEnt::default(), &splits, Metric::F1).unwrap().model(0, &columns).unwrap();
        let train = splits[0].train.select_columns(&columns);
        let learners = Learner::default().fit(&train, 0).unwrap();
        for row in train.features.iter_rows() {
            let mut probabilities = ours.probabilities(row).into_iter().zip(learners.probabilities(row));
            assert!(probabilities.all(|(a, b)| (a - b).abs() < 1e-5), "{ours:?} against {learners:?}");
        }
    }
}

#[test]
fn a_search_with_linfas_solver_is_fitted_by_it() {
    let linfa = Learner::MaxEnt(MaxEnt { solver: Solver::Linfa, ..MaxEnt::default() });
    let (data, selection) = (awkward_classes(100, 11, 3), Selection::hill_climbing());
    let ordinary = splits(&data.select_columns(&[5, 0, 1]));
    let newton = RefitScorer::new(&Learner::default(), &ordinary, selection.metric, 0).unwrap();
    assert_eq!(search(&selection, &linfa, &ordinary), beam_search(&selection, &newton, &mut |_| ()));

    // Only linfa fails when one value is this far out.
    let mut values: Vec<f32> = data.features.iter_rows().map(|row| row[0]).collect();
    values[0] = if data.labels[0] == 2 { 3000.0 } else { -3000.0 };
    let outlying = splits(&Dataset { features: Matrix::new(1, values), ..data });
    assert!(search(&selection, &Learner::default(), &outlying).is_ok());
    let failure = search(&selection, &linfa, &outlying);
    assert!(matches!(failure, Err(Error::Learn(samesay_learn::Error::NoSolution { .. }))), "{failure:?}");
}

#[test]
fn a_search_is_the_same_on_any_number_of_threads() {
    let splits = splits(&awkward(400, 3).select_columns(&[5, 4, 0, 1, 2, 3, 7]));
    let [one, two] = [1, 2].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| search(&Selection::default(), &Learner::default(), &splits)).unwrap()
    });
    assert_eq!(one, two);
    assert!(one.columns.contains(&3), "the second cause of the labels is missing from {one:?}");
}

#[test]
fn the_threshold_learner_selects_one_column() {
    let data = awkward(200, 4).select_columns(&[5, 4, 0, 7]);
    let outcome = search(&Selection::default(), &Learner::Threshold, &splits(&data)).unwrap();
    assert_eq!((outcome.columns, outcome.subsets_scored), (vec![2], 4));
}

#[test]
fn on_random_labels_the_search_flatters_itself_and_held_out_rows_are_at_chance() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut noise = |rows: usize| Dataset {
        features: Matrix::new(30, (0..rows * 30).map(|_| rng.random_range(-1.0..1.0)).collect()),
        labels: (0..rows).map(|_| rng.random_range(0..2)).collect(),
        classes: 2,
        grades: Vec::new(),
    };
    let (train, test, learner) = (noise(120), noise(4000), Learner::default());
    let selection = Selection { metric: Metric::Accuracy, ..Selection::default() };
    let outcome = search(&selection, &learner, &splits(&train)).unwrap();
    let model = learner.fit(&train.select_columns(&outcome.columns), 0).unwrap();
    let held_out = Confusion::new(2, &test.labels, &model.predict_all(&test.features.select_columns(&outcome.columns)));
    let balanced = held_out
        .rows()
        .iter()
        .enumerate()
        .map(|(class, row)| row[class] as f64 / (row[0] + row[1]) as f64)
        .sum::<f64>()
        / 2.0;
    assert!(outcome.score > 0.6 && (balanced - 0.5).abs() < 0.025, "{} and {balanced}", outcome.score);
}

#[test]
fn bad_splits_are_errors() {
    let fail = |splits: &[Split]| search(&Selection::default(), &Learner::default(), splits).unwrap_err();
    let train = awkward(40, 6);
    assert_eq!(fail(&[]), Error::Splits);
    assert_eq!(fail(&[Split { train: train.clone(), test: train.select_columns(&[0]) }]), Error::Splits);
    assert_eq!(fail(&splits(&train.select_columns(&[]))), Error::NoColumns);
    let test =
        Dataset { features: Matrix::new(10, vec![f32::INFINITY; 10]), labels: vec![0], classes: 2, grades: Vec::new() };
    assert!(matches!(fail(&[Split { train, test }]), Error::Learn(samesay_learn::Error::NotFinite { .. })));
}

#[test]
fn every_learner_selects_the_column_that_separates_three_classes() {
    let mut data = awkward(90, 7).select_columns(&[5, 0, 4]);
    data.labels = data.features.iter_rows().map(|row| ((row[1] + 1.0) * 1.5) as usize).collect();
    data.classes = 3;
    for learner in [
        Learner::default(),
        Learner::Gbt(Gbt { rounds: 5, ..Gbt::default() }),
        Learner::Forest(Forest { trees: 5, ..Forest::default() }),
        Learner::AdaBoost(AdaBoost { rounds: 5, ..AdaBoost::default() }),
    ] {
        let outcome = search(&Selection::default(), &learner, &splits(&data)).unwrap();
        assert!(outcome.columns.contains(&1) && outcome.score > 0.85, "{learner:?}: {outcome:?}");
    }
}

#[test]
fn an_interrupt_keeps_the_path_so_far() {
    let features = Matrix::new(4, (0..160).map(|at| (at as f32).sin()).collect());
    let splits =
        splits(&Dataset { features, labels: (0..40).map(|row| row % 2).collect(), classes: 2, grades: Vec::new() });
    for learner in [Learner::default(), Learner::Gbt(samesay_learn::Gbt { rounds: 2, ..Default::default() })] {
        let steps = AtomicUsize::new(0);
        let (stop, mut count) =
            (|| steps.load(Ordering::Relaxed) == 2, |_: &_| _ = steps.fetch_add(1, Ordering::Relaxed));
        let outcome = select(&Selection::default(), &learner, &splits, 0, &stop, &mut count).unwrap();
        assert_eq!((outcome.interrupted, outcome.path.len()), (true, 2));
    }
}
