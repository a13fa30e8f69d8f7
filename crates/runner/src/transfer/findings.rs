//! The figures of a transfer: each system's, after each training set, on each test set.

use rayon::prelude::*;
use samesay_learn::Metric;

use super::overlap::Overlap;
use super::parts::rows_of;
use super::schedule::Contender;
use crate::Plan;
use crate::config::{TrainingSet, Transfer};
use crate::constant::Constant;
use crate::measures::{Measure, mean_and_deviation, measure, truth};
use crate::score::Scored;

/// The metrics of classification, in the order of `transfer.csv`.
const OF_CLASSES: [Metric; 6] =
    [Metric::Accuracy, Metric::F1, Metric::RocAuc, Metric::MacroF1, Metric::Precision, Metric::Recall];

/// Everything that a transfer found.
pub(crate) struct Findings<'a> {
    pub(super) plan: &'a Plan,
    pub(super) transfer: &'a Transfer,
    pub(super) contenders: &'a [Contender<'a>],
    /// In the order of `transfer.csv`.
    pub(super) metrics: &'static [Metric],
    /// One for each contender.
    pub(super) rows: Vec<Row<'a>>,
    /// The answer that ignores the text.
    pub(super) constant: Row<'a>,
    pub(super) overlaps: Vec<Overlap<'a>>,
}

/// One row of the matrices.
pub(super) struct Row<'a> {
    pub system: &'a str,
    /// What it was trained on, unless it is scored as it is.
    pub set: Option<&'a TrainingSet>,
    /// For each test set, a figure for each metric.
    pub cells: Vec<Vec<Figure>>,
}

/// One metric of one row on one test set.
#[derive(Default)]
pub(super) struct Figure {
    /// Under each seed. It is empty if the metric reads probabilities, and the system gave none.
    by_seed: Vec<Measure>,
}

impl Figure {
    /// Under the first seed.
    pub fn first(&self) -> Option<Measure> {
        self.by_seed.first().copied()
    }

    /// The mean and the standard deviation over the seeds.
    pub fn spread(&self) -> Option<[f64; 2]> {
        let values: Vec<_> = self.by_seed.iter().map(|measure| measure.value).collect();
        (values.len() > 1).then(|| mean_and_deviation(&values))
    }
}

impl<'a> Findings<'a> {
    pub fn new(plan: &'a Plan, transfer: &'a Transfer, contenders: &'a [Contender<'a>]) -> Self {
        let metrics: &[_] = if plan.data().is_graded() { &Metric::OF_GRADES } else { &OF_CLASSES };
        let row = |system, set, by_seed: &[Scored]| {
            let cells = transfer.test.iter().map(|test| figures(plan, metrics, by_seed, test)).collect();
            Row { system, set, cells }
        };
        let rows = contenders.par_iter().map(|own| row(&own.entry.system.name, own.set, &own.by_seed)).collect();
        let usual = Constant::usual(plan.data());
        let answers: Vec<_> = plan.trials.iter().map(|(_, data)| usual.answers(data)).collect();
        let constant = row(usual.name(), None, &answers);
        Self { plan, transfer, contenders, metrics, rows, constant, overlaps: Overlap::all(plan, transfer) }
    }
}

/// A figure for each of `metrics` on the test set called `test`.
fn figures(plan: &Plan, metrics: &[Metric], by_seed: &[Scored], test: &str) -> Vec<Figure> {
    let mut figures: Vec<_> = metrics.iter().map(|_| Figure::default()).collect();
    for ((seed, data), all) in plan.trials.iter().zip(by_seed) {
        let rows = rows_of(&data.test, test);
        let answers = rows.iter().map(|&row| all.answers[row].clone()).collect();
        let answers = Scored { answers, labels_only: all.labels_only, ..Scored::default() }.for_metrics();
        let pairs = data.test.select(&rows);
        for (figure, &metric) in figures.iter_mut().zip(metrics) {
            figure.by_seed.extend(measure(metric, truth(data, &pairs), &answers, *seed));
        }
    }
    figures
}
