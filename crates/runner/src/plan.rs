//! Checks a config against the registry and the corpus, before any long work starts.

use samesay::{AnnotatorChoice, Environment, Layout, Pipeline, Setup};
use samesay_corpus::{self as corpus, Labels, Pair, Source};

use crate::config::ScoreOn;
use crate::published::Published;
use crate::{Config, ConfigFile, Error};

/// An experiment that is ready to run.
pub struct Plan {
    pub(crate) config: Config,
    pub(crate) pipeline: Pipeline,
    /// One for each system.
    pub(crate) layouts: Vec<Layout>,
    pub(crate) labels: Labels,
    /// The training pairs, then the test pairs.
    pub(crate) pairs: Vec<Pair>,
    pub(crate) classes: Vec<usize>,
    pub(crate) training_pairs: usize,
    pub(crate) data_checksums: Vec<(String, String)>,
    pub(crate) published: Vec<Published>,
}

impl Plan {
    /// Loads the corpus and resolves every system.
    pub fn new(file: &ConfigFile, environment: Environment) -> Result<Self, Error> {
        let mut config = file.config.clone();
        check_names(file, &environment)?;
        let published = match &config.report.published {
            Some(path) => {
                Published::read(&file.resolve(path)).map_err(|error| file.error("report.published", error))?
            }
            None => Vec::new(),
        };

        let (read, label) = config.data.options();
        let corpus = corpus::load(&source(file)?, &read, &label, &environment.store).map_err(samesay::Error::from)?;
        corpus.notes.iter().for_each(|note| environment.progress.note(note));

        let language = config.data.language.get_or_insert(corpus.language.unwrap_or_else(|| "en".into()));
        let setup = Setup { language: language.clone(), annotator: annotator(file) };
        let pipeline = Pipeline::new(setup, environment).map_err(|error| match error {
            samesay::Error::Language(_) => file.error("data.language", error),
            other => file.error("annotator", other),
        })?;
        let layout = |(index, system)| pipeline.layout(system).map_err(|e| file.error(&format!("system.{index}"), e));
        let layouts = config.systems.iter().enumerate().map(layout).collect::<Result<_, _>>()?;

        let (mut pairs, mut classes) = (corpus.train.pairs, corpus.train.classes);
        let training_pairs = pairs.len();
        if let Some(test) = corpus.test.filter(|_| config.data.score_on == ScoreOn::Test) {
            pairs.extend(test.pairs);
            classes.extend(test.classes);
        }
        let (labels, data_checksums) = (corpus.labels, corpus.files);
        Ok(Self { config, pipeline, layouts, labels, pairs, classes, training_pairs, data_checksums, published })
    }

    pub(crate) fn has_test_set(&self) -> bool {
        self.pairs.len() > self.training_pairs
    }

    /// The pairs that results are reported on: the test set or, without one, all of them out of fold.
    pub(crate) fn scored_rows(&self) -> std::ops::Range<usize> {
        if self.has_test_set() { self.training_pairs..self.pairs.len() } else { 0..self.pairs.len() }
    }

    /// The true classes of [`Plan::scored_rows`].
    pub(crate) fn truth(&self) -> &[usize] {
        &self.classes[self.scored_rows()]
    }
}

fn check_names(file: &ConfigFile, environment: &Environment) -> Result<(), Error> {
    let Config { name, systems, compare, .. } = &file.config;
    if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', ':']) {
        return Err(file.error("name", "the name becomes a folder under results/, so it must be a plain file name"));
    }
    if compare.folds == 1 {
        return Err(file.error("compare.folds", "a t-test needs 2 folds or more; 0 turns the tests off"));
    }
    if systems.is_empty() {
        return Err(file.error("system", "there is nothing to run; add a [[system]]"));
    }
    for (index, system) in systems.iter().enumerate() {
        if systems[..index].iter().any(|earlier| earlier.name == system.name) {
            return Err(file.error(&format!("system.{index}.name"), "an earlier system has this name"));
        }
        for (position, set) in system.features.iter().enumerate() {
            let key = format!("system.{index}.features.{position}");
            environment.registry.get(set).map_err(|error| file.error(&key, error))?;
        }
    }
    Ok(())
}

fn source(file: &ConfigFile) -> Result<Source, Error> {
    let data = &file.config.data;
    match (&data.corpus, &data.train, &data.test) {
        (Some(name), None, None) if corpus::named_corpora().any(|(known, _)| known == name) => {
            Ok(Source::Named(name.clone()))
        }
        (Some(name), None, None) => {
            let known: Vec<_> = corpus::named_corpora().map(|(name, _)| name).collect();
            Err(file.error("data.corpus", format!("unknown corpus `{name}`; choose from {}", known.join(", "))))
        }
        (None, Some(train), test) => {
            Ok(Source::Files { train: file.resolve(train), test: test.as_ref().map(|test| file.resolve(test)) })
        }
        _ => Err(file.error("data", "give either `corpus`, or `train` with an optional `test`")),
    }
}

fn annotator(file: &ConfigFile) -> AnnotatorChoice {
    let mut annotator = file.config.annotator.clone();
    match &mut annotator {
        AnnotatorChoice::Builtin { model } => model.iter_mut().for_each(|path| *path = file.resolve(path)),
        AnnotatorChoice::Conllu { files } => files.iter_mut().for_each(|path| *path = file.resolve(path)),
        AnnotatorChoice::Command { .. } => {}
    }
    annotator
}
