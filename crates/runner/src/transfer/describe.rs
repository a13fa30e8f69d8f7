//! What `samesay check` shows of a transfer's data.

use samesay_report::{Cell, Table};

use super::overlap::{self, Overlap};
use super::parts::only;
use crate::Plan;
use crate::config::Transfer;
use crate::data::Audit;

/// The parts of each corpus that are used, and the overlap between them.
pub(crate) fn describe(plan: &Plan, transfer: &Transfer) -> Vec<Table> {
    let labels = if plan.data().is_graded() { &[] } else { plan.data().labels.names() };
    let mut rows = Vec::new();
    for name in plan.config.corpora.keys() {
        for audit in Audit::of(&only(plan.data(), name)) {
            let sizes = (0..labels.len()).map(|class| audit.part.count_of(class));
            let counts = [audit.part.len()].into_iter().chain(sizes).chain([audit.duplicates, audit.conflicts]);
            rows.push(
                [name, audit.name].map(Cell::text).into_iter().chain(counts.map(Cell::count)).collect::<Vec<_>>(),
            );
        }
    }
    let mut header = ["Corpus", "Part", "Pairs"].map(String::from).to_vec();
    header.extend(labels.iter().map(|label| format!("Class {label}")));
    header.extend(["Duplicates", "Conflicting labels"].map(String::from));
    let mut caption = format!("In {}.", plan.pipeline.language.name);
    if !labels.is_empty() {
        caption += &format!(" Classes are spelled as in {}.", transfer.trained_on()[0]);
    }
    vec![Table::new(header, rows).titled("Data", caption), overlap::table(&Overlap::all(plan, transfer))]
}
