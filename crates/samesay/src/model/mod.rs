//! A trained system that can be saved, opened and asked about pairs.

mod built_in;
mod decision;
mod file;
mod train;

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use samesay_corpus::{LabelOptions, LabelledPairs, Labels, Pair};
use samesay_learn::Matrix;
use samesay_resources::{Progress, write_atomically};

use crate::recognition::check_language;
use crate::{
    AlignedWord, AnnotatorChoice, Contribution, Environment, Error, Evaluation, Explanation, Layout, Pipeline,
    Prediction, Setup, States, System,
};
pub use file::ModelFault;
use file::Saved;
pub use train::Trainer;

/// Pairs are scored this many at a time, which bounds the memory that their features take.
const BATCH: usize = 8192;

/// A trained model. It can be shared between threads.
pub struct Model {
    saved: Saved,
    pipeline: Pipeline,
    layout: Layout,
    /// Where the layout has each of the predictor's features.
    columns: Vec<usize>,
    states: States,
    checks_language: bool,
}

impl Model {
    /// Opens a file that [`Model::save`] or `samesay train` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Environment::default(), |_| {})
    }

    /// The same in a given environment. `relocate` can say where the model's own resources are now.
    pub fn open_with(
        path: impl AsRef<Path>,
        environment: Environment,
        relocate: impl FnOnce(&mut Setup),
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|source| Error::Read { path: path.into(), source })?;
        Self::from_bytes(&bytes, &path.display().to_string(), environment, relocate)
    }

    /// Reads what [`Model::to_bytes`] gave. Errors call it `name`.
    pub fn from_bytes(
        bytes: &[u8],
        name: &str,
        environment: Environment,
        relocate: impl FnOnce(&mut Setup),
    ) -> Result<Self, Error> {
        let unusable = |fault| Error::Model { name: name.into(), fault: Box::new(fault) };
        let mut saved = Saved::from_bytes(bytes).map_err(unusable)?;
        relocate(&mut saved.setup);
        let pipeline = text_pipeline(saved.setup.clone(), environment)?;
        let layout = pipeline.layout(&saved.system)?;
        let current = versions(&pipeline, &layout)?;
        let mut assets = saved.versions.keys().chain(current.keys());
        if let Some(what) = assets.find(|&what| saved.versions.get(what) != current.get(what)) {
            let short =
                |versions: &BTreeMap<_, String>| versions.get(what).map_or("none", |v| v).chars().take(12).collect();
            return Err(unusable(ModelFault::Changed {
                what: what.clone(),
                saved: short(&saved.versions),
                current: short(&current),
            }));
        }
        let columns = layout.positions(&saved.features);
        let columns = columns.ok_or_else(|| unusable(ModelFault::Damaged("it names an unknown feature".into())))?;
        let states = States::from_text(&saved.states, &layout);
        let states =
            states.ok_or_else(|| unusable(ModelFault::Damaged("a feature set's state is unreadable".into())))?;
        Ok(Self { saved, pipeline, layout, columns, states, checks_language: true })
    }

    /// The content of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.saved.to_bytes()
    }

    /// Writes the model. A failure leaves any earlier file at `path` whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        write_atomically(path, self.to_bytes()).map_err(|source| Error::Write { path: path.into(), source })
    }

    /// Stops refusing text that looks like another language than the model's.
    pub fn accept_any_language(&mut self) {
        self.checks_language = false;
    }

    /// Who hears of the pairs scored.
    pub fn progress(&self) -> &dyn Progress {
        &*self.pipeline.environment.progress
    }

    /// The code of the model's language.
    pub fn language(&self) -> &str {
        &self.saved.setup.language
    }

    /// The classes, as the training file spelt them.
    pub fn labels(&self) -> &Labels {
        &self.saved.labels
    }

    /// The label of a prediction.
    pub fn label(&self, prediction: &Prediction) -> &str {
        &self.labels().names()[prediction.class]
    }

    /// The scores of cross-validation on the training pairs.
    pub fn cross_validation(&self) -> &Evaluation {
        &self.saved.cross_validation
    }

    /// The least probability that counts as a paraphrase, if a target set one.
    pub fn threshold(&self) -> Option<f64> {
        self.saved.decision.threshold
    }

    /// Whether `prediction` is in the band that held the least certain `share` of the training pairs.
    pub fn is_doubtful(&self, prediction: &Prediction, share: f64) -> bool {
        self.saved.decision.is_doubtful(prediction, share)
    }

    /// Refuses `pairs` if, taken together, they look like another language than the model's.
    pub fn check_language(&self, pairs: &[Pair]) -> Result<(), Error> {
        if self.checks_language { check_language(&self.pipeline.language, pairs) } else { Ok(()) }
    }

    /// A prediction for each pair. A pair's does not depend on the others.
    pub fn predict<A: AsRef<str>, B: AsRef<str>>(
        &self,
        pairs: impl IntoIterator<Item = (A, B)>,
    ) -> Result<Vec<Prediction>, Error> {
        let pairs = numbered(pairs);
        self.check_language(&pairs)?;
        self.predict_pairs(&pairs)
    }

    /// The same for pairs with ids of their own, without [`Model::check_language`].
    pub fn predict_pairs(&self, pairs: &[Pair]) -> Result<Vec<Prediction>, Error> {
        let mut predictions = Vec::with_capacity(pairs.len());
        for batch in pairs.chunks(BATCH) {
            let features = self.features(batch)?;
            predictions.par_extend((0..batch.len()).into_par_iter().map(|row| self.decide(features.row(row))));
        }
        Ok(predictions)
    }

    /// The prediction for one pair, with its reasons.
    pub fn compare(&self, a: &str, b: &str) -> Result<Explanation, Error> {
        let pairs = numbered([(a, b)]);
        self.check_language(&pairs)?;
        let features = self.features(&pairs)?;
        let (row, labels) = (features.row(0), self.labels().names());
        let prediction = self.decide(row);
        let parts = self.saved.predictor.contributions(row, prediction.focus());
        let columns: Vec<_> = self.layout.columns().collect();
        let mut contributions: Vec<_> = (self.columns.iter().zip(row).zip(&parts.features))
            .map(|((&position, &value), &contribution)| {
                let (feature, meaning) = (columns[position].name.clone(), self.layout.meaning(columns[position]));
                Contribution { feature, meaning, value, contribution }
            })
            .collect();
        contributions.sort_by(|one, other| other.contribution.abs().total_cmp(&one.contribution.abs()));
        let [words_a, words_b] = self.pipeline.map_pairs(&[a, b], &self.layout, AlignedWord::all)?.remove(0);
        Ok(Explanation {
            predicted: labels[prediction.class].clone(),
            probability: prediction.probability(),
            class: labels[prediction.focus()].clone(),
            probabilities: labels.iter().cloned().zip(prediction.probabilities).collect(),
            score: parts.base + parts.features.iter().sum::<f64>(),
            base: parts.base,
            contributions,
            words_a,
            words_b,
        })
    }

    /// How the training file's labels became classes, which [`samesay_corpus::load_against`] takes.
    pub fn label_options(&self) -> &LabelOptions {
        &self.saved.label_options
    }

    /// Scores the model on labelled pairs.
    pub fn evaluate(&self, test: &LabelledPairs) -> Result<Evaluation, Error> {
        let progress = self.progress();
        self.check_language(&test.pairs)?;
        progress.start("scoring", Some(test.pairs.len() as u64));
        let predictions = self.predict_pairs(&test.pairs);
        progress.finish();
        Ok(Evaluation::new(self.labels().names(), &test.classes, &predictions?))
    }

    /// The pipeline and the fitted states, with which any of the model's feature sets can be computed.
    pub fn feature_source(&self) -> (&Pipeline, &System, &States) {
        (&self.pipeline, &self.saved.system, &self.states)
    }

    fn features(&self, pairs: &[Pair]) -> Result<Matrix, Error> {
        Ok(self.pipeline.features(pairs, &self.layout, &self.states)?.select_columns(&self.columns))
    }

    fn decide(&self, row: &[f32]) -> Prediction {
        self.saved.decision.apply(self.saved.predictor.predict(row))
    }
}

/// Pairs whose ids are their places, from 1.
fn numbered<A: AsRef<str>, B: AsRef<str>>(texts: impl IntoIterator<Item = (A, B)>) -> Vec<Pair> {
    let pair = |((a, b), row): ((A, B), usize)| Pair {
        id: row.to_string(),
        a: a.as_ref().into(),
        b: b.as_ref().into(),
        group: None,
    };
    texts.into_iter().zip(1..).map(pair).collect()
}

/// A pipeline that needs only the text. No model ever holds another, so no model file runs a command.
fn text_pipeline(setup: Setup, environment: Environment) -> Result<Pipeline, Error> {
    match setup.annotator {
        AnnotatorChoice::Builtin { .. } => Pipeline::new(setup, environment),
        _ => Err(Error::NeedsMoreThanText("an external annotator".into())),
    }
}

fn versions(pipeline: &Pipeline, layout: &Layout) -> Result<BTreeMap<String, String>, Error> {
    let mut versions = pipeline.checksums(layout.needs)?;
    versions.extend(layout.sets().map(|set| (format!("feature set `{}`", set.name), set.version.to_string())));
    Ok(versions)
}
