//! A trained model.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use samesay::corpus::{LabelOptions, pairs_against};
use samesay::{Choices, Corpus, Prediction, Target, Trainer, check_text, probability_columns};
use serde::Deserialize;
use serde_json::json;

use crate::failure::{Failure, Outcome, options};
use crate::pairs::Pairs;
use crate::worker::{self, environment};

#[pyclass(frozen, module = "samesay._native")]
pub struct Model(pub Arc<samesay::Model>);

#[derive(Deserialize)]
struct Training {
    preset: String,
    target_precision: Option<f64>,
    target_recall: Option<f64>,
    cascade: Option<f64>,
    seed: u64,
    /// Whether to tell the mapping of labels.
    verbose: bool,
    labels: LabelOptions,
    choices: Choices,
}

/// Columns of answers, for the rows that could be judged.
#[derive(IntoPyObject)]
struct Answers<'py> {
    classes: Bound<'py, PyArray1<usize>>,
    /// Row by row.
    probabilities: Bound<'py, PyArray1<f64>>,
    stages: Vec<&'static str>,
    doubtful: Vec<bool>,
    /// Each other row, with the reason.
    faults: Vec<(usize, String)>,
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
                system: training.preset.parse::<samesay::Preset>()?.system(),
                setup: training.choices.setup(),
                target: training.target_precision.map(Target::Precision).or(training.target_recall.map(Target::Recall)),
                cascade: training.cascade,
                label_options: training.labels,
                seed: training.seed,
                environment: environment(),
                ..Trainer::default()
            };
            Ok(trainer.train(&corpus)?)
        })
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, choices: &str) -> PyResult<Self> {
        let choices: Choices = options(choices)?;
        Self::made_by(py, move || Ok(choices.open_model(&path, environment())?))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8], insists: bool) -> PyResult<Self> {
        let bytes = bytes.to_vec();
        Self::made_by(py, move || {
            let mut model = samesay::Model::from_bytes(&bytes, "in this pickle", environment(), |_| {})?;
            insists.then(|| model.accept_any_language());
            Ok(model)
        })
    }

    #[staticmethod]
    fn built_in(py: Python<'_>, language: String, insists: bool) -> PyResult<Self> {
        Self::made_by(py, move || {
            let mut model = samesay::Model::built_in_with(&language, environment())?;
            insists.then(|| model.accept_any_language());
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
            "probability_columns": probability_columns(model.labels()),
            "is_cascade": model.is_cascade(),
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
        let explanation = worker::run(py, move || Ok(model.compare(&a, &b)?))?;
        Ok((json!(explanation).to_string(), explanation.to_string()))
    }

    fn predict<'py>(
        &self,
        py: Python<'py>,
        pairs: &Pairs,
        review: Option<f64>,
        skips: bool,
        is_part: bool,
    ) -> PyResult<Answers<'py>> {
        let (model, pairs) = (self.0.clone(), if skips { pairs.pairs.clone() } else { pairs.checked()? });
        let (predictions, faults) = worker::run(py, move || {
            let fault = |(row, pair)| Some((row, check_text(pair).err()?.to_string()));
            let faults: Vec<_> = pairs.iter().enumerate().filter(|_| skips).filter_map(fault).collect();
            let sound = || Arc::new(pairs.iter().filter(|pair| check_text(pair).is_ok()).cloned().collect());
            let pairs = if faults.is_empty() { pairs.clone() } else { sound() };
            if is_part { model.check_language_of_part(&pairs) } else { model.check_language(&pairs) }?;
            Ok((model.predict_pairs(&pairs)?, faults))
        })?;
        let each = || predictions.iter();
        Ok(Answers {
            classes: each().map(|prediction| prediction.class).collect::<Vec<_>>().into_pyarray(py),
            probabilities: each().flat_map(|one| &one.probabilities).copied().collect::<Vec<_>>().into_pyarray(py),
            stages: each().filter_map(|prediction| Some(prediction.stage?.name())).collect(),
            doubtful: each()
                .filter_map(|prediction: &Prediction| Some(self.0.is_doubtful(prediction, review?)))
                .collect(),
            faults,
        })
    }

    /// The scores as JSON.
    fn evaluate(&self, py: Python<'_>, pairs: &Pairs, labels: &str) -> PyResult<String> {
        let (model, rows, given) = (self.0.clone(), pairs.labelled()?, options::<LabelOptions>(labels)?);
        worker::run(py, move || {
            let (test, notes) =
                pairs_against(rows, &given, model.labels(), model.label_options()).map_err(Failure::in_memory)?;
            notes.iter().for_each(|note| worker::note(note));
            Ok(json!(model.evaluate(&test)?).to_string())
        })
    }
}
