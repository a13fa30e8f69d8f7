//! What holds for every learner of two classes or more.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use samesay_learn::{AdaBoost, Classifier, Dataset, Error, Forest, Gbt, Learner, Matrix};
use serde_json::{Value, json};

fn learners(size: usize) -> [Learner; 4] {
    [
        Learner::default(),
        Learner::Gbt(Gbt { rounds: size, ..Gbt::default() }),
        Learner::Forest(Forest { trees: size, ..Forest::default() }),
        Learner::AdaBoost(AdaBoost { rounds: size, ..AdaBoost::default() }),
    ]
}

/// The first column decides the class, the second is constant and the others are noise.
fn bands(rows: usize, classes: usize, seed: u64) -> Dataset {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let values: Vec<f32> = (0..rows).flat_map(|_| [rng.random(), 0.5, rng.random(), rng.random()]).collect();
    let labels = values.chunks(4).map(|row| (row[0] * classes as f32) as usize).collect();
    Dataset { features: Matrix::new(4, values), labels, classes, grades: Vec::new() }
}

#[test]
fn a_saved_classifier_predicts_well_and_its_contributions_add_up() {
    for (classes, learner) in [2, 3].into_iter().flat_map(|classes| learners(20).map(|it| (classes, it))) {
        let (fitted, test) = (learner.fit(&bands(400, classes, 0), 0).unwrap(), bands(100, classes, 1));
        let model: Classifier = serde_json::from_str(&serde_json::to_string(&fitted).unwrap()).unwrap();
        assert_eq!((&model, model.validate(), model.classes(), model.columns()), (&fitted, Ok(()), classes, 4));
        let right = model.predict_all(&test.features).iter().zip(&test.labels).filter(|(a, b)| a == b).count();
        assert!(right >= 90, "{learner:?}: {right}");
        let mut cause = 0.0;
        for (row, &label) in test.features.iter_rows().zip(&test.labels) {
            assert!((model.probabilities(row).iter().sum::<f64>() - 1.0).abs() < 1e-12);
            for (class, score) in model.scores(row).into_iter().enumerate() {
                let parts = model.contributions(row, class);
                assert!((parts.base + parts.features.iter().sum::<f64>() - score).abs() < 1e-12, "{learner:?}");
                assert_eq!(parts.features[1], 0.0);
            }
            let parts = model.contributions(row, label).features;
            cause += parts[0] - parts[2].abs() - parts[3].abs();
        }
        assert!(cause > 0.0, "{learner:?}");
    }
}

#[test]
fn fits_are_the_same_alone_and_many_at_once() {
    let data = bands(3000, 3, 2);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| learners(4).par_iter().map(|learner| learner.fit(&data, 7).unwrap()).collect::<Vec<_>>())
    });
    assert_eq!(one, three);
    assert_ne!(one[2], learners(4)[2].fit(&data, 8).unwrap());
}

#[test]
fn awkward_data_gives_a_valid_classifier_that_never_picks_an_absent_class() {
    let extremes = [f32::MIN, -1e30, 0.0, 1e-40, 1e30, f32::MAX];
    for values in [extremes, [1.0; 6], [0., 1., 2., 3., 4., 5.], [0., 1., 2., 3., 4., 5000.]] {
        for learner in learners(30) {
            let data = Dataset {
                features: Matrix::new(1, values.to_vec()),
                labels: vec![1, 1, 2, 2, 3, 3],
                classes: 4,
                grades: Vec::new(),
            };
            let model = learner.fit(&data, 0).unwrap_or_else(|error| panic!("{learner:?} on {values:?}: {error}"));
            assert_eq!(model.validate(), Ok(()));
            assert!(!model.predict_all(&data.features).contains(&0), "{learner:?} on {values:?}");
        }
    }
}

/// Every copy of `value` with one number replaced or one array cut short.
fn damaged(value: &Value) -> Vec<Value> {
    fn with<K: serde_json::value::Index>(whole: &Value, key: K) -> Vec<Value> {
        let replace = |part| {
            let mut copy = whole.clone();
            copy[&key] = part;
            copy
        };
        damaged(&whole[&key]).into_iter().map(replace).collect()
    }
    match value {
        Value::Number(_) => vec![json!(0), json!(1), json!(4), json!(u32::MAX), json!(u64::MAX), json!(1e300)],
        Value::Array(items) => {
            (0..items.len()).flat_map(|at| [with(value, at), vec![json!(items[..at])]].concat()).collect()
        }
        Value::Object(fields) => fields.keys().flat_map(|key| with(value, key)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_damaged_classifier_is_refused_or_safe_to_use() {
    for (classes, learner) in [2, 3].into_iter().flat_map(|classes| learners(1).map(|it| (classes, it))) {
        let (data, mut refused) = (bands(20, classes, 3), 0);
        for value in damaged(&json!(learner.fit(&data, 0).unwrap())) {
            let Ok(model) = serde_json::from_value::<Classifier>(value) else { continue };
            if let Err(Error::Damaged { .. }) = model.validate() {
                refused += 1;
            } else if model.columns() == 4 {
                for row in data.features.iter_rows() {
                    assert_eq!(model.probabilities(row).len(), model.classes());
                    assert_eq!(model.contributions(row, model.predict(row)).features.len(), 4);
                }
            }
        }
        assert!(refused >= 8, "{learner:?}: {refused}");
    }
}
