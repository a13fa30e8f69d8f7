//! The tables of scores.

use samesay_learn::Metric;
use samesay_report::{Cell, Table};

use super::{Findings, Row, prediction_columns, prediction_rows};
use crate::data::Audit;
use crate::measures::{Measure, mean_and_deviation, metrics, truth};
use crate::published::Published;

impl Findings<'_> {
    pub(super) fn metrics(&self) -> &'static [Metric] {
        metrics(self.plan.data())
    }

    fn titles(&self) -> impl Iterator<Item = String> {
        self.metrics().iter().map(|metric| metric.title().into())
    }

    fn quoted_scores(&self, published: Option<&Published>) -> Vec<Cell> {
        let quoted = |&metric: &Metric| published.and_then(|row| row.score(metric));
        self.metrics()
            .iter()
            .map(quoted)
            .map(|score| score.map_or(Cell::EMPTY, |score| Cell::decimal(score, 2)))
            .collect()
    }

    /// Our figures beside the published ones.
    pub fn results(&self) -> Table {
        let quoted = |published: Option<&Published>| {
            let features = published.and_then(|row| row.features).map_or(Cell::EMPTY, Cell::count);
            [features].into_iter().chain(self.quoted_scores(published))
        };
        let ours = self.rows.iter().map(|row| {
            let cells = [Cell::text(row.name), self.feature_count(row)].into_iter();
            cells.chain(row.measures.iter().map(value)).chain(quoted(row.published)).collect::<Vec<_>>()
        });
        let is_ours = |published: &&Published| self.rows.iter().any(|row| row.name == published.system);
        let others = self.plan.published.iter().filter(|row| !is_ours(row)).map(|row| {
            let name = Cell::text(format!("{} (quoted)", row.system));
            [name].into_iter().chain(vec![Cell::EMPTY; 1 + self.metrics().len()]).chain(quoted(Some(row))).collect()
        });
        let mut header = vec!["System".to_owned(), "Features".into()];
        header.extend(self.titles().chain(["Quoted features".into()]));
        header.extend(self.metrics().iter().map(|&metric| format!("Quoted {}", short_title(metric))));
        Table::new(header, ours.chain(others)).without_empty_columns().titled("Results", self.caption())
    }

    fn caption(&self) -> String {
        let (plan, data) = (self.plan, self.plan.data());
        let pairs = data.truth().len();
        let unit = if data.is_graded() { "Correlations times 100" } else { "In percent" };
        let mut sentences = vec![match data.has_test_set() {
            true if data.train.is_empty() => format!("{unit}, on {pairs} test pairs."),
            true => format!("{unit}, on {pairs} test pairs after training on {}.", data.train.len()),
            false => format!("{unit}, out of fold on the {pairs} training pairs."),
        }];
        if let Some(test) =
            Audit::of(data).pop().filter(|audit| audit.name == "test" && audit.sentences_in_training > 0)
        {
            let Audit { pairs_in_training: same, sentences_in_training: shared, .. } = test;
            sentences.push(format!(
                "Of the test pairs, {same} are training pairs too, and {shared} share a sentence with one."
            ));
        }
        sentences.extend(self.outside_remarks());
        sentences.push(match data.labels.names() {
            _ if data.is_graded() => "A constant answer has no correlation, which is shown as 0.".into(),
            [_, positive] => {
                format!("Precision, recall and F1 are those of the {} class, {positive}.", self.positive_role())
            }
            _ => "Precision, recall and F1 are averages weighted by class size.".into(),
        });
        sentences.extend((self.trials.len() > 1).then(|| format!("These are the figures of seed {}.", plan.seed())));
        let mut sources: Vec<_> = plan.published.iter().map(|row| &*row.source).collect();
        sources.sort_unstable();
        sources.dedup();
        if !sources.is_empty() {
            sentences.push(format!("Quoted figures are from {}, and were not measured here.", sources.join("; ")));
        }
        sentences.extend(plan.config.report.note.clone());
        sentences.join(" ")
    }

    /// The comparison's metric in the folds and on the dev set. The constant answer has neither.
    fn validation(&self, row: usize) -> [Cell; 2] {
        let system = self.scores[0].get(row);
        let folds = system.map(|system| system.fold_scores.concat()).filter(|scores| !scores.is_empty());
        [folds.map(|scores| mean(&scores)), system.and_then(|system| system.dev_score)]
            .map(|x| x.map_or(Cell::EMPTY, Cell::percent))
    }

    pub(super) fn results_csv(&self) -> Table {
        let mut header = vec!["system".to_owned(), "features".to_owned()];
        header.extend(self.metrics().iter().map(Metric::to_string));
        header.extend(self.metrics().iter().flat_map(|metric| [format!("{metric}_low"), format!("{metric}_high")]));
        header.extend(["scored_on", "folds_mean", "dev"].map(String::from));
        header.extend(self.metrics().iter().map(|metric| format!("published_{metric}")));
        let seeds = self.trials.len() > 1;
        header.extend(
            self.metrics()
                .iter()
                .filter(|_| seeds)
                .flat_map(|metric| [format!("{metric}_mean"), format!("{metric}_sd")]),
        );
        let cells = |(index, row): (usize, &Row<'_>)| {
            let mut cells = vec![Cell::text(row.name), self.feature_count(row)];
            cells.extend(row.measures.iter().map(value));
            let bounds = |Measure { interval: (low, high), .. }| [low, high].map(Cell::percent);
            cells.extend(row.measures.iter().flat_map(|measure| measure.map_or([Cell::EMPTY; 2], bounds)));
            cells.push(Cell::text(if self.plan.data().has_test_set() { "test" } else { "out-of-fold" }));
            cells.extend(self.validation(index));
            cells.extend(self.quoted_scores(row.published));
            if seeds && index < self.plan.entries.len() {
                cells.extend(self.over_seeds(index).into_iter().flatten().map(Cell::percent));
            }
            cells.resize(header.len(), Cell::EMPTY);
            cells
        };
        Table::new(&header, self.rows.iter().enumerate().map(cells))
    }

    pub(super) fn intervals(&self) -> Table {
        let cells = |(index, row): (usize, &Row<'_>)| {
            let range = |Measure { interval: (low, high), .. }| {
                Cell::Number(format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high))
            };
            [Cell::text(row.name)]
                .into_iter()
                .chain(row.measures.iter().map(|measure| measure.map_or(Cell::EMPTY, range)))
                .chain(self.validation(index))
                .collect::<Vec<_>>()
        };
        let metric = self.plan.config.compare.metric;
        let validation = [format!("Mean {metric} in folds"), format!("Dev {metric}")];
        let header = ["System".to_owned()].into_iter().chain(self.titles()).chain(validation);
        let caption = "95% intervals of the scores above. Folds are of the training pairs.";
        Table::new(header, self.rows.iter().enumerate().map(cells)).without_empty_columns().titled("Intervals", caption)
    }

    /// A system's scores under each seed, if there are several.
    fn by_seed(&self, system: usize) -> impl Iterator<Item = (u64, Vec<f64>)> {
        self.trials.iter().zip(self.scores).filter(|_| self.trials.len() > 1).map(move |(trial, scores)| {
            let (truth, answers) = (truth(trial.data, trial.data.scored()), scores[system].for_metrics());
            (trial.seed, self.metrics().iter().map(|metric| metric.score(truth, &answers)).collect())
        })
    }

    /// The mean and sample standard deviation of each score.
    fn over_seeds(&self, system: usize) -> Vec<[f64; 2]> {
        let scores: Vec<_> = self.by_seed(system).map(|(_, scores)| scores).collect();
        let spread = |metric: usize| {
            let values: Vec<_> = scores.iter().map(|scores| scores[metric]).collect();
            mean_and_deviation(&values)
        };
        (0..self.metrics().len()).map(spread).collect()
    }

    pub(super) fn seeds_csv(&self) -> Table {
        let rows = (0..self.plan.entries.len()).flat_map(|system| {
            self.by_seed(system).map(move |(seed, scores)| {
                [Cell::text(self.name(system)), Cell::Number(seed.to_string())]
                    .into_iter()
                    .chain(scores.into_iter().map(Cell::percent))
                    .collect::<Vec<_>>()
            })
        });
        Table::new(
            ["system", "seed"].map(String::from).into_iter().chain(self.metrics().iter().map(Metric::to_string)),
            rows,
        )
    }

    pub(super) fn seeds(&self) -> Table {
        let rows = (0..self.plan.entries.len()).filter(|_| self.trials.len() > 1).map(|system| {
            let spread =
                |[mean, deviation]: [f64; 2]| Cell::Number(format!("{:.2} ± {:.2}", 100.0 * mean, 100.0 * deviation));
            [Cell::text(self.name(system))]
                .into_iter()
                .chain(self.over_seeds(system).into_iter().map(spread))
                .collect::<Vec<_>>()
        });
        let caption = format!("The mean and standard deviation over {} seeds.", self.trials.len());
        Table::new(["System".to_owned()].into_iter().chain(self.titles()), rows).titled("Seeds", caption)
    }

    pub(super) fn curve_csv(&self) -> Table {
        let rows = self.systems().flat_map(|(entry, scored)| {
            scored.curve.iter().map(|&(pairs, score)| {
                [
                    Cell::text(&entry.system.name),
                    Cell::count(pairs),
                    Cell::text(self.plan.config.compare.metric),
                    Cell::percent(score),
                ]
            })
        });
        Table::new(["system", "training_pairs", "metric", "score"], rows)
    }

    pub(super) fn curve(&self) -> Table {
        let points = self.scores[0].iter().map(|scored| &scored.curve).find(|curve| !curve.is_empty());
        let sizes = points.into_iter().flatten().map(|(pairs, _)| format!("{pairs} pairs"));
        let rows = self.systems().filter(|(_, scored)| !scored.curve.is_empty()).map(|(entry, scored)| {
            [Cell::text(&entry.system.name)]
                .into_iter()
                .chain(scored.curve.iter().map(|&(_, score)| Cell::percent(score)))
                .collect::<Vec<_>>()
        });
        let caption = format!("The {} after training on nested, stratified samples.", self.plan.config.compare.metric);
        Table::new(["System".to_owned()].into_iter().chain(sizes), rows).titled("Learning curves", caption)
    }

    pub(super) fn confusion_csv(&self) -> Table {
        let labels = || self.plan.data().labels.names().iter().enumerate();
        let mut rows = Vec::new();
        for row in &self.rows[..self.plan.entries.len()] {
            for ((truth, actual), (predicted, answer)) in labels().flat_map(|a| labels().map(move |b| (a, b))) {
                let count = Cell::count(row.confusion.count(truth, predicted));
                rows.push([Cell::text(row.name), Cell::text(actual), Cell::text(answer), count]);
            }
        }
        Table::new(["system", "label", "predicted", "pairs"], rows)
    }

    /// With two classes, precision and recall tell as much.
    pub(super) fn confusion(&self) -> Table {
        let labels = self.plan.data().labels.names();
        let rows = self.rows[..self.plan.entries.len()].iter().filter(|_| labels.len() > 2).flat_map(|row| {
            labels.iter().enumerate().map(move |(truth, label)| {
                let counts = (0..labels.len()).map(|predicted| Cell::count(row.confusion.count(truth, predicted)));
                [row.name, label].map(Cell::text).into_iter().chain(counts).collect::<Vec<_>>()
            })
        });
        let header =
            ["System".into(), "True class".into()].into_iter().chain(labels.iter().map(|label| format!("As {label}")));
        Table::new(header, rows).titled("Confusion matrices", "Pairs of each true class, by the class predicted.")
    }

    pub(super) fn predictions_csv(&self) -> Table {
        let data = self.plan.data();
        let rows = self.systems().flat_map(|(entry, scored)| prediction_rows(data, &entry.system.name, scored));
        Table::new(prediction_columns(data), rows)
    }
}

fn value(measure: &Option<Measure>) -> Cell {
    measure.map_or(Cell::EMPTY, |measure| Cell::percent(measure.value))
}

fn short_title(metric: Metric) -> &'static str {
    match metric {
        Metric::Accuracy => "acc.",
        Metric::Precision => "prec.",
        Metric::Recall => "rec.",
        other => other.title(),
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
