//! Systems that are scored as they are: another program's predictions, and ready-made or saved models.

mod answers;
mod model;
mod predictions;

use samesay_corpus::Corpus;
use samesay_engine::{Environment, Prediction};
use samesay_learn::{Fold, Folds};

use self::model::SavedModel;
use self::predictions::Predictions;
use crate::config::OutsideSystem;
use crate::score::Scored;
use crate::trial::Trial;
use crate::{ConfigFile, Error};

/// Where the answers of a system that is not fitted come from.
pub(crate) enum Outside {
    Predictions(Predictions),
    Model(Box<SavedModel>),
}

impl Outside {
    /// Opens the system at `key` of the config, and checks it against each corpus that it will be scored on.
    pub fn open(
        file: &ConfigFile,
        key: &str,
        system: &OutsideSystem,
        corpora: &[&Corpus],
        environment: &Environment,
    ) -> Result<Self, Error> {
        match &system.model {
            Some(name) => match SavedModel::open(file, name, corpora, environment) {
                Ok(model) => Ok(Self::Model(Box::new(model))),
                Err(message) => Err(file.error(&format!("{key}.model"), message)),
            },
            None => match Predictions::read(file, system, corpora, &*environment.progress) {
                Ok(predictions) => Ok(Self::Predictions(predictions)),
                Err(message) => Err(file.error(&format!("{key}.predictions"), message)),
            },
        }
    }

    /// The SHA-256 of its file.
    pub fn checksum(&self) -> &str {
        match self {
            Self::Predictions(predictions) => &predictions.checksum,
            Self::Model(model) => &model.checksum,
        }
    }

    /// The model, if it is one.
    pub fn model(&self) -> Option<&samesay::Model> {
        match self {
            Self::Predictions(_) => None,
            Self::Model(saved) => Some(&saved.model),
        }
    }

    /// Scores the system called `name`. It joins the fold tests if it has answers for all the training pairs.
    pub fn score(&self, name: &str, trial: &Trial<'_>, environment: &Environment) -> Result<Scored, Error> {
        let data = trial.data;
        match self {
            Self::Predictions(file) => {
                let [scored, train, dev] = [data.scored(), &data.train, &data.dev].map(|part| file.answers(part));
                let dev_rows: Vec<_> = data.dev_rows().collect();
                Ok(Scored {
                    answers: scored.expect("checked when the file was read"),
                    labels_only: file.labels_only,
                    fold_scores: train.map(|answers| fold_scores(trial, &answers)).unwrap_or_default(),
                    dev_score: dev
                        .filter(|answers| !answers.is_empty())
                        .map(|answers| trial.score(&dev_rows, &answers)),
                    ..Scored::default()
                })
            }
            Self::Model(saved) => {
                let answers = saved.answers(name, data, &*environment.progress)?;
                Ok(Scored {
                    features: saved.model.feature_count(),
                    // Where there is a test set, the model may well have been trained on the other pairs.
                    fold_scores: if data.has_test_set() { Vec::new() } else { fold_scores(trial, &answers) },
                    pairs_trained_on: saved.model.pairs_trained_on(&data.scored().pairs),
                    answers,
                    ..Scored::default()
                })
            }
        }
    }
}

/// The score in each fold of each repeat, from an answer for each training pair.
fn fold_scores(trial: &Trial<'_>, answers: &[Prediction]) -> Vec<Vec<f64>> {
    let in_fold = |fold: &Fold| {
        let own: Vec<_> = fold.test.iter().map(|&row| answers[row].clone()).collect();
        trial.score(&fold.test, &own)
    };
    let in_repeat = |repeat: &Folds| repeat.folds.iter().map(in_fold).collect();
    if trial.scores_folds { trial.repeats.iter().map(in_repeat).collect() } else { Vec::new() }
}
