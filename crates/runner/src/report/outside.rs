//! What the main table says of the systems that were not fitted.

use samesay_report::Cell;

use super::{Findings, Row};
use crate::outside::Outside;

impl Findings<'_> {
    /// The number of a system's features, which a file of predictions does not tell.
    pub(super) fn feature_count(&self, row: &Row<'_>) -> Cell {
        let entry = self.plan.entries.iter().find(|entry| entry.system.name == row.name);
        match entry.and_then(|entry| entry.outside.as_deref()) {
            Some(Outside::Predictions(_)) => Cell::EMPTY,
            _ => Cell::count(row.features),
        }
    }

    /// Sentences that name them, and count the scored pairs that each model was trained on.
    pub(super) fn outside_remarks(&self) -> Vec<String> {
        let (mut names, mut remarks) = (Vec::new(), Vec::new());
        for (entry, scored) in self.systems() {
            let (Some(outside), name) = (&entry.outside, &*entry.system.name) else { continue };
            names.push(name);
            match scored.pairs_trained_on {
                Some(count @ 1..) => {
                    remarks
                        .push(format!("{name} was trained on {count} of these pairs, so its scores are optimistic."));
                }
                None if outside.model().is_some() => {
                    remarks.push(format!("{name} has no record of its training pairs, which may be among these."));
                }
                _ => {}
            }
        }
        if !names.is_empty() {
            remarks.insert(0, format!("Scored without fitting: {}.", names.join(", ")));
        }
        remarks
    }
}
