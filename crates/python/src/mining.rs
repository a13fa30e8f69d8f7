//! Mining, with columns for its outcome.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use samesay::Choices;
use samesay::mining::{List, Member, Request};
use serde::Deserialize;

use crate::failure::options;
use crate::model::Model;
use crate::worker;

#[derive(Deserialize)]
struct Mining {
    clusters: bool,
    request: Request,
    choices: Choices,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// The columns that are compared, and those that rows must agree on.
#[pyclass(frozen, module = "samesay._native")]
pub struct Texts(Arc<[Vec<Vec<String>>; 2]>);

fn list(parts: &[Vec<Vec<String>>; 2]) -> List<'_> {
    let [columns, within] =
        parts.each_ref().map(|part| part.iter().map(|cells| cells.iter().map(String::as_str).collect()).collect());
    List { columns, within }
}

#[pymethods]
impl Texts {
    #[new]
    fn new(columns: Vec<Vec<String>>, within: Vec<Vec<String>>) -> Self {
        Self(Arc::new([columns, within]))
    }

    /// Two columns of positions, and the probability that their texts say the same.
    fn mine<'py>(
        &self,
        py: Python<'py>,
        against: Option<&Self>,
        model: Option<&Model>,
        mining: &str,
    ) -> PyResult<(Column<'py, i64>, Column<'py, i64>, Column<'py, f64>)> {
        let Mining { clusters, request, choices } = options(mining)?;
        let (own, against) = (self.0.clone(), against.map(|other| other.0.clone()));
        let model = model.map(|model| model.0.clone());
        let (a, b, probabilities): (Vec<_>, Vec<_>, Vec<_>) = worker::run(py, move || {
            let (against, environment) = (against.as_deref().map(list), worker::environment());
            let found = request.run(&list(&own), against.as_ref(), model.as_deref(), &choices, &environment)?;
            let row = |one: &Member| (one.position as i64, one.representative as i64, one.probability);
            if clusters {
                return Ok(found.clusters().iter().flatten().map(row).collect());
            }
            if !request.dedup {
                return Ok(found.matches.iter().map(|one| (one.a as i64, one.b as i64, one.probability)).collect());
            }
            let kept = found.rewordings().len();
            if kept > 0 {
                environment.progress.note(&format!("{kept} likely rewordings are left out; samesay.mine lists them"));
            }
            Ok(found.removals().iter().map(row).collect())
        })?;
        Ok((a.into_pyarray(py), b.into_pyarray(py), probabilities.into_pyarray(py)))
    }
}
