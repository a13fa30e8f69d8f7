//! The tables of significance tests. Each caption says which test its stars come from.

use samesay_learn::{Grouping, Metric};
use samesay_report::{Cell, Outcome, Significance, Table};

use super::Findings;
use crate::comparison::{ALPHA, Comparison};

impl Findings<'_> {
    pub(super) fn folds_csv(&self) -> Table {
        let mut rows = Vec::new();
        let is_compared = |row: usize| self.tests.folds.iter().any(|comparison| comparison.b == row);
        for row in (0..self.rows.len()).filter(|&row| row < self.plan.entries.len() || is_compared(row)) {
            for (scores, repeat) in self.scored(row).fold_scores.iter().zip(1..) {
                rows.extend(scores.iter().zip(1..).map(|(score, fold)| {
                    let [name, metric] = [Cell::text(self.name(row)), self.metric()];
                    [name, metric, Cell::count(repeat), Cell::count(fold), Cell::decimal(100.0 * score, 6)]
                }));
            }
        }
        Table::new(["system", "metric", "repeat", "fold", "score"], rows)
    }

    pub(super) fn t_tests_csv(&self) -> Table {
        let header =
            "system_a system_b metric mean_difference t p t_corrected p_corrected p_holm significant effect_size";
        let rows = self.tests.folds.iter().map(|row| {
            let test = &row.test;
            let [difference, t, corrected, effect] =
                [test.mean_difference, test.t, test.t_corrected, test.effect_size].map(exact);
            let mut cells = self
                .csv_row(row, [self.metric(), difference, t, exact_p(test.p), corrected, exact_p(test.p_corrected)]);
            cells.push(effect);
            cells
        });
        Table::new(header.split(' '), rows)
    }

    pub(super) fn mcnemar_csv(&self) -> Table {
        let rows = self.tests.mcnemar.iter().map(|row| {
            let [only_a, only_b] = [row.test.only_a, row.test.only_b].map(Cell::count);
            self.csv_row(row, [only_a, only_b, exact(row.test.effect_size), exact_p(row.test.p)])
        });
        Table::new("system_a system_b only_a_right only_b_right effect_size p p_holm significant".split(' '), rows)
    }

    pub(super) fn bootstrap_csv(&self) -> Table {
        let rows = self.tests.bootstrap.iter().map(|row| {
            let [difference, low, high] = [row.test.difference, row.test.low, row.test.high].map(|x| exact(100.0 * x));
            self.csv_row(row, [self.metric(), difference, low, high, exact_p(row.test.p)])
        });
        Table::new("system_a system_b metric difference low high p p_holm significant".split(' '), rows)
    }

    pub(super) fn t_tests(&self) -> Table {
        let rows = self.tests.folds.iter().map(|row| {
            let test = &row.test;
            let [difference, effect, t] = [test.mean_difference, test.effect_size, test.t].map(|x| Cell::decimal(x, 2));
            self.page_row(row, [difference, effect, t, short_p(test.p), short_p(test.p_corrected)])
        });
        let shared = self.trials[0].repeats.first().map_or(0, |first| first.shared_rows);
        let details = format!(
            "{shared} pairs share a sentence with another fold. The effect size is Cohen's d of the paired differences."
        );
        titled(
            Table::new(["A", "B", "A - B", "d", "t", "p", "Corrected p", "Holm", ""], rows),
            self.t_test_card(),
            &details,
        )
    }

    pub(super) fn mcnemar(&self) -> Table {
        let rows = self.tests.mcnemar.iter().map(|row| {
            let [only_a, only_b] = [row.test.only_a, row.test.only_b].map(Cell::count);
            self.page_row(row, [only_a, only_b, Cell::decimal(row.test.effect_size, 2), short_p(row.test.p)])
        });
        let details = "The counts are of pairs that only one of two systems gets right. The effect size is Cohen's g.";
        titled(Table::new(["A", "B", "Only A", "Only B", "g", "p", "Holm", ""], rows), self.mcnemar_card(), details)
    }

    pub(super) fn bootstrap(&self) -> Table {
        let rows = self.tests.bootstrap.iter().map(|row| {
            let range = Cell::Number(format!("{:.2} to {:.2}", 100.0 * row.test.low, 100.0 * row.test.high));
            self.page_row(row, [Cell::percent(row.test.difference), range, short_p(row.test.p)])
        });
        let details = format!("The interval and p come from {} resamples.", self.plan.config.compare.bootstrap);
        titled(Table::new(["A", "B", "A - B", "95% interval", "p", "Holm", ""], rows), self.bootstrap_card(), &details)
    }

    /// Each test that was asked for, even if no system could take it.
    pub(super) fn significance_cards(&self) -> Vec<Significance> {
        let (compare, has_test_set) = (&self.plan.config.compare, self.plan.data().has_test_set());
        let all = [
            (compare.folds > 0 && !self.plan.data().train.is_empty(), self.t_test_card()),
            (has_test_set && !self.plan.data().is_graded(), self.mcnemar_card()),
            (has_test_set && compare.bootstrap > 0, self.bootstrap_card()),
        ];
        let asked_for = all.into_iter().filter(|(is_on, _)| *is_on).map(|(_, card)| card);
        asked_for.filter(|card| !card.outcomes.is_empty() || !card.absences.is_empty()).collect()
    }

    fn t_test_card(&self) -> Significance {
        let (config, repeats) = (&self.plan.config, &self.trials[0].repeats);
        let folds = repeats.first().map_or(0, |first| first.folds.len());
        let count = if repeats.len() > 1 { format!("{} × {folds}", repeats.len()) } else { folds.to_string() };
        let kind = match (&config.data.fold, config.data.grouping) {
            (Some(_), _) => "given",
            (None, Grouping::Grouped) => "grouped",
            (None, Grouping::Plain) => "plain",
        };
        let (metric, pairs) = (config.compare.metric, self.plan.data().train.len());
        Significance {
            title: "Paired t-tests".into(),
            subject: format!("Differences in {metric} over {count} {kind} folds of the {pairs} training pairs."),
            caption: stars("the Nadeau-Bengio corrected t-test", self.tests.folds.len()),
            absences: self.absences(&self.tests.folds, |row| self.why_not_in_folds(row)),
            outcomes: outcomes(&self.tests.folds, |test| test.mean_difference),
        }
    }

    fn mcnemar_card(&self) -> Significance {
        let pairs = self.plan.data().truth().len() as f64;
        Significance {
            title: "McNemar's tests".into(),
            subject: self.on_test_set(Metric::Accuracy),
            caption: stars("McNemar's exact test over whole groups", self.tests.mcnemar.len()),
            absences: Vec::new(),
            outcomes: outcomes(&self.tests.mcnemar, |test| 100.0 * (test.only_a as f64 - test.only_b as f64) / pairs),
        }
    }

    fn bootstrap_card(&self) -> Significance {
        Significance {
            title: "Paired bootstrap".into(),
            subject: self.on_test_set(self.plan.config.compare.metric),
            caption: stars("the paired bootstrap over whole groups", self.tests.bootstrap.len()),
            absences: self.absences(&self.tests.bootstrap, |_| None),
            outcomes: outcomes(&self.tests.bootstrap, |test| 100.0 * test.difference),
        }
    }

    fn on_test_set(&self, metric: Metric) -> String {
        let (pairs, groups) = (self.plan.data().test.len(), self.tests.test_groups);
        format!("Differences in {metric} on the {pairs} test pairs, which form {groups} unrelated groups.")
    }

    fn metric(&self) -> Cell {
        Cell::text(self.plan.config.compare.metric)
    }

    fn csv_row<Test>(&self, row: &Comparison<Test>, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        self.named(row).chain(cells).chain([exact_p(row.p_holm), Cell::text(row.is_significant())]).collect()
    }

    fn page_row<Test>(&self, row: &Comparison<Test>, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let star = Cell::text(if row.is_significant() { "*" } else { "" });
        self.named(row).chain(cells).chain([short_p(row.p_holm), star]).collect()
    }

    fn named<Test>(&self, row: &Comparison<Test>) -> impl Iterator<Item = Cell> {
        [row.a, row.b].map(|system| Cell::text(self.name(system))).into_iter()
    }
}

/// Gives a table its card's words, with `details` of its own columns.
fn titled(table: Table, card: Significance, details: &str) -> Table {
    let sentences = [vec![card.subject, details.into(), card.caption], card.absences].concat();
    table.titled(card.title, sentences.join(" "))
}

fn outcomes<Test>(rows: &[Comparison<Test>], difference: impl Fn(&Test) -> f64) -> Vec<Outcome> {
    let outcome = |row: &Comparison<Test>| Outcome {
        a: row.a,
        b: row.b,
        difference: difference(&row.test),
        p: row.p_holm,
        significant: row.is_significant(),
    };
    rows.iter().map(outcome).collect()
}

fn stars(test: &str, comparisons: usize) -> String {
    format!("A star marks p below {ALPHA} in {test}, after Holm's correction over {comparisons} comparisons.")
}

fn exact(value: f64) -> Cell {
    Cell::decimal(value, 6)
}

fn exact_p(p: f64) -> Cell {
    if p < 1e-3 { Cell::Number(format!("{p:.4e}")) } else { exact(p) }
}

fn short_p(p: f64) -> Cell {
    if p < 1e-3 { Cell::Number("<0.001".into()) } else { Cell::decimal(p, 3) }
}
