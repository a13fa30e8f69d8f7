//! The tables of what feature selection and grids chose.

use std::cmp::Reverse;

use samesay_report::{Cell, Table};
use samesay_selection::{Outcome, Search, Step};

use super::Findings;
use crate::plan::Entry;

/// The most often chosen features that a page shows of one system.
const SHOWN: usize = 15;

impl<'a> Findings<'a> {
    pub(super) fn searches(&self) -> impl Iterator<Item = (&'a Entry, &'a Outcome)> {
        self.systems().filter_map(|(entry, scored)| Some((entry, scored.selection.as_ref()?)))
    }

    pub(super) fn selected_csv(&self) -> Table {
        let rows = self.searches().flat_map(|(entry, outcome)| {
            let ranked = entry.layout.names(&outcome.columns).into_iter().zip(1..);
            ranked.map(|(feature, rank)| [Cell::text(&entry.system.name), Cell::count(rank), Cell::text(feature)])
        });
        Table::new(["system", "rank", "feature"], rows)
    }

    pub(super) fn selected(&self) -> Table {
        let rows = self.searches().map(|(entry, outcome)| {
            let features = Cell::text(entry.layout.names(&outcome.columns).join(", "));
            [
                Cell::text(&entry.system.name),
                Cell::text(search_method(entry)),
                Cell::count(outcome.subsets_scored),
                Cell::percent(outcome.score),
                features,
            ]
        });
        let caption = "The search's own score is that of the subset chosen, on the pairs that guided the search. It is \
                       optimistic, and is no test score. A larger subset may score a little higher: it is chosen only \
                       if it gains more than min_gain.";
        Table::new(["System", "Search", "Subsets scored", "Search's own score", "Features, in the order chosen"], rows)
            .titled("Selected features", caption)
    }

    pub(super) fn frequency_csv(&self) -> Table {
        Table::new(["system", "feature", "chosen", "folds"], self.frequencies(usize::MAX))
    }

    pub(super) fn frequency(&self) -> Table {
        let caption = "How often each feature was chosen when selection was repeated inside each fold.";
        Table::new(["System", "Feature", "Chosen", "Of folds"], self.frequencies(SHOWN))
            .titled("Selection in nested folds", caption)
    }

    fn frequencies(&self, most: usize) -> Vec<[Cell; 4]> {
        let mut rows = Vec::new();
        for (entry, scored) in self.systems() {
            let chosen = |position| scored.fold_subsets.iter().filter(|subset| subset.contains(&position)).count();
            let mut counts: Vec<_> =
                entry.layout.columns().zip((0..).map(chosen)).filter(|&(_, count)| count > 0).collect();
            counts.sort_by_key(|&(_, count)| Reverse(count));
            rows.extend(counts.into_iter().take(most).map(|(column, count)| {
                [
                    Cell::text(&entry.system.name),
                    Cell::text(&column.name),
                    Cell::count(count),
                    Cell::count(scored.fold_subsets.len()),
                ]
            }));
        }
        rows
    }

    pub(super) fn tuned(&self) -> Table {
        let rows = self.systems().filter_map(|(entry, scored)| {
            let winner = toml::Value::try_from(scored.tuned.as_ref()?).ok()?;
            Some([Cell::text(&entry.system.name), Cell::count(entry.system.learners.len()), Cell::text(winner)])
        });
        let how = if self.plan.data().dev.is_empty() {
            "by cross-validation on the training pairs"
        } else {
            "on the dev set"
        };
        let caption = format!("The winner of each grid, chosen {how}. Each fold chooses its own.");
        Table::new(["System", "Candidates", "Learner"], rows).titled("Tuned learners", caption)
    }
}

/// How a system selects its features, such as `beam search of width 10, by f1`. Empty if it does not.
pub(super) fn search_method(entry: &Entry) -> String {
    let Some(selection) = &entry.system.select else { return String::new() };
    match selection.search {
        Search::Beam => format!("beam search of width {}, by {}", selection.width, selection.metric),
        Search::HillClimbing => format!("hill-climbing, by {}", selection.metric),
    }
}

/// The best subset of each size that each search met.
pub(crate) fn selection_path<'a>(searches: impl IntoIterator<Item = (&'a Entry, &'a Outcome)>) -> Table {
    let rows = searches.into_iter().flat_map(|(entry, outcome)| {
        outcome.path.iter().map(|Step { columns, score }| {
            let features = Cell::text(entry.layout.names(columns).join(" "));
            [Cell::text(&entry.system.name), Cell::count(columns.len()), Cell::percent(*score), features]
        })
    });
    Table::new(["system", "size", "search_score", "features"], rows)
}
