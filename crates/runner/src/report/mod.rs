//! Turns scored systems into tables: CSV files for programs, Markdown and LaTeX for people.

mod csv_files;
mod latex;
mod pages;
mod table;

use rayon::prelude::*;
use samesay::Layout;
use samesay_learn::{Confusion, McNemar, PairedTest, interval};
use samesay_selection::Outcome;

use crate::Plan;
use crate::comparison::{Comparison, mcnemar_tests, t_tests};
use crate::output::File;
use crate::published::Published;
use crate::score::{METRICS, Scored};

pub(crate) use csv_files::selection_path;
pub use table::Table;

/// A system with its scores, in the order of [`METRICS`].
struct Row<'a> {
    system: &'a Scored,
    confusion: Confusion,
    scores: [f64; 4],
    intervals: [(f64, f64); 4],
    published: Option<&'a Published>,
}

impl<'a> Row<'a> {
    fn new(plan: &'a Plan, system: &'a Scored) -> Self {
        let (classes, predicted) = (plan.labels.names().len(), system.predicted());
        let confusion = Confusion::new(classes, plan.truth(), &predicted);
        Self {
            system,
            scores: METRICS.map(|metric| confusion.score(metric)),
            intervals: METRICS.map(|metric| interval(classes, plan.truth(), &predicted, metric, plan.config.seed)),
            confusion,
            published: plan.published.iter().find(|row| row.system == system.name),
        }
    }

    fn fold_mean(&self) -> Option<f64> {
        let scores = &self.system.fold_scores;
        (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
    }
}

/// Everything that a run found.
pub(crate) struct Findings<'a> {
    plan: &'a Plan,
    systems: &'a [Scored],
    /// The systems, then the constant answer.
    rows: Vec<Row<'a>>,
    t_tests: Vec<Comparison<'a, PairedTest>>,
    mcnemar_tests: Vec<Comparison<'a, McNemar>>,
    shared_rows: usize,
}

impl<'a> Findings<'a> {
    pub fn new(plan: &'a Plan, systems: &'a [Scored], constant: &'a Scored, shared_rows: usize) -> Self {
        let rows = systems.par_iter().chain([constant]).map(|system| Row::new(plan, system)).collect();
        let (t_tests, mcnemar_tests) = (t_tests(plan, systems), mcnemar_tests(plan, systems));
        Self { plan, systems, rows, t_tests, mcnemar_tests, shared_rows }
    }

    pub fn files(&self) -> Vec<File> {
        let pages = self.pages();
        let name = &self.plan.config.name;
        let mut files = self.csv_files();
        files.push(("results.md", Some(table::markdown(name, &pages))));
        files.push(("results.tex", Some(latex::tables(&pages))));
        files
    }

    fn searches(&self) -> impl Iterator<Item = (&'a str, &'a Layout, &'a Outcome)> {
        let systems = self.systems.iter().zip(&self.plan.layouts);
        systems.filter_map(|(system, layout)| Some((&*system.name, layout, system.selection.as_ref()?)))
    }
}
