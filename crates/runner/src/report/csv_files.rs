//! The CSV files of a run.

use samesay::{Layout, probability_columns};
use samesay_selection::{Outcome, Step};

use super::table::Cell;
use super::{Findings, Row, Table};
use crate::output::File;
use crate::score::METRICS;

impl Findings<'_> {
    pub(super) fn csv_files(&self) -> Vec<File> {
        let unless_empty = |table: Table| (!table.rows.is_empty()).then(|| table.to_csv());
        vec![
            ("results.csv", Some(self.results_csv().to_csv())),
            ("folds.csv", Some(self.folds_csv().to_csv())),
            ("ttests.csv", Some(self.t_tests_csv().to_csv())),
            ("mcnemar.csv", unless_empty(self.mcnemar_csv())),
            ("confusion.csv", Some(self.confusion_csv().to_csv())),
            ("selected.csv", unless_empty(self.selected_csv())),
            ("selection.csv", unless_empty(selection_path(self.searches()))),
            ("predictions.csv", Some(self.predictions_csv().to_csv())),
        ]
    }

    fn results_csv(&self) -> Table {
        let mut header = vec!["system".to_owned(), "features".to_owned()];
        header.extend(METRICS.map(|metric| metric.to_string()));
        header.extend(METRICS.iter().flat_map(|metric| [format!("{metric}_low"), format!("{metric}_high")]));
        header.extend(["scored_on".to_owned(), "folds_mean".to_owned()]);
        header.extend(METRICS.map(|metric| format!("published_{metric}")));
        let cells = |row: &Row<'_>| {
            let mut cells = vec![Cell::text(&row.system.name), Cell::count(row.system.features)];
            cells.extend(row.scores.map(Cell::percent));
            cells.extend(row.intervals.iter().flat_map(|&(low, high)| [low, high].map(Cell::percent)));
            cells.push(Cell::text(if self.plan.has_test_set() { "test" } else { "out-of-fold" }));
            cells.push(row.fold_mean().map_or(Cell::EMPTY, Cell::percent));
            let published = row.published.map(|published| published.scores()).unwrap_or_default();
            cells.extend(published.map(|score| score.map_or(Cell::EMPTY, |score| Cell::decimal(score, 2))));
            cells
        };
        Table::new(header, self.rows.iter().map(cells))
    }

    fn folds_csv(&self) -> Table {
        let metric = self.plan.config.compare.metric;
        let rows = self.systems.iter().flat_map(|system| {
            system.fold_scores.iter().zip(1..).map(move |(score, fold)| {
                let score = Cell::decimal(100.0 * score, 6);
                [Cell::text(&system.name), Cell::text(metric), Cell::count(1), Cell::count(fold), score]
            })
        });
        Table::new(["system", "metric", "repeat", "fold", "score"], rows)
    }

    fn t_tests_csv(&self) -> Table {
        let header = "system_a system_b metric mean_difference t p t_corrected p_corrected p_holm significant";
        let rows = self.t_tests.iter().map(|row| {
            [
                Cell::text(row.a),
                Cell::text(row.b),
                Cell::text(self.plan.config.compare.metric),
                Cell::decimal(row.test.mean_difference, 6),
                Cell::decimal(row.test.t, 6),
                p_value(row.test.p),
                Cell::decimal(row.test.t_corrected, 6),
                p_value(row.test.p_corrected),
                p_value(row.p_holm),
                Cell::text(row.is_significant()),
            ]
        });
        Table::new(header.split(' '), rows)
    }

    fn mcnemar_csv(&self) -> Table {
        let rows = self.mcnemar_tests.iter().map(|row| {
            let [a, b] = [row.a, row.b].map(Cell::text);
            let [only_a, only_b] = [row.test.only_a, row.test.only_b].map(Cell::count);
            [a, b, only_a, only_b, p_value(row.test.p), p_value(row.p_holm), Cell::text(row.is_significant())]
        });
        Table::new(["system_a", "system_b", "only_a_right", "only_b_right", "p", "p_holm", "significant"], rows)
    }

    fn confusion_csv(&self) -> Table {
        let labels = || self.plan.labels.names().iter().enumerate();
        let mut rows = Vec::new();
        for row in &self.rows[..self.systems.len()] {
            for ((truth, actual), (predicted, answer)) in labels().flat_map(|a| labels().map(move |b| (a, b))) {
                let count = Cell::count(row.confusion.count(truth, predicted));
                rows.push([Cell::text(&row.system.name), Cell::text(actual), Cell::text(answer), count]);
            }
        }
        Table::new(["system", "label", "predicted", "pairs"], rows)
    }

    fn selected_csv(&self) -> Table {
        let rows = self.searches().flat_map(|(system, layout, outcome)| {
            let ranked = layout.names(&outcome.columns).into_iter().zip(1..);
            ranked.map(move |(feature, rank)| [Cell::text(system), Cell::count(rank), Cell::text(feature)])
        });
        Table::new(["system", "rank", "feature"], rows)
    }

    fn predictions_csv(&self) -> Table {
        let labels = self.plan.labels.names();
        let mut header = ["system", "id", "label", "predicted"].map(String::from).to_vec();
        let shown = probability_columns(&self.plan.labels);
        header.extend(shown.iter().map(|(name, _)| name.clone()));
        let mut rows = Vec::new();
        for system in self.systems {
            for (row, answer) in self.plan.scored_rows().zip(&system.answers) {
                let texts =
                    [&system.name, &self.plan.pairs[row].id, &labels[self.plan.classes[row]], &labels[answer.class]];
                let probabilities = shown.iter().map(|&(_, class)| Cell::decimal(answer.probabilities[class], 6));
                rows.push(texts.map(Cell::text).into_iter().chain(probabilities).collect::<Vec<_>>());
            }
        }
        Table::new(header, rows)
    }
}

/// The best subset of each size that each search met.
pub(crate) fn selection_path<'a>(searches: impl IntoIterator<Item = (&'a str, &'a Layout, &'a Outcome)>) -> Table {
    let rows = searches.into_iter().flat_map(|(system, layout, outcome)| {
        outcome.path.iter().map(move |Step { columns, score }| {
            let features = Cell::text(layout.names(columns).join(" "));
            [Cell::text(system), Cell::count(columns.len()), Cell::percent(*score), features]
        })
    });
    Table::new(["system", "size", "search_score", "features"], rows)
}

fn p_value(p: f64) -> Cell {
    if p < 1e-3 { Cell::Number(format!("{p:.4e}")) } else { Cell::decimal(p, 6) }
}
