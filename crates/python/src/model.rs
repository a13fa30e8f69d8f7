//! A trained model.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::PyArray1;
use pyo3::prelude::*;
use samesay::judging::Cells;
use samesay::{Choices, Corpus, LabelOptions, Target, Trainer};
use samesay_corpus::pairs_against;
use serde::Deserialize;
use serde_json::json;

use crate::failure::{Failure, Outcome, options};
use crate::pairs::Pairs;
use crate::worker::{self, Caller, environment};

#[pyclass(frozen, module = "samesay._native")]
pub struct Model(pub Arc<samesay::Model>);

#[derive(Deserialize)]
struct Training {
    preset: String,
    ordered: Option<bool>,
    target_precision: Option<f64>,
    target_recall: Option<f64>,
    cascade: Option<f64>,
    seed: u64,
    /// Whether to tell the mapping of labels.
    verbose: bool,
    labels: LabelOptions,
    choices: Choices,
}

/// A column of answers. A skipped row has -1, NaN or None.
#[derive(IntoPyObject)]
enum Column<'py> {
    Classes(Bound<'py, PyArray1<i64>>),
    Numbers(Bound<'py, PyArray1<f64>>),
    Texts(Vec<Option<String>>),
    Flags(Vec<Option<bool>>),
}

impl<'py> Column<'py> {
    /// The column with the name of its kind.
    fn of(py: Python<'py>, cells: Cells) -> (&'static str, Self) {
        match cells {
            Cells::Classes(cells) => {
                let classes = cells.iter().map(|class| class.map_or(-1, |class| class as i64));
                ("classes", Self::Classes(PyArray1::from_iter(py, classes)))
            }
            Cells::Numbers(cells) => {
                ("numbers", Self::Numbers(PyArray1::from_iter(py, cells.iter().map(|cell| cell.unwrap_or(f64::NAN)))))
            }
            Cells::Texts(cells) => ("texts", Self::Texts(cells)),
            Cells::Flags(cells) => ("flags", Self::Flags(cells)),
        }
    }
}

impl Model {
    fn made_by(py: Python<'_>, make: impl FnOnce() -> Outcome<samesay::Model> + Send + 'static) -> PyResult<Self> {
        worker::run(py, make).map(|model| Self(Arc::new(model)))
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn train(py: Python<'_>, pairs: &Pairs, training: &str) -> PyResult<Self> {
        let (rows, training) = (pairs.labelled()?, options::<Training>(training)?);
        Self::made_by(py, move || {
            let corpus = Corpus::from_pairs(rows, &training.labels).map_err(Failure::in_memory)?;
            corpus.notes.iter().filter(|_| training.verbose).for_each(|note| worker::note(note));
            let trainer = Trainer {
                system: training.preset.parse::<samesay::Preset>()?.system().with_order(training.ordered),
                setup: training.choices.setup(),
                target: training.target_precision.map(Target::Precision).or(training.target_recall.map(Target::Recall)),
                cascade: training.cascade,
                seed: training.seed,
                environment: environment(),
                ..Trainer::default()
            };
            Ok(trainer.train(&corpus)?)
        })
    }

    /// The saved model, or None if `name` stands for the built-in one.
    #[staticmethod]
    fn open(py: Python<'_>, name: PathBuf, choices: &str) -> PyResult<Option<Self>> {
        let choices: Choices = options(choices)?;
        let model = worker::run(py, move || Ok(choices.own_model(&name, &environment())?))?;
        Ok(model.map(|model| Self(Arc::new(model))))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8], insists: bool) -> PyResult<Self> {
        let bytes = bytes.to_vec();
        Self::made_by(py, move || {
            let mut model = samesay::Model::from_bytes(&bytes, "in this pickle", &environment(), |_| {})?;
            if insists {
                model.accept_any_language();
            }
            Ok(model)
        })
    }

    #[staticmethod]
    fn built_in(py: Python<'_>, language: String, insists: bool) -> PyResult<Self> {
        Self::made_by(py, move || {
            let mut model = samesay::Model::built_in_with(&language, &environment())?;
            if insists {
                model.accept_any_language();
            }
            Ok(model)
        })
    }

    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        Ok(py.detach(|| self.0.save(path))?)
    }

    /// What there is to know of it, as JSON.
    fn describe(&self) -> String {
        let model = &self.0;
        let facts = json!({
            "language": model.language(),
            "insists": model.accepts_any_language(),
            "labels": model.labels(),
            "is_graded": model.is_graded(),
            "threshold": model.threshold(),
            "cross_validation": model.cross_validation(),
        });
        facts.to_string()
    }

    fn class_of(&self, label: &str) -> Option<usize> {
        self.0.labels().class_of(label)
    }

    /// The explanation as JSON, and as the command line prints it.
    fn compare(&self, py: Python<'_>, a: String, b: String) -> PyResult<(String, String)> {
        let model = self.0.clone();
        let explanation = worker::run(py, move || Ok(model.compare_with(&a, &b, &Caller::default())?))?;
        Ok((json!(explanation).to_string(), explanation.to_string()))
    }

    /// The named columns of the answers.
    fn predict<'py>(
        &self,
        py: Python<'py>,
        pairs: &Pairs,
        judging: &str,
    ) -> PyResult<Vec<(String, (&'static str, Column<'py>))>> {
        let (model, rows, judging) = (self.0.clone(), pairs.rows.clone(), options(judging)?);
        let columns = worker::run(py, move || Ok(model.judge(&rows, judging, &Caller::default())?))?;
        Ok(columns.into_iter().map(|(name, cells)| (name, Column::of(py, cells))).collect())
    }

    /// Each row's class, and the probability of every class, row by row.
    fn classify<'py>(&self, py: Python<'py>, pairs: &Pairs) -> PyResult<(Vec<usize>, Bound<'py, PyArray1<f64>>)> {
        let (model, rows) = (self.0.clone(), pairs.checked()?);
        let predictions = worker::run(py, move || {
            model.check_language(&samesay_engine::texts_of(&rows.pairs))?;
            Ok(model.predict_pairs(&rows.pairs, &Caller::default())?)
        })?;
        let probabilities = PyArray1::from_iter(py, predictions.iter().flat_map(|one| &one.probabilities).copied());
        Ok((predictions.iter().map(|one| one.class).collect(), probabilities))
    }

    /// The scores as JSON.
    fn evaluate(&self, py: Python<'_>, pairs: &Pairs, labels: &str) -> PyResult<String> {
        let (model, rows, given) = (self.0.clone(), pairs.labelled()?, options::<LabelOptions>(labels)?);
        worker::run(py, move || {
            let (test, notes) =
                pairs_against(rows, &given, model.labels(), model.label_options()).map_err(Failure::in_memory)?;
            notes.iter().for_each(|note| worker::note(note));
            Ok(json!(model.evaluate(&test, &Caller::default())?).to_string())
        })
    }
}
