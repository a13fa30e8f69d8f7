//! The files of a transfer.

use samesay_learn::Metric;
use samesay_report::{Cell, Table, latex, markdown};

use super::findings::{Figure, Findings, Row};
use super::overlap::{self, COUNT_COLUMNS};
use super::parts::{corpus_of, part_of};
use super::schedule::Contender;
use crate::config::TrainingSet;
use crate::outside::Outside;
use crate::ownership::File;
use crate::report::{prediction_columns, prediction_rows};

pub(crate) const MAIN_FILE: &str = "transfer.csv";
/// What a transfer writes, beside its lock and its record.
pub(crate) const FILES: [&str; 5] = [MAIN_FILE, "predictions.csv", "results.md", "results.tex", "report.html"];

/// What stands for the training set of a system that is not fitted.
const NOT_FITTED: &str = "(not fitted)";

impl Findings<'_> {
    pub fn files(&self) -> Vec<File> {
        let pages = self.pages();
        let contents = [
            self.transfer_csv().to_csv(),
            self.predictions_csv().to_csv(),
            markdown(&self.plan.config.name, &pages),
            latex(&pages),
            self.heat_maps(pages).to_html(),
        ];
        FILES.into_iter().zip(contents.map(Some)).collect()
    }

    /// The matrices of the first two metrics side by side, for the terminal.
    pub fn results(&self) -> Table {
        let shown: Vec<_> = self.shown_metrics().into_iter().take(2).collect();
        let table = self.matrix(|figures| {
            let values = shown.iter().map(|&(at, _)| format!("{:>6}", value(&figures[at]).as_str()));
            Cell::Number(values.collect::<Vec<_>>().join(" /"))
        });
        let titles: Vec<_> = shown.iter().map(|&(_, metric)| metric.title()).collect();
        let mut caption = vec![format!("{}, with a column for each test set.", titles.join(" / ")), self.caption()];
        caption.extend(overlap::remark(&self.overlaps));
        table.titled("Results", caption.join(" "))
    }

    /// The metrics that get a matrix, each with its position. That of `[compare]` is the first.
    pub(super) fn shown_metrics(&self) -> Vec<(usize, Metric)> {
        let usual = [Metric::RocAuc, Metric::Accuracy, Metric::F1, Metric::MacroF1, Metric::Spearman, Metric::Pearson];
        let first = self.plan.config.compare.metric;
        let wanted = [first].into_iter().chain(usual.into_iter().filter(|&metric| metric != first));
        wanted.filter_map(|metric| Some((self.metrics.iter().position(|&own| own == metric)?, metric))).collect()
    }

    pub(super) fn caption(&self) -> String {
        let (plan, first) = (self.plan, self.transfer.trained_on()[0]);
        let mut sentences = vec![match plan.data().labels.names() {
            _ if plan.data().is_graded() => "Correlations with the grades, times 100.".into(),
            [_, positive] => format!("In percent. The positive class is that of each corpus: {positive} in {first}."),
            _ => "In percent. F1 is an average weighted by class size, and macro-F1 a plain one.".into(),
        }];
        if plan.trials.len() > 1 {
            sentences.push(format!("These are the figures of seed {}.", plan.seed()));
        }
        sentences.extend(self.contenders.iter().filter_map(|contender| self.remark_on_model(contender)));
        sentences.extend(plan.config.report.note.clone());
        sentences.join(" ")
    }

    /// Which of the test pairs a ready-made or saved model was trained on, unless it is known that none are.
    fn remark_on_model(&self, contender: &Contender<'_>) -> Option<String> {
        let (name, model) = (&contender.entry.system.name, contender.entry.outside.as_ref()?.model()?);
        let mut counts = Vec::new();
        for test in &self.transfer.test {
            match model.pairs_trained_on(&part_of(&self.plan.data().test, test).pairs) {
                None => return Some(format!("{name} has no record of its training pairs, which may be among these.")),
                Some(0) => {}
                Some(count) => counts.push(format!("{count} of the test pairs of {test}")),
            }
        }
        let counts = counts.join(" and ");
        (!counts.is_empty()).then(|| format!("{name} was trained on {counts}, so those scores are optimistic."))
    }

    fn pages(&self) -> Vec<Table> {
        let mut tables = Vec::new();
        for (at, metric) in self.shown_metrics() {
            let caption = format!("Each column is a test set. {}", self.caption());
            tables.push(self.matrix(|figures| value(&figures[at])).titled(metric.title(), caption));
            if self.plan.trials.len() > 1 {
                let caption = format!("The mean and standard deviation over {} seeds.", self.plan.trials.len());
                let table = self.matrix(|figures| spread(&figures[at]));
                tables.push(table.titled(format!("{} over seeds", metric.title()), caption));
            }
        }
        tables.push(overlap::table(&self.overlaps));
        tables
    }

    /// A row for each system and training set, and a column for each test set.
    fn matrix(&self, cell: impl Fn(&[Figure]) -> Cell) -> Table {
        let row = |row: &Row<'_>| {
            let names = [Cell::text(row.system), Cell::text(set_name(row.set))];
            names.into_iter().chain(row.cells.iter().map(|figures| cell(figures))).collect::<Vec<_>>()
        };
        let header = ["System", "Trained on"].into_iter().chain(self.transfer.test.iter().map(String::as_str));
        Table::new(header, self.rows.iter().chain([&self.constant]).map(row))
    }

    fn transfer_csv(&self) -> Table {
        let named = |forms: &[&str]| {
            let of_metric =
                |metric: &Metric| forms.iter().map(|form| form.replace('*', &metric.to_string())).collect::<Vec<_>>();
            self.metrics.iter().flat_map(of_metric).collect::<Vec<_>>()
        };
        let has_seeds = self.plan.trials.len() > 1;
        let mut header = ["system", "train", "test"].map(String::from).to_vec();
        header.extend(named(&["*"]));
        header.push("features".into());
        header.extend(COUNT_COLUMNS.map(String::from));
        header.extend(named(&["*_low", "*_high"]));
        header.extend(named(&["trivial_*"]));
        if has_seeds {
            header.extend(named(&["*_mean", "*_sd"]));
        }
        let mut lines = Vec::new();
        for (row, contender) in self.rows.iter().zip(self.contenders) {
            for (at, (test, figures)) in self.transfer.test.iter().zip(&row.cells).enumerate() {
                let mut cells = vec![Cell::text(row.system), Cell::text(set_name(row.set)), Cell::text(test)];
                cells.extend(figures.iter().map(value));
                cells.push(feature_count(contender));
                cells.extend(self.counts(contender, test));
                cells.extend(figures.iter().flat_map(|figure| percents(figure.first().map(|own| own.interval.into()))));
                cells.extend(self.constant.cells[at].iter().map(value));
                if has_seeds {
                    cells.extend(figures.iter().flat_map(|figure| percents(figure.spread())));
                }
                lines.push(cells);
            }
        }
        Table::new(header, lines)
    }

    /// The cells under [`COUNT_COLUMNS`].
    fn counts(&self, contender: &Contender<'_>, test: &str) -> [Cell; 4] {
        if let Some(overlap) = self.overlaps.iter().find(|own| Some(own.set) == contender.set && own.test == test) {
            return overlap.counts().map(Cell::count);
        }
        let pairs = part_of(&self.plan.data().test, test).pairs;
        let model = contender.entry.outside.as_ref().and_then(|outside| outside.model());
        let same_pairs = model.and_then(|model| model.pairs_trained_on(&pairs));
        [None, Some(pairs.len()), same_pairs, None].map(|count| count.map_or(Cell::EMPTY, Cell::count))
    }

    fn predictions_csv(&self) -> Table {
        let (data, mut rows) = (self.plan.data(), Vec::new());
        for Contender { entry, set, by_seed } in self.contenders {
            for (mut cells, pair) in
                prediction_rows(data, &entry.system.name, &by_seed[0]).into_iter().zip(&data.test.pairs)
            {
                cells.extend([Cell::text(set_name(*set)), Cell::text(corpus_of(pair))]);
                rows.push(cells);
            }
        }
        Table::new(prediction_columns(data).into_iter().chain(["train", "test"].map(String::from)), rows)
    }
}

pub(super) fn set_name(set: Option<&TrainingSet>) -> String {
    set.map_or_else(|| NOT_FITTED.into(), TrainingSet::name)
}

/// A file of predictions does not tell it.
fn feature_count(contender: &Contender<'_>) -> Cell {
    match contender.entry.outside.as_deref() {
        Some(Outside::Predictions(_)) => Cell::EMPTY,
        _ => Cell::count(contender.by_seed[0].features),
    }
}

fn value(figure: &Figure) -> Cell {
    figure.first().map_or(Cell::EMPTY, |measure| Cell::percent(measure.value))
}

fn percents(shares: Option<[f64; 2]>) -> [Cell; 2] {
    shares.map_or([Cell::EMPTY; 2], |shares| shares.map(Cell::percent))
}

fn spread(figure: &Figure) -> Cell {
    let text = |[mean, deviation]: [f64; 2]| format!("{:.2} ± {:.2}", 100.0 * mean, 100.0 * deviation);
    Cell::Number(figure.spread().map(text).unwrap_or_default())
}
