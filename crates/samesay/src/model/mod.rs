//! A trained system that can be saved, opened and asked about pairs.

mod built_in;
mod cascade;
mod decision;
mod explain;
mod file;
mod open;
mod train;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use samesay_corpus::{LabelOptions, LabelledPairs, Labels, Pair, check_plain_name};
use samesay_learn::Matrix;
use samesay_resources::{Destination, Output, Progress};

use crate::recognition::{check_language, texts_of};
use crate::tuned::TunedEncoder;
use crate::{Error, Evaluation, Extractor, Layout, Pipeline, Prediction, States, System, text::check_texts};
pub use cascade::Stage;
pub use file::ModelFault;
use file::Saved;
pub use train::Trainer;

/// Pairs are scored this many at a time, which bounds the memory that their features take.
const BATCH: usize = 8192;
const LEAST_JUDGED_PART: usize = 50;

/// A trained model. It can be shared between threads.
pub struct Model {
    saved: Saved,
    pub(crate) pipeline: Arc<Pipeline>,
    layout: Layout,
    /// Where the layout has each of the predictor's features.
    columns: Vec<usize>,
    states: States,
    encoder: Option<Arc<TunedEncoder>>,
    /// The first stage, in a cascade.
    fast: Option<Box<Model>>,
    checks_language: bool,
}

impl Model {
    /// The content of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.saved.to_bytes()
    }

    /// Writes the model. A failure leaves any earlier file at `path` whole.
    ///
    /// One of the model's own [files](Model::files) is refused, and so is the name of a table or an archive.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        check_plain_name(path, "a model")?;
        let mut output = Output::open(&self.files(), Destination::Path(path))?;
        output.write_all(&self.to_bytes()).map_err(|source| output.failure(source))?;
        Ok(output.commit()?)
    }

    /// The user's own parser, thesauri, vectors and transformers that the model reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.saved.setup.files();
        files.extend(self.fast.iter().flat_map(|fast| fast.files()));
        files
    }

    /// Stops refusing text that looks like another language than the model's.
    pub fn accept_any_language(&mut self) {
        self.checks_language = false;
    }

    /// Whether [`Model::accept_any_language`] was called.
    pub fn accepts_any_language(&self) -> bool {
        !self.checks_language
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
        self.check_language_of(&texts_of(pairs))
    }

    /// The same for one part of a longer job. A small part says too little to stop the job for.
    pub fn check_language_of_part(&self, pairs: &[Pair]) -> Result<(), Error> {
        if pairs.len() < LEAST_JUDGED_PART { Ok(()) } else { self.check_language(pairs) }
    }

    pub(crate) fn check_language_of(&self, texts: &[&str]) -> Result<(), Error> {
        if self.checks_language { check_language(&self.pipeline.language, texts) } else { Ok(()) }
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
            predictions.extend(self.predict_batch(batch)?);
        }
        Ok(predictions)
    }

    /// All at once, so that each distinct sentence is annotated once.
    pub(crate) fn predict_batch(&self, pairs: &[Pair]) -> Result<Vec<Prediction>, Error> {
        let answers = match self.fast.as_ref().zip(self.saved.cascade.as_ref()) {
            None => self.own_answers(pairs)?,
            Some((fast, cascade)) => {
                let sure: Vec<_> = fast.own_answers(pairs)?.iter().map(|answer| cascade.band.accept(answer)).collect();
                let unsure = pairs.iter().zip(&sure).filter(|(_, sure)| sure.is_none());
                let mut own = self.own_answers(&unsure.map(|(pair, _)| pair.clone()).collect::<Vec<_>>())?.into_iter();
                sure.into_iter().filter_map(|sure| sure.or_else(|| own.next())).collect()
            }
        };
        Ok(answers.into_iter().map(|answer| self.saved.decision.apply(answer)).collect())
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

    /// The model's own features, or other `sets` with its options and fitted states.
    pub fn extractor(&self, sets: Option<Vec<String>>, synonyms: bool) -> Result<Extractor, Error> {
        let own =
            System { synonyms: synonyms || self.saved.system.synonyms, finetune: None, ..self.saved.system.clone() };
        let layout = self.pipeline.layout(&match sets {
            Some(features) => System { features, only: Vec::new(), without: Vec::new(), ..own },
            None => own,
        })?;
        Ok(Extractor {
            pipeline: self.pipeline.clone(),
            layout,
            states: self.states.clone(),
            vectors_fit: Arc::new(true.into()),
        })
    }

    /// Whether a fast model answers first.
    pub fn is_cascade(&self) -> bool {
        self.fast.is_some()
    }

    fn own_answers(&self, pairs: &[Pair]) -> Result<Vec<Prediction>, Error> {
        let (features, stage) = (self.features(pairs)?, self.is_cascade().then_some(Stage::Full));
        let answer = |row| Prediction { stage, ..self.saved.predictor.predict(features.row(row)) };
        Ok((0..pairs.len()).into_par_iter().map(answer).collect())
    }

    fn features(&self, pairs: &[Pair]) -> Result<Matrix, Error> {
        let Some(encoder) = &self.encoder else {
            return Ok(self.pipeline.features(pairs, &self.layout, &self.states)?.select_columns(&self.columns));
        };
        check_texts(pairs)?;
        encoder.logits(pairs.iter().collect())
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
