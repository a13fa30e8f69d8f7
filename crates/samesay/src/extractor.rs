//! Named columns for pairs, with no learner after them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use samesay_corpus::Pair;
use samesay_learn::{Grouping, Matrix};

use crate::{Environment, Error, FeatureTable, Layout, ModelFault, Pipeline, Setup, States, System, Training, links};

/// Turns pairs into features. [`crate::Model::extractor`] gives one that has a model's fitted sets.
#[derive(Clone)]
pub struct Extractor {
    pub(crate) pipeline: Arc<Pipeline>,
    pub(crate) layout: Layout,
    pub(crate) states: States,
    /// Whether the word vectors have been found to fit the data. From then on, an odd pair is no error.
    pub(crate) vectors_fit: Arc<AtomicBool>,
}

impl Extractor {
    /// For the named feature sets. With `synonyms`, synonyms across a pair count as one token.
    pub fn new(sets: Vec<String>, synonyms: bool, setup: Setup, environment: Environment) -> Result<Self, Error> {
        let pipeline = Arc::new(Pipeline::new(setup, environment)?);
        let layout = pipeline.layout(&System { features: sets, synonyms, ..System::default() })?;
        Ok(Self { pipeline, layout, states: States::default(), vectors_fit: Arc::default() })
    }

    /// The name of each column.
    pub fn names(&self) -> Vec<String> {
        self.layout.columns().map(|column| column.name.clone()).collect()
    }

    /// A row for each pair.
    ///
    /// Word vectors that have almost none of the words are an error, unless the extractor is a model's, is fitted
    /// or restored, or has extracted other pairs.
    pub fn extract(&self, pairs: &[Pair]) -> Result<Matrix, Error> {
        self.table(pairs)?.matrix(&self.layout, &self.states, &Vec::from_iter(0..pairs.len()))
    }

    fn table(&self, pairs: &[Pair]) -> Result<FeatureTable, Error> {
        let table = FeatureTable::compute(&self.pipeline, pairs, &[&self.layout])?;
        if !self.vectors_fit.load(Ordering::Relaxed) {
            table.coverage.check(&self.pipeline)?;
            self.vectors_fit.store(true, Ordering::Relaxed);
        }
        Ok(table)
    }

    /// A set that learns from labels, if there is one.
    pub fn set_that_needs_labels(&self) -> Option<&str> {
        self.layout.sets().find(|set| set.fitter().is_some_and(|fitter| fitter.uses_labels())).map(|set| &*set.name)
    }

    /// Fits the fitted sets, and gives the rows of `pairs`. No row's values depend on its own label.
    ///
    /// `labels` holds each pair's index into the names beside it.
    pub fn fit(&mut self, pairs: &[Pair], labels: Option<(Vec<usize>, &[String])>, seed: u64) -> Result<Matrix, Error> {
        let (labels, classes) = match (labels, self.set_that_needs_labels()) {
            (Some(given), _) => given,
            (None, Some(set)) => return Err(Error::NeedsLabels(set.into())),
            (None, None) => (vec![0; pairs.len()], &[][..]),
        };
        // The vectors must fit these pairs, whatever came before.
        self.vectors_fit = Arc::default();
        let (table, rows) = (&self.table(pairs)?, (0..pairs.len()).collect());
        let grouping = Grouping::default();
        let training = Training { table, rows, labels, links: links(pairs), dev: (0, &[]), classes, grouping };
        let data;
        (data, self.states) = training.dataset(&self.layout, seed)?;
        Ok(data.features)
    }

    /// What the fitted sets have learned, by the name of the set.
    pub fn fitted_state(&self) -> BTreeMap<String, String> {
        self.states.to_text()
    }

    /// Takes up what [`Extractor::fitted_state`] gave.
    pub fn restore(&mut self, state: &BTreeMap<String, String>) -> Result<(), Error> {
        let fault = Box::new(ModelFault::Damaged("its fitted state cannot be read".into()));
        self.states =
            States::from_text(state, &self.layout).ok_or(Error::Model { name: "of features".into(), fault })?;
        self.vectors_fit = Arc::new(true.into());
        Ok(())
    }
}
