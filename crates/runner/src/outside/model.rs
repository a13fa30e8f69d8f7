//! A ready-made or saved model in an experiment.

use std::path::Path;

use samesay::{Advice, Choices, FrontEnd, Model, Progress};
use samesay_corpus::{Corpus, Labels};
use samesay_engine::{Environment, Prediction, texts_of};
use samesay_resources::{sha256, sha256_file};

use crate::{ConfigFile, Error};

/// A model whose language and classes fit an experiment's.
pub(crate) struct SavedModel {
    pub model: Model,
    pub checksum: String,
}

impl SavedModel {
    pub fn open(
        file: &ConfigFile,
        name: &Path,
        corpora: &[&Corpus],
        environment: &Environment,
    ) -> Result<Self, String> {
        let worded = |error: samesay::Error| error.worded(FrontEnd::Config);
        let name = file.model_name(name).map_err(worded)?;
        let language = file.config.data.language.clone().or_else(|| corpora[0].language.clone());
        let choices = Choices { language, ..Choices::default() };
        let model = match name.file() {
            Some(path) => choices.open_model(path, environment),
            None => choices.built_in(&texts_of(&corpora[0].scored().pairs), environment),
        };
        let model = model.map_err(|error| match error {
            samesay::Error::OtherLanguage { .. } | samesay::Error::NoBuiltIn(_) => error.to_string(),
            other => worded(other),
        })?;
        for corpus in corpora {
            model.check_language(&texts_of(&corpus.scored().pairs)).map_err(worded)?;
            if model.is_graded() && !corpus.is_graded() {
                return Err("the model gives grades, but the data has classes; set `data.task = \"regression\"`".into());
            }
            if corpus.is_graded() && model.labels().names().len() > 2 {
                return Err("the data has grades, and a model of more than two classes gives none".into());
            }
            if class_order(model.labels(), &corpus.labels).is_none() {
                let [own, theirs] = [model.labels(), &corpus.labels].map(|labels| labels.names().join(", "));
                return Err(format!(
                    "the model's classes are {own}, but the data's are {theirs}; give `data.label_map`"
                ));
            }
        }
        let checksum = match name.file() {
            Some(path) => sha256_file(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?,
            None => sha256(model.to_bytes()),
        };
        Ok(Self { model, checksum })
    }

    /// Its answer for each scored pair, in the classes of `data`. Against grades, a model of two classes answers
    /// with its probability. Messages call it `name`.
    pub fn answers(&self, name: &str, data: &Corpus, progress: &dyn Progress) -> Result<Vec<Prediction>, Error> {
        let order = class_order(self.model.labels(), &data.labels).expect("checked when the model was opened");
        progress.start(name, Some(data.scored().len() as u64));
        let answers = self.model.predict_pairs(&data.scored().pairs, progress);
        progress.finish();
        let mut answers = answers.map_err(|source| Error::Model { name: name.into(), source: source.into() })?;
        for answer in &mut answers {
            answer.class = order.iter().position(|&own| own == answer.class).expect("the order has every class");
            answer.probabilities = order.iter().map(|&own| answer.probabilities[own]).collect();
            if data.is_graded() {
                answer.grade.get_or_insert(answer.probabilities[1]);
            }
        }
        Ok(answers)
    }
}

/// The model's class for each of the corpus's. Two classes are matched positive to positive, and more by name.
fn class_order(model: &Labels, corpus: &Labels) -> Option<Vec<usize>> {
    match (model.names().len(), corpus.names().len()) {
        (2, 2) => Some(vec![0, 1]),
        (own, theirs) if own == theirs => corpus.names().iter().map(|name| model.class_of(name)).collect(),
        _ => None,
    }
}
