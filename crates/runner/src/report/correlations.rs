//! With graded labels: how each system's answer, and each single feature, follows the grade.

use std::collections::HashSet;

use samesay_engine::{FeatureTable, Training};
use samesay_learn::{pearson, spearman};
use samesay_report::{Cell, Table};

use crate::score::Scored;
use crate::trial::Trial;
use crate::{Error, Plan};

/// The best single features that a page shows.
const SHOWN_FEATURES: usize = 10;

/// The systems, then the features by falling absolute Pearson correlation. Empty without grades.
pub(super) fn table(plan: &Plan, trial: &Trial<'_>, scores: &[Scored]) -> Result<Table, Error> {
    let data = plan.data();
    let Some(grades) = data.scored().cut_grades() else {
        return Ok(Table::default());
    };
    let correlate = |kind, name: &str, values: Vec<f64>| {
        (kind, name.to_owned(), pearson(&values, &grades), spearman(&values, &grades))
    };
    let answers = |scored: &Scored| scored.answers.iter().map(|one| one.grade.unwrap_or(one.probability())).collect();
    let systems = plan.entries.iter().zip(scores).filter(|(_, scored)| !scored.labels_only);
    let mut rows: Vec<_> =
        systems.map(|(entry, scored)| correlate("system", &entry.system.name, answers(scored))).collect();
    let system_count = rows.len();

    let layouts: Vec<_> = plan.entries.iter().map(|entry| &entry.layout).collect();
    let pairs = data.all_pairs();
    let table = FeatureTable::compute(&plan.pipeline, &pairs, &layouts, &plan.environment)?;
    let training = Training::new(data, &table, trial.grouping);
    let mut seen = HashSet::new();
    for layout in layouts.into_iter().filter(|layout| layout.columns().next().is_some()) {
        let matrix = training.features(layout, &Vec::from_iter(data.test_rows()), trial.seed)?;
        for (position, column) in layout.columns().enumerate().filter(|(_, column)| seen.insert(&column.name)) {
            rows.push(correlate("feature", &column.name, matrix.iter_rows().map(|row| row[position].into()).collect()));
        }
    }
    let strength = |pearson: Option<f64>| pearson.map_or(0.0, f64::abs);
    rows[system_count..].sort_by(|a, b| strength(b.2).total_cmp(&strength(a.2)));
    let number = |value: Option<f64>| value.map_or(Cell::EMPTY, |value| Cell::decimal(value, 4));
    let cells =
        |(kind, name, pearson, spearman)| [Cell::text(kind), Cell::text(name), number(pearson), number(spearman)];
    Ok(Table::new(["kind", "name", "pearson", "spearman"], rows.into_iter().map(cells)))
}

pub(super) fn page(table: &Table) -> Table {
    let systems = table.rows.iter().filter(|row| row[0].as_str() == "system").count();
    let caption = "Correlation with the graded labels, of each system's answer and of the best single features.";
    Table::new(["Kind", "Name", "Pearson", "Spearman"], table.rows.iter().take(systems + SHOWN_FEATURES).cloned())
        .titled("Correlations", caption)
}
