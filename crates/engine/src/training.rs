//! The labelled rows that fitting is allowed to see, and their folds.

use rayon::prelude::*;
use samesay_corpus::{Corpus, LabelledPairs};
use samesay_features::{Examples, FeatureSet, Fitter};
use samesay_learn::{self as learn, Dataset, Fold, Folds, Grouping, Links, Matrix, Metric, Split};

use crate::states::States;
use crate::{Error, FeatureTable, Layout, folds, links, pooled};

/// The folds that tuning, calibration and `train`'s own score use, when the classes are large enough.
pub(crate) const INNER_FOLDS: usize = 5;

/// Some rows of a table with their labels.
#[derive(Clone)]
pub struct Training<'a> {
    /// The features.
    pub table: &'a FeatureTable<'a>,
    /// The rows of the table to learn from.
    pub rows: Vec<usize>,
    /// The class of each of those rows.
    pub labels: Vec<usize>,
    /// In regression, the grade of each of those rows, and otherwise empty.
    pub grades: Vec<f64>,
    /// In regression, the lowest and the highest grade of all the training pairs.
    pub grade_range: Option<[f64; 2]>,
    /// Which of those rows are related.
    pub links: Links,
    /// The dev set, if there is one, after its first row in the table. It guides selection and tuning in place of folds.
    pub(crate) dev: Option<(usize, &'a LabelledPairs)>,
    /// The name of each class.
    pub classes: &'a [String],
    /// Whether folds keep related rows together.
    pub grouping: Grouping,
}

impl<'a> Training<'a> {
    /// The training pairs of `corpus`. The rows of `table` must begin with [`Corpus::pairs_without_test`].
    pub fn new(corpus: &'a Corpus, table: &'a FeatureTable<'a>, grouping: Grouping) -> Self {
        Self {
            table,
            rows: (0..corpus.train.len()).collect(),
            labels: corpus.train.classes.clone(),
            grades: corpus.train.targets.clone(),
            grade_range: corpus.train.grade_range(),
            links: links(&corpus.train.pairs),
            dev: (!corpus.dev.is_empty()).then_some((corpus.dev_rows().start, &corpus.dev)),
            classes: corpus.labels.names(),
            grouping,
        }
    }

    /// The rows at these positions.
    pub fn part(&self, positions: &[usize]) -> Self {
        let pick = |values: &[usize]| positions.iter().map(|&position| values[position]).collect();
        let grades = positions.iter().filter_map(|&position| self.grades.get(position).copied()).collect();
        Self {
            rows: pick(&self.rows),
            labels: pick(&self.labels),
            grades,
            links: self.links.select_rows(positions),
            ..*self
        }
    }

    /// Stratified folds, as positions for [`Training::part`].
    pub fn folds(&self, count: usize, seed: u64) -> Result<Folds, Error> {
        folds(&self.labels, self.classes, &self.links, self.grouping, count, seed)
            .map_err(|error| error.of_folds(self.grade_range.is_some()))
    }

    /// A seeded `share` of each class. A larger share holds every smaller one.
    pub fn sample(&self, share: f64, seed: u64) -> Self {
        let order = learn::shuffled(self.rows.len(), seed);
        let of_class = |class: usize| {
            let members: Vec<_> = order.iter().copied().filter(|&at| self.labels[at] == class).collect();
            let count = (share * members.len() as f64).ceil() as usize;
            members.into_iter().take(count)
        };
        let mut positions: Vec<_> = (0..self.classes.len()).flat_map(of_class).collect();
        positions.sort_unstable();
        self.part(&positions)
    }

    /// What to train on and what to judge by when making a choice: the dev set, or else each of `count` folds.
    pub(crate) fn validation(&self, count: usize, seed: u64) -> Result<Vec<[Self; 2]>, Error> {
        if let Some((start, dev)) = self.dev {
            let dev = Self {
                rows: (start..start + dev.len()).collect(),
                labels: dev.classes.clone(),
                grades: dev.targets.clone(),
                ..self.part(&[])
            };
            return Ok(vec![[self.clone(), dev]]);
        }
        let folds = self.folds(count, seed)?.folds;
        Ok(folds.iter().map(|fold| [self.part(&fold.train), self.part(&fold.test)]).collect())
    }

    /// Five folds, or as many as the smallest class and the user's groups allow.
    pub(crate) fn inner_folds(&self, seed: u64) -> Result<Folds, Error> {
        self.most_folds(INNER_FOLDS, seed)
    }

    pub(crate) fn most_folds(&self, most: usize, seed: u64) -> Result<Folds, Error> {
        let mut attempts = (2..=most).rev().map(|count| self.folds(count, seed));
        attempts.find_map(Result::ok).map_or_else(|| self.folds(2, seed), Ok)
    }

    /// The smallest class and its size.
    pub(crate) fn smallest_class(&self) -> (usize, usize) {
        let sizes =
            (0..self.classes.len()).map(|class| (class, self.labels.iter().filter(|&&label| label == class).count()));
        sizes.min_by_key(|&(_, size)| size).unwrap_or_default()
    }

    /// The columns of `layout` at the `other` rows of the table, or at these rows if there are none. Its fitted sets
    /// learn from these rows.
    pub fn features(&self, layout: &Layout, other: &[usize], seed: u64) -> Result<Matrix, Error> {
        let (own, states) = self.dataset(layout, seed)?;
        if other.is_empty() { Ok(own.features) } else { self.table.matrix(layout, &states, other) }
    }

    /// Fits the fitted sets of `layout` to these rows, and gives the rows' features with the states.
    ///
    /// Where a set uses labels, each row gets its values from a state that never saw its label.
    pub(crate) fn dataset(&self, layout: &Layout, seed: u64) -> Result<(Dataset, States), Error> {
        let states = self.states(layout, seed, |_| true);
        let features = if layout.sets().filter_map(FeatureSet::fitter).any(Fitter::uses_labels) {
            let folds = self.inner_folds(seed)?.folds;
            let held_out = |fold: &Fold| {
                let mut own = states.clone();
                own.0.extend(self.part(&fold.train).states(layout, seed, Fitter::uses_labels).0);
                Ok(self
                    .table
                    .matrix(layout, &own, &self.part(&fold.test).rows)?
                    .iter_rows()
                    .map(<[f32]>::to_vec)
                    .collect())
            };
            let rows = pooled::<Vec<f32>>(&folds, folds.par_iter().map(held_out).collect::<Result<_, Error>>()?);
            Matrix::new(layout.columns().count(), rows.concat())
        } else {
            self.table.matrix(layout, &states, &self.rows)?
        };
        Ok((self.labelled(features), states))
    }

    fn states<'l>(&self, layout: &'l Layout, seed: u64, wanted: impl Fn(&(dyn Fitter + 'l)) -> bool) -> States {
        let state = |set: &'l FeatureSet| {
            let fitter = set.fitter().filter(|&fitter| wanted(fitter))?;
            let evidence = &self.table.evidence(layout, set, &self.rows);
            let labels = if fitter.uses_labels() { &self.labels[..] } else { &[] };
            Some((set.name.clone(), fitter.fit(Examples { evidence, labels, classes: self.classes.len(), seed })))
        };
        States(layout.sets().filter_map(state).collect())
    }

    pub(crate) fn labelled(&self, features: Matrix) -> Dataset {
        Dataset { features, labels: self.labels.clone(), classes: self.classes.len(), grades: self.grades.clone() }
    }

    /// `metric`, or in regression Spearman's correlation in place of a metric of classes.
    pub(crate) fn suited(&self, metric: Metric) -> Metric {
        if self.grade_range.is_some() && !metric.is_correlation() { Metric::Spearman } else { metric }
    }

    /// These rows to train on, and `test` to judge by.
    pub(crate) fn split(&self, test: &Self, layout: &Layout, seed: u64) -> Result<Split, Error> {
        let (train, states) = self.dataset(layout, seed)?;
        Ok(Split { train, test: test.labelled(self.table.matrix(layout, &states, &test.rows)?) })
    }
}
