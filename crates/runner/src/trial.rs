//! One seed's pairs, folds and settings.

use samesay_corpus::Corpus;
use samesay_engine::{Prediction, links};
use samesay_learn::{Folds, Grouping, Links, Metric, Truth};
use serde::Serialize;

use crate::data::fold_cells;
use crate::plan::MOST_FOLDS;
use crate::{Error, Plan};

/// The folds that stand in for a test set when the config has neither.
const FALLBACK_FOLDS: usize = 10;

/// All that scoring knows of an experiment under one seed, which every system shares.
///
/// Scoring cannot see the config, and the cache's keys hold this serialised. So an option that changes
/// scores has to be here, and one that changes only the report stays out.
#[derive(Serialize)]
pub(crate) struct Trial<'a> {
    pub data: &'a Corpus,
    pub seed: u64,
    pub grouping: Grouping,
    pub metric: Metric,
    /// The folds of each repeat.
    pub repeats: Vec<Folds>,
    /// Whether each fold gets a score of its own, for the t-tests.
    pub scores_folds: bool,
    /// Whether feature selection is repeated inside each fold.
    pub nested: bool,
    /// The shares of the training pairs that a learning curve trains on.
    pub curve_shares: &'a [f64],
}

impl<'a> Trial<'a> {
    /// The trial of the plan's `index`th seed. Only the first gives fold tests and curves.
    pub fn new(plan: &'a Plan, index: usize) -> Result<Self, Error> {
        let (seed, data) = (plan.trials[index].0, &*plan.trials[index].1);
        let (compare, grouping) = (&plan.config.compare, plan.config.data.grouping);
        let tests_folds = index == 0 && compare.folds > 0 && !data.train.is_empty();
        let repeats = if tests_folds { compare.repeats } else { usize::from(!data.has_test_set()) };
        let count = if compare.folds == 0 { FALLBACK_FOLDS } else { compare.folds };
        let (classes, names, links) = (&data.train.classes, data.labels.names(), links(&data.train.pairs));
        let draw = |repeat: u64| match plan.config.data.fold {
            Some(_) => given_folds(data, &links),
            // The repeat goes in the high bits, so that no repeat of one seed is another seed's.
            None => Ok(samesay_engine::folds(classes, names, &links, grouping, count, seed ^ repeat << 48)
                .map_err(|error| error.of_folds(data.is_graded()))?),
        };
        Ok(Self {
            data,
            seed,
            grouping,
            metric: compare.metric,
            repeats: (0..repeats as u64).map(draw).collect::<Result<_, _>>()?,
            scores_folds: compare.folds > 0,
            nested: compare.nested,
            curve_shares: if index == 0 { &plan.config.report.learning_curve } else { &[] },
        })
    }

    /// A trial that only trains on `data` and scores on its test set.
    pub fn without_folds(plan: &Plan, data: &'a Corpus, seed: u64, grouping: Grouping) -> Self {
        let metric = plan.config.compare.metric;
        Self {
            data,
            seed,
            grouping,
            metric,
            repeats: Vec::new(),
            scores_folds: false,
            nested: false,
            curve_shares: &[],
        }
    }

    /// The comparison's metric for the `answers` to these rows of [`Corpus::all_pairs`].
    pub fn score(&self, rows: &[usize], answers: &[Prediction]) -> f64 {
        let labels: Vec<_> = rows.iter().map(|&row| self.data.class_at(row)).collect();
        let grades: Vec<_> = rows.iter().filter_map(|&row| self.data.target_at(row)).collect();
        let truth = Truth { classes: self.data.labels.names().len(), labels: &labels, grades: &grades };
        self.metric.score(truth, &samesay_engine::answers(answers))
    }
}

/// The folds of the user's own column.
fn given_folds(data: &Corpus, links: &Links) -> Result<Folds, Error> {
    let cells = fold_cells(data).zip(&data.train.source_ids);
    let names = cells.map(|(cell, id)| cell.filter(|name| !name.is_empty()).ok_or(id));
    let names: Vec<_> =
        names.collect::<Result<_, _>>().map_err(|row| Error::FoldColumn(format!("is empty for pair {row}")))?;
    let mut distinct: Vec<_> = names.iter().map(|&name| (name.parse::<i64>().ok(), name)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.len() < 2 {
        return Err(Error::FoldColumn("has only one value".into()));
    }
    if distinct.len() > MOST_FOLDS {
        return Err(Error::FoldColumn(format!("has over {MOST_FOLDS} values")));
    }
    let fold_of = |name: &&str| distinct.partition_point(|known| *known < (name.parse().ok(), *name));
    Ok(Folds::given(&names.iter().map(fold_of).collect::<Vec<_>>(), links))
}
