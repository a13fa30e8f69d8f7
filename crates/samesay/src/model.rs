//! A trained system that can be asked about pairs.

use std::path::PathBuf;
use std::sync::Arc;

use samesay_corpus::{LabelOptions, LabelledPairs, Labels, TextPair};
use samesay_engine::{Pipeline, Scorer, language_sample, texts_of};
use samesay_resources::{Progress, Silent, Store};

use crate::decision::Decision;
use crate::{Environment, Error, Evaluation, Explanation, Extractor, Fingerprints, Prediction};

/// Pairs are scored this many at a time, which bounds the memory that their features take.
const BATCH: usize = 8192;

/// A trained model. It can be shared between threads.
pub struct Model {
    pub(crate) scorer: Scorer,
    pub(crate) pipeline: Arc<Pipeline>,
    pub(crate) labels: Labels,
    pub(crate) label_options: LabelOptions,
    pub(crate) decision: Decision,
    pub(crate) cross_validation: Evaluation,
    /// A model of format 1 has none.
    pub(crate) training_pairs: Option<Fingerprints>,
    /// The thesaurus's sources as they were when it was loaded.
    pub(crate) thesaurus_checksum: String,
    /// Where mining finds a sentence encoder. It reports to nobody.
    pub(crate) store: Store,
    pub(crate) checks_language: bool,
}

impl Model {
    /// The user's own parser, thesauri, vectors and transformers that the model reads.
    pub fn files(&self) -> Vec<PathBuf> {
        self.pipeline.setup.files()
    }

    /// Stops refusing text that looks like another language than the model's.
    pub fn accept_any_language(&mut self) {
        self.checks_language = false;
    }

    /// Whether [`Model::accept_any_language`] was called.
    pub fn accepts_any_language(&self) -> bool {
        !self.checks_language
    }

    /// The code of the model's language.
    pub fn language(&self) -> &str {
        &self.pipeline.setup.language
    }

    /// The classes, as the training file spelt them.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The label of a prediction.
    pub fn label(&self, prediction: &Prediction) -> &str {
        &self.labels.names()[prediction.class]
    }

    /// How the training file's labels became classes, so that a test file's can too.
    pub fn label_options(&self) -> &LabelOptions {
        &self.label_options
    }

    /// Whether it predicts [grades](Prediction::grade), and not classes.
    pub fn is_graded(&self) -> bool {
        self.label_options.is_graded()
    }

    /// The scores of cross-validation on the training pairs.
    pub fn cross_validation(&self) -> &Evaluation {
        &self.cross_validation
    }

    /// How many of `pairs` it was trained on, in any order, case or spacing. `None` if it was saved without that record.
    pub fn pairs_trained_on(&self, pairs: &[TextPair]) -> Option<usize> {
        let known = self.training_pairs.as_ref()?;
        Some(pairs.iter().filter(|pair| known.contains([&pair.a, &pair.b])).count())
    }

    /// The number of columns that it reads.
    pub fn feature_count(&self) -> usize {
        self.scorer.extractor().layout().columns().count()
    }

    /// The least probability that counts as a paraphrase, if a target set one.
    pub fn threshold(&self) -> Option<f64> {
        self.decision.threshold
    }

    /// Whether `prediction` is in the band that held the least certain `share` of the training pairs.
    pub fn is_doubtful(&self, prediction: &Prediction, share: f64) -> bool {
        self.decision.is_doubtful(prediction, share)
    }

    /// Refuses `texts` if, taken together, they look like another language than the model's.
    pub fn check_language(&self, texts: &[&str]) -> Result<(), Error> {
        let language = &self.pipeline.language;
        if self.checks_language
            && let Some(found) = language.mismatch(language_sample(texts))
        {
            return Err(Error::WrongLanguage { found, name: language.name.clone(), code: language.code.clone() });
        }
        Ok(())
    }

    /// A prediction for each pair. A pair's does not depend on the others.
    pub fn predict<A: AsRef<str>, B: AsRef<str>>(
        &self,
        pairs: impl IntoIterator<Item = (A, B)>,
    ) -> Result<Vec<Prediction>, Error> {
        let pairs: Vec<_> =
            pairs.into_iter().zip(1..).map(|((a, b), row)| numbered(a.as_ref(), b.as_ref(), row)).collect();
        self.check_language(&texts_of(&pairs))?;
        self.predict_pairs(&pairs, &Silent)
    }

    /// Like [`Model::predict`], but it reports to `progress`, and leaves [`Model::check_language`] to the caller.
    pub fn predict_pairs(&self, pairs: &[TextPair], progress: &dyn Progress) -> Result<Vec<Prediction>, Error> {
        let mut predictions = Vec::with_capacity(pairs.len());
        for batch in pairs.chunks(BATCH) {
            let answers = self.scorer.predict(batch, progress)?;
            predictions.extend(answers.into_iter().map(|answer| self.decision.apply(answer)));
        }
        Ok(predictions)
    }

    /// The prediction for one pair, with its reasons.
    pub fn compare(&self, a: &str, b: &str) -> Result<Explanation, Error> {
        self.compare_with(a, b, &Silent)
    }

    /// Like [`Model::compare`], but `progress` hears of anything that the user should know.
    pub fn compare_with(&self, a: &str, b: &str, progress: &dyn Progress) -> Result<Explanation, Error> {
        self.check_language(&[a, b])?;
        let pairs = [numbered(a, b, 1)];
        let prediction = self.predict_pairs(&pairs, progress)?.remove(0);
        Ok(self.scorer.explain(&pairs[0], prediction, &self.labels)?)
    }

    /// Scores the model on labelled pairs.
    pub fn evaluate(&self, test: &LabelledPairs, progress: &dyn Progress) -> Result<Evaluation, Error> {
        if !test.targets.is_empty() && self.labels.positive().is_none() {
            return Err(samesay_engine::Error::NotForRegression("a model of more than two labels").into());
        }
        self.check_language(&texts_of(&test.pairs))?;
        progress.start("scoring", Some(test.pairs.len() as u64));
        let predictions = self.predict_pairs(&test.pairs, progress);
        progress.finish();
        let scores = Evaluation::new(self.labels.names(), test, &predictions?);
        Ok(Evaluation { pairs_trained_on: self.pairs_trained_on(&test.pairs), ..scores })
    }

    /// The columns that the model reads, or whole `sets` with its options and fitted states.
    pub fn extractor(
        &self,
        sets: Option<Vec<String>>,
        synonyms: bool,
        environment: &Environment,
    ) -> Result<Extractor, Error> {
        Ok(self.scorer.extractor().with(sets, synonyms, environment)?)
    }
}

fn numbered(a: &str, b: &str, row: usize) -> TextPair {
    TextPair { id: row.to_string(), a: a.into(), b: b.into(), group: None }
}
