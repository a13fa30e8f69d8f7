//! Named columns for pairs, with no learner after them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use samesay_abstractions::Pair;
use samesay_corpus::TextPair;
use samesay_learn::{Grouping, Matrix};
use samesay_resources::Progress;
use serde_bytes::ByteBuf;

use crate::resolving::available;
use crate::states::States;
use crate::{Cut, Environment, Error, FeatureTable, Layout, Pipeline, Scope, Setup, System, Training, links};

/// Turns pairs into features. All that it reads is loaded, so using it never downloads.
#[derive(Clone)]
pub struct Extractor {
    pub(crate) pipeline: Arc<Pipeline>,
    pub(crate) layout: Layout,
    pub(crate) states: States,
    /// Whether the word vectors have been found to fit the data. From then on, an odd pair is no error.
    vectors_fit: Arc<AtomicBool>,
}

impl Extractor {
    /// For the named feature sets. With `synonyms`, synonyms across a pair count as one token.
    pub fn new(sets: Vec<String>, synonyms: bool, setup: Setup, environment: &Environment) -> Result<Self, Error> {
        let system = System { features: sets, synonyms, ..System::default() };
        Self::of_system(&system, Pipeline::new(setup, environment)?, environment)
    }

    /// For the columns of `system`.
    pub fn of_system(system: &System, pipeline: Arc<Pipeline>, environment: &Environment) -> Result<Self, Error> {
        let layout = system.layout(&pipeline, &environment.registry)?;
        pipeline.load(&layout, &environment.store)?;
        Ok(Self { pipeline, layout, states: States::default(), vectors_fit: Arc::default() })
    }

    /// One that has been through training, on a pipeline that has loaded what `layout` reads.
    pub(crate) fn trained(pipeline: Arc<Pipeline>, layout: Layout, states: States) -> Self {
        Self { pipeline, layout, states, vectors_fit: Arc::new(true.into()) }
    }

    /// Like this one, with its options and fitted states, but for whole feature `sets`, or else for its own columns.
    /// What the language lacks the means for is left out.
    pub fn with(&self, sets: Option<Vec<String>>, synonyms: bool, environment: &Environment) -> Result<Self, Error> {
        let registry = self.layout.variant.order.sets(&environment.registry);
        let scope = Scope { registry: &registry, named: &BTreeMap::new() };
        let blocks = match sets {
            Some(features) => scope.blocks(&Cut { features, ..Cut::default() })?,
            None => self.layout.blocks.clone(),
        };
        let mut variant = self.layout.variant.clone();
        variant.synonyms |= synonyms;
        let layout = available(blocks, variant, true, &self.pipeline)?;
        self.pipeline.load(&layout, &environment.store)?;
        Ok(Self { layout, ..self.clone() })
    }

    /// Its columns.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The name of each column.
    pub fn names(&self) -> Vec<String> {
        self.layout.columns().map(|column| column.name.clone()).collect()
    }

    /// A row for each pair.
    ///
    /// Word vectors that have almost none of the words are an error, unless the extractor is a model's, is fitted
    /// or restored, or has extracted other pairs.
    pub fn extract(&self, pairs: &[TextPair], progress: &dyn Progress) -> Result<Matrix, Error> {
        self.table(pairs, progress)?.matrix(&self.layout, &self.states, &Vec::from_iter(0..pairs.len()))
    }

    fn table<'a>(&self, pairs: &'a [TextPair], progress: &dyn Progress) -> Result<FeatureTable<'a>, Error> {
        let table = FeatureTable::compute_loaded(&self.pipeline, pairs, &[&self.layout], None, progress)?;
        if !self.vectors_fit.load(Ordering::Relaxed) {
            table.coverage.check(&self.pipeline)?;
            self.vectors_fit.store(true, Ordering::Relaxed);
        }
        Ok(table)
    }

    /// Shows `look` each two of `texts` as the pair that the columns are measured on.
    pub fn map_pairs<T: Send>(&self, texts: &[&str], look: impl Fn(&Pair<'_>) -> T + Sync) -> Result<Vec<T>, Error> {
        let analyses = self.pipeline.analyse(texts, self.layout.needs)?;
        let context = self.pipeline.context(&self.layout.variant, self.layout.needs);
        Ok(analyses.par_chunks_exact(2).map(|sides| look(&Pair::new([&sides[0], &sides[1]], context))).collect())
    }

    /// A set that learns from labels, if there is one.
    pub fn set_that_needs_labels(&self) -> Option<&str> {
        self.layout.sets().find(|set| set.fitter().is_some_and(|fitter| fitter.uses_labels())).map(|set| &*set.name)
    }

    /// Fits the fitted sets, and gives the rows of `pairs`. No row's values depend on its own label.
    ///
    /// `labels` holds each pair's index into the names beside it.
    pub fn fit(
        &mut self,
        pairs: &[TextPair],
        labels: Option<(Vec<usize>, &[String])>,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Matrix, Error> {
        let (labels, classes) = match (labels, self.set_that_needs_labels()) {
            (Some(given), _) => given,
            (None, Some(set)) => return Err(Error::NeedsLabels(set.into())),
            (None, None) => (vec![0; pairs.len()], &[][..]),
        };
        // The vectors must fit these pairs, whatever came before.
        self.vectors_fit = Arc::default();
        let (table, rows) = (&self.table(pairs, progress)?, (0..pairs.len()).collect());
        let grouping = Grouping::default();
        let training = Training {
            table,
            rows,
            labels,
            grades: Vec::new(),
            grade_range: None,
            links: links(pairs),
            dev: None,
            classes,
            grouping,
        };
        let data;
        (data, self.states) = training.dataset(&self.layout, seed)?;
        Ok(data.features)
    }

    /// What the fitted sets have learned, by the name of the set.
    pub fn fitted_state(&self) -> BTreeMap<String, ByteBuf> {
        self.states.to_bytes()
    }

    /// Takes up what [`Extractor::fitted_state`] gave.
    pub fn restore(&mut self, state: &BTreeMap<String, ByteBuf>, environment: &Environment) -> Result<(), Error> {
        self.states = States::from_bytes(state, &environment.registry)?;
        self.vectors_fit = Arc::new(true.into());
        Ok(())
    }
}
