//! Gathers what the `report.html` of a transfer shows.

use samesay_learn::Metric;
use samesay_report::{HeatCell, HeatMap, HeatMaps, Table, TransferReport};

use super::findings::{Figure, Findings, Row};
use super::overlap::{self, Overlap};
use super::report::set_name;
use crate::config::TrainingSet;
use crate::measures::Measure;

impl Findings<'_> {
    pub(super) fn heat_maps(&self, tables: Vec<Table>) -> TransferReport {
        let mut measures: Vec<_> = self.shown_metrics().into_iter().map(|(at, metric)| self.of(metric, at)).collect();
        measures.push(self.of_overlap());
        TransferReport { title: self.plan.config.name.clone(), test_sets: self.transfer.test.clone(), measures, tables }
    }

    /// A map for each system of the metric at position `at`. Each ends with the answer that ignores the text.
    fn of(&self, metric: Metric, at: usize) -> HeatMaps {
        let cells = |row: &Row<'_>| {
            let in_test_sets = self.transfer.test.iter().zip(&row.cells);
            in_test_sets.map(|(test, figures)| cell(&figures[at], row.set, test)).collect()
        };
        let map = |rows: &[Row<'_>]| {
            let own = rows.iter().map(|row| (set_name(row.set), cells(row)));
            let constant = (self.constant.system.to_owned(), cells(&self.constant));
            HeatMap { title: rows[0].system.into(), rows: own.chain([constant]).collect() }
        };
        let mut caption = vec![self.caption(), "Under each figure is its 95% interval.".into()];
        caption.push(format!("The row {} ignores the text.", self.constant.system));
        caption.extend(overlap::remark(&self.overlaps));
        HeatMaps {
            title: metric.title(),
            caption: caption.join(" "),
            maps: self.rows.chunk_by(|a, b| a.system == b.system).map(map).collect(),
        }
    }

    fn of_overlap(&self) -> HeatMaps {
        let cell = |overlap: &Overlap<'_>| HeatCell {
            value: Some(100.0 * overlap.share()),
            detail: format!("{} same", overlap.same_pairs),
            within_corpus: is_within(Some(overlap.set), overlap.test),
        };
        let row = |overlaps: &[Overlap<'_>]| (overlaps[0].set.name(), overlaps.iter().map(cell).collect());
        let rows = self.overlaps.chunks(self.transfer.test.len()).map(row).collect();
        HeatMaps {
            title: "Overlap",
            caption: "In percent of the test pairs. Under each figure is the number that are training pairs too."
                .into(),
            maps: vec![HeatMap { title: "Test pairs that share a sentence with a training pair".into(), rows }],
        }
    }
}

fn cell(figure: &Figure, set: Option<&TrainingSet>, test: &str) -> HeatCell {
    let interval = |Measure { interval: (low, high), .. }| format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high);
    HeatCell {
        value: figure.first().map(|measure| 100.0 * measure.value),
        detail: figure.first().map(interval).unwrap_or_default(),
        within_corpus: is_within(set, test),
    }
}

fn is_within(set: Option<&TrainingSet>, test: &str) -> bool {
    set.is_some_and(|set| set.0.iter().any(|name| name == test))
}
