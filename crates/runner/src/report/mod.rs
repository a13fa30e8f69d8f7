//! Turns scored systems into tables: CSV files for programs, and Markdown, LaTeX and HTML for people.

mod absences;
mod correlations;
mod error_analysis;
mod html;
mod outside;
mod predictions;
mod results;
mod searches;
mod significance;

use rayon::prelude::*;
use samesay_learn::{Confusion, Metric};
use samesay_report::{Table, latex, markdown};

use crate::comparison::Tests;
use crate::constant::Constant;
use crate::measures::{self, Measure, measure, metrics};
use crate::ownership::File;
use crate::phenomena::Phenomenon;
use crate::plan::Entry;
use crate::published::Published;
use crate::score::Scored;
use crate::trial::Trial;
use crate::{Error, Plan};

pub(crate) use predictions::{prediction_columns, prediction_rows};
pub(crate) use searches::selection_path;

/// A system with its scores, one for each of the task's metrics.
struct Row<'a> {
    name: &'a str,
    features: usize,
    confusion: Confusion,
    measures: Vec<Option<Measure>>,
    published: Option<&'a Published>,
}

impl<'a> Row<'a> {
    fn new(plan: &'a Plan, name: &'a str, system: &Scored) -> Self {
        let (classes, truth, predicted) = (plan.data().labels.names().len(), plan.data().truth(), system.predicted());
        let (data, answers) = (plan.data(), system.for_metrics());
        let of_metric = |&metric: &Metric| measure(metric, measures::truth(data, data.scored()), &answers, plan.seed());
        Self {
            name,
            features: system.features,
            measures: metrics(data).iter().map(of_metric).collect(),
            confusion: Confusion::new(classes, truth, &predicted),
            published: plan.published.iter().find(|row| row.system == name),
        }
    }
}

/// Everything that a run found.
pub(crate) struct Findings<'a> {
    plan: &'a Plan,
    trials: &'a [Trial<'a>],
    /// For each seed, each system.
    scores: &'a [Vec<Scored>],
    constants: Vec<(Constant, Scored)>,
    /// The systems under the first seed, then the constant answers.
    rows: Vec<Row<'a>>,
    tests: Tests,
    phenomena: Vec<Phenomenon>,
    correlations: Table,
}

impl<'a> Findings<'a> {
    pub fn new(plan: &'a Plan, trials: &'a [Trial<'a>], scores: &'a [Vec<Scored>]) -> Result<Self, Error> {
        let constants: Vec<_> = Constant::shown(plan).into_iter().map(|kind| (kind, kind.score(&trials[0]))).collect();
        let systems = plan.entries.iter().map(|entry| &*entry.system.name).zip(&scores[0]);
        let (names, all): (Vec<_>, Vec<_>) =
            systems.chain(constants.iter().map(|(kind, scored)| (kind.name(), scored))).unzip();
        let rows = names.into_par_iter().zip(&all).map(|(name, system)| Row::new(plan, name, system)).collect();
        // Grades are not right or wrong, so regression has no errors to analyse.
        let phenomena = if plan.data().is_graded() { Vec::new() } else { Phenomenon::all(plan)? };
        let tests = Tests::new(plan, &all);
        Ok(Self {
            plan,
            trials,
            scores,
            constants,
            rows,
            tests,
            phenomena,
            correlations: correlations::table(plan, &trials[0], &scores[0])?,
        })
    }

    pub fn files(&self) -> Result<Vec<File>, Error> {
        let always = |table: Table| Some(table.to_csv());
        let unless_empty = |table: Table| (!table.is_empty()).then(|| table.to_csv());
        let has_classes = !self.plan.data().is_graded();
        let of_classes = |table: Table| has_classes.then(|| table.to_csv());
        let pages = self.pages();
        let mut files = vec![
            ("results.csv", always(self.results_csv())),
            ("results.md", Some(markdown(&self.plan.config.name, &pages))),
            ("results.tex", Some(latex(&pages))),
            ("confusion.csv", of_classes(self.confusion_csv())),
            ("predictions.csv", always(self.predictions_csv())),
            ("seeds.csv", unless_empty(self.seeds_csv())),
            ("curve.csv", unless_empty(self.curve_csv())),
            ("folds.csv", always(self.folds_csv())),
            ("ttests.csv", always(self.t_tests_csv())),
            ("mcnemar.csv", unless_empty(self.mcnemar_csv())),
            ("bootstrap.csv", unless_empty(self.bootstrap_csv())),
            ("selected.csv", unless_empty(self.selected_csv())),
            ("selection.csv", unless_empty(selection_path(self.searches()))),
            ("selection-frequency.csv", unless_empty(self.frequency_csv())),
            ("correlations.csv", unless_empty(self.correlations.clone())),
            ("phenomena.csv", of_classes(self.phenomena_csv())),
            ("disagreements.csv", unless_empty(self.disagreements_csv()).filter(|_| has_classes)),
        ];
        let report = self.report(pages)?;
        files.extend(report.plots());
        files.push(("report.html", Some(report.to_html())));
        Ok(files)
    }

    fn pages(&self) -> Vec<Table> {
        let mut tables = vec![self.results(), self.intervals(), self.seeds(), self.curve(), self.confusion()];
        tables.extend([self.tuned(), self.selected(), self.frequency(), correlations::page(&self.correlations)]);
        tables.extend([self.t_tests(), self.mcnemar(), self.bootstrap()]);
        if !self.plan.data().is_graded() {
            tables.extend([self.error_rates(), self.error_shares()]);
        }
        tables.retain(|table| !table.is_empty());
        tables
    }

    /// Each system under the first seed.
    fn systems(&self) -> impl Iterator<Item = (&'a Entry, &'a Scored)> + Clone + use<'a> {
        self.plan.entries.iter().zip(&self.scores[0])
    }

    /// What the positive class of two is called. Where the order of the texts matters, it is no paraphrase.
    fn positive_role(&self) -> &'static str {
        if self.plan.entries.iter().any(|entry| entry.system.ordered == Some(true)) { "positive" } else { "paraphrase" }
    }

    /// The scores behind one of the rows.
    fn scored(&self, row: usize) -> &Scored {
        self.scores[0].get(row).unwrap_or_else(|| &self.constants[row - self.plan.entries.len()].1)
    }

    fn name(&self, row: usize) -> &'a str {
        self.rows[row].name
    }
}
