//! `maxent` with many classes, where Newton's steps come from conjugate gradients, and with linfa's solver.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use samesay_learn::{Classifier, Dataset, Error, Learner, Matrix, MaxEnt, Solver};

/// Nearly collinear columns: faintly noisy views of three causes, of which the first decides the class.
fn views(rows: usize, columns: usize, classes: usize) -> Dataset {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let labels: Vec<usize> = (0..rows).map(|row| row % classes).collect();
    let mut values = Vec::new();
    for &label in &labels {
        let causes = [(label as f32 + 2.0 * rng.random::<f32>()) / 4.0, rng.random(), rng.random()];
        values.extend((0..columns).map(|column| causes[column % 3] + 0.01 * rng.random::<f32>()));
    }
    Dataset { features: Matrix::new(columns, values), labels, classes, grades: Vec::new() }
}

/// The steepest slope of the penalised loss along any weight or intercept, from its definition.
fn steepest_slope(model: &Classifier, data: &Dataset, l2: f64) -> f64 {
    let Classifier::Multinomial { classes } = model else { panic!("no multinomial model") };
    let mut slopes: Vec<Vec<f64>> =
        classes.iter().map(|class| class.weights.iter().map(|weight| l2 * weight).chain([0.0]).collect()).collect();
    for (row, &label) in data.features.iter_rows().zip(&data.labels) {
        for (class, probability) in model.probabilities(row).into_iter().enumerate() {
            for (slope, &value) in slopes[class].iter_mut().zip(row.iter().chain(&[1.0])) {
                *slope += (probability - f64::from(class == label)) * f64::from(value);
            }
        }
    }
    slopes.concat().into_iter().map(f64::abs).fold(0.0, f64::max)
}

#[test]
fn maxent_reaches_the_optimum() {
    for (classes, l2) in [(4, 1.0), (7, 1e-4), (50, 1.0), (50, 100.0)] {
        let data = views(300, 9, classes);
        let model = Learner::MaxEnt(MaxEnt { l2, ..MaxEnt::default() }).fit(&data, 0).unwrap();
        let slope = steepest_slope(&model, &data, l2);
        assert!(slope < 1e-7, "{classes} classes, l2 = {l2}: {slope}");
    }
}

#[test]
fn maxent_fits_extreme_but_finite_input() {
    let labels = vec![0, 1, 0, 2, 1, 3, 2, 4, 3, 4];
    for (scale, l2) in [(0.0, 1.0), (1e-30, 1.0), (1e30, 1.0), (1e6, 1e-300), (1.0, 1e300)] {
        let values = (0..10).flat_map(|row| [row as f32 * scale; 2]).collect();
        let data = Dataset { features: Matrix::new(2, values), labels: labels.clone(), classes: 5, grades: Vec::new() };
        let model = Learner::MaxEnt(MaxEnt { l2, ..MaxEnt::default() }).fit(&data, 0).unwrap();
        // At the optimum the unpenalised intercepts make a class's probabilities add up to its rows.
        let total: f64 = data.features.iter_rows().map(|row| model.probabilities(row)[4]).sum();
        assert!((total - 2.0).abs() < 1e-5, "scale {scale}, l2 = {l2}: {total}");
    }
}

fn fit_with_linfa(data: &Dataset, l2: f64) -> Result<Classifier, Error> {
    Learner::MaxEnt(MaxEnt { l2, standardize: false, solver: Solver::Linfa }).fit(data, 0)
}

#[test]
fn linfa_reaches_the_optimum_by_itself() {
    for classes in [3, 5] {
        let data = views(90, 4, classes);
        let model = fit_with_linfa(&data, 1.0).unwrap();
        assert!(steepest_slope(&model, &data, 1.0) < 1e-4, "{classes} classes");
        assert_ne!(model, Learner::default().fit(&data, 0).unwrap());
    }
}

#[test]
fn linfa_never_answers_with_a_class_that_has_no_rows() {
    let mut data = views(60, 4, 2);
    (data.labels, data.classes) = (data.labels.iter().map(|label| 2 * label).collect(), 3);
    let predicted = fit_with_linfa(&data, 1.0).unwrap().predict_all(&data.features);
    assert_eq!(predicted, Learner::default().fit(&data, 0).unwrap().predict_all(&data.features));
    assert!(predicted.contains(&2) && !predicted.contains(&1));
}

#[test]
fn linfa_is_right_or_says_that_it_failed() {
    let mut failures = 0;
    for classes in [2, 3] {
        for (scale, outlier, l2) in
            [(1.0, 3000.0, 1.0), (1e-30, 0.0, 1.0), (1e30, 1.0, 1.0), (1e6, 1.0, 1e-300), (1.0, 1.0, 1e300)]
        {
            let mut data = views(30, 1, classes);
            let mut values: Vec<f32> = data.features.iter_rows().map(|row| row[0] * scale).collect();
            values[29] = outlier * scale;
            data.features = Matrix::new(1, values);
            let exact = Learner::MaxEnt(MaxEnt { l2, ..MaxEnt::default() }).fit(&data, 0).unwrap();
            let Ok(model) = fit_with_linfa(&data, l2) else {
                failures += 1;
                continue;
            };
            for row in data.features.iter_rows() {
                let gap = model.probabilities(row)[1] - exact.probabilities(row)[1];
                assert!(gap.abs() < 1e-2, "{classes} classes, scale {scale}, l2 = {l2}: {gap}");
            }
        }
    }
    assert!((1..10).contains(&failures), "{failures} failures");
}

#[test]
fn linfa_is_refused_for_regression() {
    let data = Dataset { grades: (0..30).map(f64::from).collect(), ..views(30, 1, 2) };
    assert!(matches!(fit_with_linfa(&data, 1.0), Err(Error::Parameter { key: "solver", .. })));
}
