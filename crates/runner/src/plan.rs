//! Checks a config against the registry and the corpus, before any long work starts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use samesay::{Environment, Layout, Pipeline, Setup, Trainer, links, texts_of};
use samesay_corpus::{self as corpus, Corpus, LabelledPairs, Labels, Pair, Source};
use samesay_learn::Grouping;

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

        let (corpus, setup) = file.load(&environment)?;
        config.data.language = Some(setup.language.clone());
        let pipeline = Pipeline::new(setup, environment).map_err(|error| match error {
            samesay::Error::Language(_) => file.error("data.language", error),
            other => file.error("annotator", other),
        })?;
        let layout = |(index, system)| pipeline.layout(system).map_err(|e| file.error(&format!("system.{index}"), e));
        let layouts: Vec<Layout> = config.systems.iter().enumerate().map(layout).collect::<Result<_, _>>()?;

        let left_out: BTreeSet<_> = layouts.iter().flat_map(|layout| &layout.left_out).collect();
        left_out.into_iter().for_each(|note| pipeline.environment.progress.note(note));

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

impl ConfigFile {
    /// What trains the system called `name` into a model, and the pairs to train it on.
    pub fn trainer(&self, name: &str, environment: Environment) -> Result<(Trainer, Corpus), Error> {
        check_names(self, &environment)?;
        let Config { systems, data, seed, .. } = &self.config;
        let Some(system) = systems.iter().find(|system| system.name == name).cloned() else {
            let names: Vec<_> = systems.iter().map(|system| &*system.name).collect();
            return Err(self.error("system", format!("no system is called `{name}`; choose from {}", names.join(", "))));
        };
        let (corpus, setup) = self.load(&environment)?;
        let (label_options, grouping) = (data.options().1, data.grouping);
        Ok((Trainer { system, setup, target: None, label_options, grouping, seed: *seed, environment }, corpus))
    }

    fn load(&self, environment: &Environment) -> Result<(Corpus, Setup), Error> {
        let Config { data, seed, annotator, lexicon, .. } = self.config.clone();
        let (read, label) = data.options();
        let mut corpus =
            corpus::load(&source(self)?, &read, &label, &environment.store, seed).map_err(samesay::Error::from)?;
        if let Some(share) = data.test_share {
            hold_out(&mut corpus, share, data.grouping, seed)?;
        }
        corpus.notes.iter().for_each(|note| environment.progress.note(note));
        let language = data.language.or(corpus.language.clone()).unwrap_or_default();
        let setup = Setup { language, annotator, lexicon, folder: self.resolve("".as_ref()) };
        let setup = setup.or_language_of(&texts_of(&corpus.train.pairs), &*environment.progress);
        Ok((corpus, setup))
    }
}

fn check_names(file: &ConfigFile, environment: &Environment) -> Result<(), Error> {
    let Config { name, systems, compare, .. } = &file.config;
    if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', ':']) {
        return Err(file.error("name", "the name becomes a folder under results/, so it must be a plain file name"));
    }
    if file.config.data.test_share.is_some_and(|share| !(0.01..=0.99).contains(&share)) {
        return Err(file.error("data.test_share", "give a share from 0.01 to 0.99, such as 0.2"));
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
    let resolve = |paths: &Vec<PathBuf>| paths.iter().map(|path| file.resolve(path)).collect();
    match (&data.corpus, &data.train, &data.test, &data.translations) {
        (Some(name), None, None, None) => {
            let known: Vec<_> = corpus::named_corpora().map(|(name, _)| name).collect();
            let unknown =
                || file.error("data.corpus", format!("unknown corpus `{name}`; choose from {}", known.join(", ")));
            known.contains(&&**name).then(|| Source::Named(name.clone())).ok_or_else(unknown)
        }
        (None, Some(train), test, None) => {
            Ok(Source::Files { train: file.resolve(train), test: test.as_ref().map(|test| file.resolve(test)) })
        }
        (None, None, None, Some(sets)) => Ok(Source::Translations { sets: sets.iter().map(resolve).collect() }),
        _ => Err(file.error("data", "give one of `corpus`, `translations`, or `train` with an optional `test`")),
    }
}

/// Moves a share of the training pairs to the test set, in place of any that the corpus has.
fn hold_out(corpus: &mut Corpus, share: f64, grouping: Grouping, seed: u64) -> Result<(), samesay::Error> {
    let (parts, held) = fraction(share);
    let all = std::mem::take(&mut corpus.train);
    let folds = samesay::folds(&all.classes, corpus.labels.names(), &links(&all.pairs), grouping, parts, seed)?;
    let mut is_held = vec![false; all.pairs.len()];
    folds.folds[..held].iter().flat_map(|fold| &fold.test).for_each(|&row| is_held[row] = true);
    let mut test = LabelledPairs::default();
    for ((pair, class), is_held) in all.pairs.into_iter().zip(all.classes).zip(is_held) {
        let part = if is_held { &mut test } else { &mut corpus.train };
        part.pairs.push(pair);
        part.classes.push(class);
    }
    corpus.test = Some(test);
    Ok(())
}

/// The fewest folds, and how many of them, that make up `share` to the nearest percent.
fn fraction(share: f64) -> (usize, usize) {
    let percent = (100.0 * share).round() as usize;
    let parts = (2..=100).find(|parts| parts * percent % 100 == 0).unwrap_or(100);
    (parts, parts * percent / 100)
}
