//! The tables of significance tests. Each caption says which test its stars come from.

use samesay_learn::Grouping;
use samesay_report::{Cell, Outcome, Significance, Table};

use super::Findings;
use crate::comparison::{ALPHA, Comparison};

/// How the last sentence of every caption starts.
const STAR: &str = "A star marks";

impl Findings<'_> {
    pub(super) fn folds_csv(&self) -> Table {
        let mut rows = Vec::new();
        for (entry, scored) in self.systems() {
            for (scores, repeat) in scored.fold_scores.iter().zip(1..) {
                rows.extend(scores.iter().zip(1..).map(|(score, fold)| {
                    let [name, metric] = [Cell::text(&entry.system.name), self.metric()];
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
        let (config, repeats) = (&self.plan.config, &self.trials[0].repeats);
        let (folds, shared) = repeats.first().map_or((0, 0), |first| (first.folds.len(), first.shared_rows));
        let count = if repeats.len() > 1 { format!("{} × {folds}", repeats.len()) } else { folds.to_string() };
        let kind = match (&config.data.fold, config.data.grouping) {
            (Some(_), _) => "given",
            (None, Grouping::Grouped) => "grouped",
            (None, Grouping::Plain) => "plain",
        };
        let caption = format!(
            "Differences in {} over {count} {kind} folds of the training pairs; {shared} pairs share a sentence with \
             another fold. The effect size is Cohen's d of the paired differences. {}",
            config.compare.metric,
            stars("the Nadeau-Bengio corrected t-test", self.tests.folds.len())
        );
        Table::new(["A", "B", "A - B", "d", "t", "p", "Corrected p", "Holm", ""], rows)
            .titled("Paired t-tests", caption)
    }

    pub(super) fn mcnemar(&self) -> Table {
        let rows = self.tests.mcnemar.iter().map(|row| {
            let [only_a, only_b] = [row.test.only_a, row.test.only_b].map(Cell::count);
            self.page_row(row, [only_a, only_b, Cell::decimal(row.test.effect_size, 2), short_p(row.test.p)])
        });
        let caption = format!(
            "Test pairs that only one of two systems gets right. The effect size is Cohen's g. The test takes the \
             pairs as independent; where they share sentences, trust the bootstrap. {}",
            stars("McNemar's exact test", self.tests.mcnemar.len())
        );
        Table::new(["A", "B", "Only A", "Only B", "g", "p", "Holm", ""], rows).titled("McNemar's tests", caption)
    }

    pub(super) fn bootstrap(&self) -> Table {
        let rows = self.tests.bootstrap.iter().map(|row| {
            let range = Cell::Number(format!("{:.2} to {:.2}", 100.0 * row.test.low, 100.0 * row.test.high));
            self.page_row(row, [Cell::percent(row.test.difference), range, short_p(row.test.p)])
        });
        let compare = &self.plan.config.compare;
        let caption = format!(
            "Differences in {} on the test set, over {} resamples of its groups of related pairs. {}",
            compare.metric,
            compare.bootstrap,
            stars("the paired bootstrap", self.tests.bootstrap.len())
        );
        Table::new(["A", "B", "A - B", "95% interval", "p", "Holm", ""], rows).titled("Paired bootstrap", caption)
    }

    pub(super) fn significance_matrices(&self) -> Vec<Significance> {
        let pairs = self.plan.data().truth().len() as f64;
        let all = [
            matrix(&self.t_tests(), &self.tests.folds, |test| test.mean_difference),
            matrix(&self.mcnemar(), &self.tests.mcnemar, |test| {
                100.0 * (test.only_a as f64 - test.only_b as f64) / pairs
            }),
            matrix(&self.bootstrap(), &self.tests.bootstrap, |test| 100.0 * test.difference),
        ];
        all.into_iter().filter(|matrix| !matrix.outcomes.is_empty()).collect()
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

fn matrix<Test>(table: &Table, rows: &[Comparison<Test>], difference: impl Fn(&Test) -> f64) -> Significance {
    let outcome = |row: &Comparison<Test>| Outcome {
        a: row.a,
        b: row.b,
        difference: difference(&row.test),
        p: row.p_holm,
        significant: row.is_significant(),
    };
    Significance {
        title: table.title.clone(),
        caption: table.caption[table.caption.rfind(STAR).unwrap_or(0)..].into(),
        outcomes: rows.iter().map(outcome).collect(),
    }
}

fn stars(test: &str, comparisons: usize) -> String {
    format!("{STAR} p below {ALPHA} in {test}, after Holm's correction over {comparisons} comparisons.")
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
