//! How often each test calls equally good systems different. Prints a Markdown table.
//!
//! Each system is `maxent` on features of its own. All features are drawn alike, so no system is better.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use samesay_learn::{
    Confusion, Dataset, Grouping, Learner, Links, Matrix, Metric, folds, holm, mcnemar, paired_bootstrap, paired_t_test,
};

const EXPERIMENTS: u64 = 1000;
const ALPHA: f64 = 0.05;
const TRAINING_ROWS: usize = 200;
const TEST_ROWS: usize = 500;
/// The columns of each system.
const SYSTEMS: [[usize; 2]; 3] = [[0, 1], [2, 3], [4, 5]];
const COLUMNS: usize = 6;
const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// A test's p-value for each of [`PAIRS`].
type Family = [f64; 3];

/// Rows in runs of `group_size`, which share their label and most of their noise.
fn sample(rows: usize, group_size: usize, rng: &mut ChaCha8Rng) -> Dataset {
    let (mut values, mut labels) = (Vec::new(), Vec::new());
    for _ in 0..rows / group_size {
        let label = rng.random_range(0..2);
        let centre = [(); COLUMNS].map(|()| 0.5 * label as f32 + rng.random_range(-1.0..1.0));
        for _ in 0..group_size {
            values.extend(centre.map(|centre| centre + rng.random_range(-0.4..0.4)));
            labels.push(label);
        }
    }
    Dataset { features: Matrix::new(COLUMNS, values), labels, classes: 2, grades: Vec::new() }
}

fn predictions(train: &Dataset, test: &Dataset) -> [Vec<usize>; 3] {
    SYSTEMS.map(|columns| {
        let model = Learner::default().fit(&train.select_columns(&columns), 0).expect("the data is valid");
        model.predict_all(&test.features.select_columns(&columns))
    })
}

/// The plain t-test and the corrected one.
fn on_folds(repeats: u64, count: usize, rng: &mut ChaCha8Rng) -> [Family; 2] {
    let data = sample(TRAINING_ROWS, 1, rng);
    let mut scores = [const { Vec::new() }; 3];
    for seed in 0..repeats {
        let made = folds(&data.labels, 2, &Links::default(), Grouping::Plain, count, seed).expect("classes are large");
        for fold in made.folds {
            let test = data.select_rows(&fold.test);
            for (scores, predicted) in scores.iter_mut().zip(predictions(&data.select_rows(&fold.train), &test)) {
                scores.push(Confusion::new(2, &test.labels, &predicted).score(Metric::Accuracy));
            }
        }
    }
    let tests = PAIRS.map(|(a, b)| paired_t_test(&scores[a], &scores[b], 1.0 / (count - 1) as f64));
    [tests.map(|test| test.p), tests.map(|test| test.p_corrected)]
}

/// McNemar's test and the bootstrap.
fn on_test_rows(group_size: usize, rng: &mut ChaCha8Rng) -> [Family; 2] {
    let (train, test) = (sample(TRAINING_ROWS, 1, rng), sample(TEST_ROWS, group_size, rng));
    let (predicted, truth, seed) = (predictions(&train, &test), &test.labels, rng.random());
    let groups: Vec<u32> = (0..TEST_ROWS).map(|row| (row / group_size) as u32).collect();
    let bootstrap = |systems: [&[usize]; 2]| {
        let truth = samesay_learn::Truth { classes: 2, labels: truth, grades: &[] };
        paired_bootstrap(
            Metric::Accuracy,
            truth,
            systems.map(samesay_learn::Answers::of_classes).each_ref(),
            &groups,
            1000,
            seed,
        )
        .p
    };
    [
        PAIRS.map(|(a, b)| mcnemar(truth, &predicted[a], &predicted[b], &groups).p),
        PAIRS.map(|(a, b)| bootstrap([&predicted[a], &predicted[b]])),
    ]
}

/// For each of two tests, the percentage of false verdicts: on one pair alone, and on any of three after Holm.
fn false_verdicts(experiments: u64, run: impl Fn(&mut ChaCha8Rng) -> [Family; 2] + Sync) -> [[f64; 2]; 2] {
    let results: Vec<_> =
        (0..experiments).into_par_iter().map(|seed| run(&mut ChaCha8Rng::seed_from_u64(seed))).collect();
    [0, 1].map(|test| {
        let families = || results.iter().map(|result| result[test]);
        let alone = families().flatten().filter(|&p| p < ALPHA).count() as f64 / PAIRS.len() as f64;
        let any = families().filter(|family| holm(family).iter().any(|&p| p < ALPHA)).count() as f64;
        [alone, any].map(|count| 100.0 * count / experiments as f64)
    })
}

fn print(design: &str, tests: [&str; 2], rates: [[f64; 2]; 2]) {
    for (test, [alone, any]) in tests.into_iter().zip(rates) {
        println!("| {design} | {test} | {alone:.1} | {any:.1} |");
    }
}

fn main() {
    println!("| Design | Test | Two systems, % | Any of three after Holm, % |\n|---|---|---|---|");
    for (design, repeats, count) in [("10 folds", 1, 10), ("30 folds", 1, 30), ("3 × 10 folds", 3, 10)] {
        print(design, ["Plain t", "Corrected t"], false_verdicts(EXPERIMENTS, |rng| on_folds(repeats, count, rng)));
    }
    for (design, size) in [("Independent test rows", 1), ("Test rows in groups of 5", 5)] {
        print(design, ["McNemar", "Bootstrap"], false_verdicts(EXPERIMENTS, |rng| on_test_rows(size, rng)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corrected_test_holds_its_level_where_the_plain_one_does_not() {
        let [_, corrected] = false_verdicts(150, |rng| on_folds(1, 10, rng));
        assert!(corrected.iter().all(|&rate| rate <= 5.0), "{corrected:?}");
        let [plain, corrected] = false_verdicts(60, |rng| on_folds(3, 10, rng));
        assert!(plain[0] > 15.0 && corrected[0] <= 5.0, "{plain:?} and {corrected:?}");
    }

    #[test]
    fn both_tests_on_the_test_set_allow_for_related_rows() {
        let [mcnemar, bootstrap] = false_verdicts(200, |rng| on_test_rows(5, rng));
        assert!(
            (2.0..8.0).contains(&mcnemar[0]) && (2.0..8.0).contains(&bootstrap[0]),
            "{mcnemar:?} and {bootstrap:?}"
        );
    }
}
