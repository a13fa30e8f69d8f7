//! Why a system is missing from a significance test.

use std::collections::{BTreeMap, BTreeSet};

use super::Findings;
use crate::comparison::{Comparison, compared_pairs};

/// The most systems that are named for one reason.
const NAMED: usize = 12;

impl Findings<'_> {
    /// A sentence for each reason that keeps systems out of `comparisons`. `own_reason` gives the reason of a system
    /// that cannot take the test at all.
    pub(super) fn absences<Test>(
        &self,
        comparisons: &[Comparison<Test>],
        own_reason: impl Fn(usize) -> Option<&'static str>,
    ) -> Vec<String> {
        let wanted: BTreeSet<_> = compared_pairs(self.plan).into_iter().flat_map(|(a, b)| [a, b]).collect();
        let present: BTreeSet<_> = comparisons.iter().flat_map(|row| [row.a, row.b]).collect();
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        for &system in wanted.difference(&present) {
            let reason = own_reason(system).unwrap_or("No system to compare with can take this test.");
            by_reason.entry(reason).or_default().push(self.name(system));
        }
        by_reason.into_iter().map(|(reason, names)| format!("Left out: {}. {reason}", listed(&names))).collect()
    }

    /// Why a system has no score in the folds, if it has none.
    pub(super) fn why_not_in_folds(&self, row: usize) -> Option<&'static str> {
        if !self.scored(row).fold_scores.is_empty() {
            return None;
        }
        let system = &self.plan.entries.get(row)?.system;
        Some(if system.finetune.is_some() {
            "Fine-tuning is too slow to repeat in each fold."
        } else if system.select.is_some() {
            "Features that were selected on these pairs cannot be tested on them; compare.nested = true selects \
             afresh in each fold."
        } else {
            "A system that is scored as it is has no held-out answers for the training pairs."
        })
    }
}

fn listed(names: &[&str]) -> String {
    match names.len() {
        ..=NAMED => names.join(", "),
        all => format!("{} and {} more", names[..NAMED].join(", "), all - NAMED),
    }
}
