//! Features as a NumPy matrix.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use samesay::{Choices, Corpus};
use samesay_learn::Matrix;

use crate::failure::{Failure, options};
use crate::model::Model;
use crate::pairs::Pairs;
use crate::worker::{self, Caller};

type Array<'py> = Bound<'py, PyArray2<f32>>;

#[pyclass(frozen, module = "samesay._native")]
pub struct Extractor(samesay::Extractor);

#[pymethods]
impl Extractor {
    #[new]
    fn new(
        py: Python<'_>,
        sets: Vec<String>,
        synonyms: bool,
        choices: &str,
        state: Option<BTreeMap<String, String>>,
    ) -> PyResult<Self> {
        let setup = options::<Choices>(choices)?.setup();
        worker::run(py, move || {
            let environment = worker::environment();
            let mut extractor = samesay::Extractor::new(sets, synonyms, setup, &environment)?;
            if let Some(state) = state {
                let decoded = |(set, text)| BASE64_STANDARD.decode(text).map(|bytes| (set, bytes.into()));
                let state = state.into_iter().map(decoded).collect::<Result<_, _>>();
                extractor.restore(&state.map_err(|error| Failure::new(&error))?, &environment)?;
            }
            Ok(Self(extractor))
        })
    }

    #[staticmethod]
    fn of_model(py: Python<'_>, model: &Model, sets: Option<Vec<String>>, synonyms: bool) -> PyResult<Self> {
        let model = model.0.clone();
        worker::run(py, move || Ok(Self(model.extractor(sets, synonyms, &worker::environment())?)))
    }

    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    /// In Base64, as pickles hold it.
    fn state(&self) -> BTreeMap<String, String> {
        self.0.fitted_state().into_iter().map(|(set, bytes)| (set, BASE64_STANDARD.encode(bytes))).collect()
    }

    fn extract<'py>(&self, py: Python<'py>, pairs: &Pairs) -> PyResult<Array<'py>> {
        let (extractor, pairs) = (self.0.clone(), pairs.checked()?);
        array(py, worker::run(py, move || Ok(extractor.extract(&pairs.pairs, &Caller::default())?))?)
    }

    /// A fitted copy, and the features of `pairs`.
    fn fit<'py>(&self, py: Python<'py>, pairs: &Pairs, labelling: &str, seed: u64) -> PyResult<(Self, Array<'py>)> {
        let is_labelled = self.0.set_that_needs_labels().is_some() && pairs.has_labels();
        let (rows, labelling) = (is_labelled.then(|| pairs.labelled()).transpose()?, options(labelling)?);
        let (mut extractor, pairs) = (self.0.clone(), pairs.checked()?);
        let (matrix, fitted) = worker::run(py, move || {
            let corpus =
                rows.map(|rows| Corpus::from_pairs(rows, &labelling)).transpose().map_err(Failure::in_memory)?;
            let labels = corpus.as_ref().map(|corpus| (corpus.train.classes.clone(), corpus.labels.names()));
            Ok((extractor.fit(&pairs.pairs, labels, seed, &Caller::default())?, Self(extractor)))
        })?;
        Ok((fitted, array(py, matrix)?))
    }
}

fn array(py: Python<'_>, matrix: Matrix) -> PyResult<Array<'_>> {
    let shape = [matrix.rows(), matrix.columns()];
    PyArray1::from_vec(py, matrix.into_values()).reshape(shape)
}
