//! The tables that people read, each with a caption that says how its figures were got.

use samesay_learn::Grouping;

use super::table::Cell;
use super::{Findings, Row, Table};
use crate::comparison::ALPHA;
use crate::published::Published;

impl Findings<'_> {
    pub(super) fn pages(&self) -> Vec<Table> {
        let tables = [
            self.results(),
            self.intervals(),
            self.confusion(),
            self.selected(),
            self.t_test_page(),
            self.mcnemar_page(),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }

    /// Our figures beside the published ones.
    pub fn results(&self) -> Table {
        let quoted = |published: Option<&Published>| {
            let features = published.and_then(|row| row.features).map_or(Cell::EMPTY, Cell::count);
            let scores = published.map(Published::scores).unwrap_or_default();
            [features].into_iter().chain(scores.map(|score| score.map_or(Cell::EMPTY, |score| Cell::decimal(score, 2))))
        };
        let ours = self.rows.iter().map(|row| {
            let cells = [Cell::text(&row.system.name), Cell::count(row.system.features)].into_iter();
            cells.chain(row.scores.map(Cell::percent)).chain(quoted(row.published)).collect::<Vec<_>>()
        });
        let is_ours = |published: &&Published| self.rows.iter().any(|row| row.system.name == published.system);
        let others = self.plan.published.iter().filter(|row| !is_ours(row)).map(|row| {
            let name = Cell::text(format!("{} (quoted)", row.system));
            [name].into_iter().chain([Cell::EMPTY; 5]).chain(quoted(Some(row))).collect()
        });
        let measures = ["Features", "Accuracy", "Precision", "Recall", "F1"];
        let quoted_measures = ["Quoted: features", "acc.", "prec.", "rec.", "F1"];
        let header = ["System"].into_iter().chain(measures).chain(quoted_measures);
        let mut table = Table::new(header, ours.chain(others)).without_empty_columns();
        if let Some(first) = table.header.get_mut(measures.len() + 1).filter(|name| !name.starts_with("Quoted")) {
            first.insert_str(0, "Quoted: ");
        }
        table.titled("Results", self.results_caption())
    }

    fn results_caption(&self) -> String {
        let plan = self.plan;
        let pairs = plan.truth().len();
        let mut sentences = vec![if plan.has_test_set() {
            format!("In percent, on {pairs} test pairs after training on {}.", plan.training_pairs)
        } else {
            format!("In percent, out of fold on the {pairs} training pairs.")
        }];
        sentences.push(match plan.labels.names() {
            [_, positive] => format!("Precision, recall and F1 are those of the class {positive}."),
            _ => "Precision, recall and F1 are averages weighted by class size.".into(),
        });
        let mut sources: Vec<_> = plan.published.iter().map(|row| &*row.source).collect();
        sources.sort_unstable();
        sources.dedup();
        if !sources.is_empty() {
            sentences.push(format!("Quoted figures are from {}, and were not measured here.", sources.join("; ")));
        }
        sentences.extend(plan.config.report.note.clone());
        sentences.join(" ")
    }

    fn intervals(&self) -> Table {
        let cells = |row: &Row<'_>| {
            let range = |(low, high): (f64, f64)| Cell::Number(format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high));
            let folds = row.fold_mean().map_or(Cell::EMPTY, Cell::percent);
            [Cell::text(&row.system.name)]
                .into_iter()
                .chain(row.intervals.map(range))
                .chain([folds])
                .collect::<Vec<_>>()
        };
        let folds = format!("Mean {} in folds", self.plan.config.compare.metric);
        Table::new(["System", "Accuracy", "Precision", "Recall", "F1", &folds], self.rows.iter().map(cells))
            .without_empty_columns()
            .titled("Intervals", "95% intervals of the scores above. Folds are of the training pairs.")
    }

    /// With two classes, precision and recall tell as much.
    fn confusion(&self) -> Table {
        let labels = self.plan.labels.names();
        let systems = self.rows[..self.systems.len()].iter().filter(|_| labels.len() > 2);
        let rows = systems.flat_map(|row| {
            labels.iter().enumerate().map(move |(truth, label)| {
                let counts = (0..labels.len()).map(|predicted| Cell::count(row.confusion.count(truth, predicted)));
                [&row.system.name, label].map(Cell::text).into_iter().chain(counts).collect::<Vec<_>>()
            })
        });
        let header =
            ["System".into(), "True class".into()].into_iter().chain(labels.iter().map(|label| format!("As {label}")));
        Table::new(header, rows).titled("Confusion matrices", "Pairs of each true class, by the class predicted.")
    }

    fn selected(&self) -> Table {
        let rows = self.searches().map(|(system, layout, outcome)| {
            let features = Cell::text(layout.names(&outcome.columns).join(", "));
            [Cell::text(system), Cell::count(outcome.subsets_scored), Cell::percent(outcome.score), features]
        });
        let caption = "The search's own score is the best that it saw in cross-validation on the training pairs. \
                       It is optimistic, and is no test score.";
        Table::new(["System", "Subsets scored", "Search's own score", "Features, in the order chosen"], rows)
            .titled("Selected features", caption)
    }

    fn t_test_page(&self) -> Table {
        let rows = self.t_tests.iter().map(|row| {
            let [a, b] = [row.a, row.b].map(Cell::text);
            let [difference, t] = [row.test.mean_difference, row.test.t].map(|value| Cell::decimal(value, 2));
            let [p, p_corrected, p_holm] = [row.test.p, row.test.p_corrected, row.p_holm].map(p_value);
            [a, b, difference, t, p, p_corrected, p_holm, star(row.is_significant())]
        });
        let compare = &self.plan.config.compare;
        let kind = match self.plan.config.data.grouping {
            Grouping::Grouped => "grouped",
            Grouping::Plain => "plain",
        };
        let caption = format!(
            "Differences in {} over {} {kind} folds of the training pairs; {} pairs share a sentence with another \
             fold. A star marks p below {ALPHA} in the Nadeau-Bengio corrected test, after Holm's correction.",
            compare.metric, compare.folds, self.shared_rows
        );
        Table::new(["A", "B", "A - B", "t", "p", "Corrected p", "Holm", ""], rows).titled("Paired t-tests", caption)
    }

    fn mcnemar_page(&self) -> Table {
        let rows = self.mcnemar_tests.iter().map(|row| {
            let [a, b] = [row.a, row.b].map(Cell::text);
            let [only_a, only_b] = [row.test.only_a, row.test.only_b].map(Cell::count);
            [a, b, only_a, only_b, p_value(row.test.p), p_value(row.p_holm), star(row.is_significant())]
        });
        let caption = format!(
            "Test pairs that only one of two systems gets right. A star marks p below {ALPHA} in McNemar's exact \
             test, after Holm's correction."
        );
        Table::new(["A", "B", "Only A", "Only B", "p", "Holm", ""], rows).titled("McNemar's tests", caption)
    }
}

fn p_value(p: f64) -> Cell {
    if p < 0.001 { Cell::Number("<0.001".into()) } else { Cell::decimal(p, 3) }
}

fn star(significant: bool) -> Cell {
    Cell::text(if significant { "*" } else { "" })
}
