//! Beam search over the columns of any matrix.

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use samesay_learn::{Dataset, Fold, Learner, Matrix};
use samesay_selection::Selection;

use crate::failure::{Failure, options};
use crate::worker;

/// The search's outcome as JSON. Each fold is its training rows and its held-out rows.
#[pyfunction]
pub fn select(
    matrix: PyReadonlyArray2<'_, f32>,
    labels: Vec<usize>,
    folds: Vec<(Vec<usize>, Vec<usize>)>,
    learner: &str,
    selection: &str,
    seed: u64,
) -> PyResult<String> {
    let (learner, selection): (Learner, Selection) = (options(learner)?, options(selection)?);
    let features = Matrix::new(matrix.as_array().ncols(), matrix.as_array().iter().copied().collect());
    if folds.iter().flat_map(|(train, test)| train.iter().chain(test)).any(|&row| row >= features.rows()) {
        return Err(Failure::new(&"a fold of `cv` names a row that the matrix does not have").into());
    }
    let data =
        Dataset { features, classes: labels.iter().max().map_or(0, |last| last + 1), labels, grades: Vec::new() };
    worker::run(matrix.py(), move || {
        let splits: Vec<_> = folds.into_iter().map(|(train, test)| data.split(&Fold { train, test })).collect();
        let outcome =
            samesay_selection::select(&selection, &learner, &splits, seed, &worker::is_interrupted, &mut |_| ())
                .map_err(samesay_engine::Error::from)?;
        Ok(serde_json::json!(outcome).to_string())
    })
}
