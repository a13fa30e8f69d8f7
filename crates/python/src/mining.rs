//! Mining, with columns for its outcome.

use std::num::NonZeroUsize;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use samesay::mining::{Candidates, Member, Miner};
use serde::Deserialize;

use crate::failure::{Outcome, options};
use crate::model::Model;
use crate::worker;

#[derive(Deserialize)]
struct Mining {
    view: View,
    threshold: Option<f64>,
    neighbours: Option<NonZeroUsize>,
    top: Option<NonZeroUsize>,
    #[serde(default)]
    encoder: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum View {
    Pairs,
    Clusters,
    Duplicates,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen, module = "samesay._native")]
pub struct Texts(Arc<Vec<String>>);

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[pymethods]
impl Texts {
    #[new]
    fn new(texts: Vec<String>) -> Self {
        Self(Arc::new(texts))
    }

    fn built_in_language(&self) -> Outcome<&'static str> {
        Ok(samesay::Model::built_in_language(&borrowed(&self.0))?)
    }

    /// Two columns of positions, and the probability that their texts say the same.
    fn mine<'py>(
        &self,
        py: Python<'py>,
        against: Option<&Self>,
        model: &Model,
        mining: &str,
    ) -> PyResult<(Column<'py, i64>, Column<'py, i64>, Column<'py, f64>)> {
        let Mining { view, threshold, neighbours, top, encoder } = options(mining)?;
        let (texts, against, model) = (self.0.clone(), against.map(|other| other.0.clone()), model.0.clone());
        let (a, b, probabilities): (Vec<_>, Vec<_>, Vec<_>) = worker::run(py, move || {
            let usual = if view == View::Duplicates { Miner::cautious(&model) } else { Miner::new(&model) };
            let miner = Miner {
                threshold: threshold.unwrap_or(usual.threshold),
                neighbours: neighbours.map_or(usual.neighbours, NonZeroUsize::get),
                top: top.map(NonZeroUsize::get),
                candidates: if encoder { Candidates::Encoder } else { Candidates::Spelling },
                ..usual
            };
            let found = miner.mine(&borrowed(&texts), against.as_ref().map(|other| borrowed(other)).as_deref())?;
            let row = |one: &Member| (one.position as i64, one.representative as i64, one.probability);
            Ok(match view {
                View::Pairs => found.matches.iter().map(|one| (one.a as i64, one.b as i64, one.probability)).collect(),
                View::Clusters => found.clusters().iter().flatten().map(row).collect(),
                View::Duplicates => found.removals().iter().map(row).collect(),
            })
        })?;
        Ok((a.into_pyarray(py), b.into_pyarray(py), probabilities.into_pyarray(py)))
    }
}
