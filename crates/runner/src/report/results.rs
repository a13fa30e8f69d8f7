//! The tables of scores.

use samesay_engine::probability_columns;
use samesay_learn::{Confusion, Metric};
use samesay_report::{Cell, Table};

use super::{Findings, Row};
use crate::data::Audit;
use crate::published::Published;

const MEASURES: [&str; 4] = ["Accuracy", "Precision", "Recall", "F1"];

impl Findings<'_> {
    /// Our figures beside the published ones.
    pub fn results(&self) -> Table {
        let quoted = |published: Option<&Published>| {
            let features = published.and_then(|row| row.features).map_or(Cell::EMPTY, Cell::count);
            [features].into_iter().chain(quoted_scores(published))
        };
        let ours = self.rows.iter().map(|row| {
            let cells = [Cell::text(row.name), Cell::count(row.features)].into_iter();
            cells.chain(row.scores.map(Cell::percent)).chain(quoted(row.published)).collect::<Vec<_>>()
        });
        let is_ours = |published: &&Published| self.rows.iter().any(|row| row.name == published.system);
        let others = self.plan.published.iter().filter(|row| !is_ours(row)).map(|row| {
            let name = Cell::text(format!("{} (quoted)", row.system));
            [name].into_iter().chain([Cell::EMPTY; 5]).chain(quoted(Some(row))).collect()
        });
        let quoted_measures = ["Quoted features", "Quoted acc.", "Quoted prec.", "Quoted rec.", "Quoted F1"];
        let header = ["System", "Features"].into_iter().chain(MEASURES).chain(quoted_measures);
        Table::new(header, ours.chain(others)).without_empty_columns().titled("Results", self.caption())
    }

    fn caption(&self) -> String {
        let (plan, data) = (self.plan, self.plan.data());
        let pairs = data.truth().len();
        let mut sentences = vec![match data.has_test_set() {
            true if data.train.is_empty() => format!("In percent, on {pairs} test pairs."),
            true => format!("In percent, on {pairs} test pairs after training on {}.", data.train.len()),
            false => format!("In percent, out of fold on the {pairs} training pairs."),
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
            [_, positive] => format!("Precision, recall and F1 are those of the class {positive}."),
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
        header.extend(Metric::ALL.map(|metric| metric.to_string()));
        header.extend(Metric::ALL.iter().flat_map(|metric| [format!("{metric}_low"), format!("{metric}_high")]));
        header.extend(["scored_on", "folds_mean", "dev"].map(String::from));
        header.extend(Metric::ALL.map(|metric| format!("published_{metric}")));
        let seeds = self.trials.len() > 1;
        header.extend(
            Metric::ALL.iter().filter(|_| seeds).flat_map(|metric| [format!("{metric}_mean"), format!("{metric}_sd")]),
        );
        let cells = |(index, row): (usize, &Row<'_>)| {
            let mut cells = vec![Cell::text(row.name), Cell::count(row.features)];
            cells.extend(row.scores.map(Cell::percent));
            cells.extend(row.intervals.iter().flat_map(|&(low, high)| [low, high].map(Cell::percent)));
            cells.push(Cell::text(if self.plan.data().has_test_set() { "test" } else { "out-of-fold" }));
            cells.extend(self.validation(index));
            cells.extend(quoted_scores(row.published));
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
            let range = |(low, high): (f64, f64)| Cell::Number(format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high));
            [Cell::text(row.name)]
                .into_iter()
                .chain(row.intervals.map(range))
                .chain(self.validation(index))
                .collect::<Vec<_>>()
        };
        let metric = self.plan.config.compare.metric;
        let validation = [format!("Mean {metric} in folds"), format!("Dev {metric}")];
        let header = ["System"].into_iter().chain(MEASURES).chain(validation.iter().map(String::as_str));
        let caption = "95% intervals of the scores above. Folds are of the training pairs.";
        Table::new(header, self.rows.iter().enumerate().map(cells)).without_empty_columns().titled("Intervals", caption)
    }

    /// A system's four scores under each seed, if there are several.
    fn by_seed(&self, system: usize) -> impl Iterator<Item = (u64, [f64; 4])> {
        self.trials.iter().zip(self.scores).filter(|_| self.trials.len() > 1).map(move |(trial, scores)| {
            let confusion =
                Confusion::new(trial.data.labels.names().len(), trial.data.truth(), &scores[system].predicted());
            (trial.seed, Metric::ALL.map(|metric| confusion.score(metric)))
        })
    }

    /// The mean and sample standard deviation of each score.
    fn over_seeds(&self, system: usize) -> [[f64; 2]; 4] {
        let scores: Vec<_> = self.by_seed(system).map(|(_, scores)| scores).collect();
        std::array::from_fn(|metric| {
            let values: Vec<_> = scores.iter().map(|scores| scores[metric]).collect();
            let squares: f64 = values.iter().map(|value| (value - mean(&values)).powi(2)).sum();
            [mean(&values), (squares / (values.len() as f64 - 1.0)).sqrt()]
        })
    }

    pub(super) fn seeds_csv(&self) -> Table {
        let rows = (0..self.plan.entries.len()).flat_map(|system| {
            self.by_seed(system).map(move |(seed, scores)| {
                [Cell::text(self.name(system)), Cell::Number(seed.to_string())]
                    .into_iter()
                    .chain(scores.map(Cell::percent))
                    .collect::<Vec<_>>()
            })
        });
        Table::new(["system", "seed", "accuracy", "precision", "recall", "f1"], rows)
    }

    pub(super) fn seeds(&self) -> Table {
        let rows = (0..self.plan.entries.len()).filter(|_| self.trials.len() > 1).map(|system| {
            let spread =
                |[mean, deviation]: [f64; 2]| Cell::Number(format!("{:.2} ± {:.2}", 100.0 * mean, 100.0 * deviation));
            [Cell::text(self.name(system))].into_iter().chain(self.over_seeds(system).map(spread)).collect::<Vec<_>>()
        });
        let caption = format!("The mean and standard deviation over {} seeds.", self.trials.len());
        Table::new(["System"].into_iter().chain(MEASURES), rows).titled("Seeds", caption)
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
        let shown = probability_columns(&data.labels);
        let mut rows = Vec::new();
        for (entry, scored) in self.systems() {
            for (at, (pair, answer)) in data.scored().pairs.iter().zip(&scored.answers).enumerate() {
                let [label, predicted] = [data.truth()[at], answer.class].map(|class| data.class_name(class));
                let texts = [&*entry.system.name, &pair.id, label, predicted];
                let probabilities = shown.iter().map(|&(_, class)| match scored.labels_only {
                    true => Cell::EMPTY,
                    false => Cell::decimal(answer.probabilities[class], 6),
                });
                let source = Cell::text(&data.scored().source_ids[at]);
                rows.push(texts.map(Cell::text).into_iter().chain(probabilities).chain([source]).collect::<Vec<_>>());
            }
        }
        let header = ["system", "id", "label", "predicted"].into_iter().chain(shown.iter().map(|(name, _)| &**name));
        Table::new(header.chain(["source_id"]), rows)
    }
}

fn quoted_scores(published: Option<&Published>) -> [Cell; 4] {
    published
        .map(Published::scores)
        .unwrap_or_default()
        .map(|score| score.map_or(Cell::EMPTY, |score| Cell::decimal(score, 2)))
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
