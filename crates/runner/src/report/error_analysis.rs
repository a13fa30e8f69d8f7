//! Tables III to V of Pronoza and Yagunova 2015, for any run.

use samesay_report::{Cell, Table};

use super::Findings;
use crate::phenomena::Phenomenon;
use crate::score::Scored;

const SOURCES: &str = "Phenomena marked automatic come from detectors; the others are tags that were supplied.";

/// How a system does on the pairs that were examined for one phenomenon.
struct Tally {
    pairs: usize,
    errors: usize,
    all_errors: usize,
}

impl Findings<'_> {
    fn tally(&self, phenomenon: &Phenomenon, system: &Scored) -> Tally {
        let mut tally = Tally { pairs: 0, errors: 0, all_errors: 0 };
        for ((shown, answer), &truth) in phenomenon.shown_by.iter().zip(&system.answers).zip(self.plan.data().truth()) {
            let Some(shown) = *shown else { continue };
            tally.pairs += usize::from(shown);
            tally.errors += usize::from(shown && answer.class != truth);
            tally.all_errors += usize::from(answer.class != truth);
        }
        tally
    }

    pub(super) fn phenomena_csv(&self) -> Table {
        let rows = self.systems().flat_map(|(entry, scored)| {
            self.phenomena.iter().map(|phenomenon| {
                let Tally { pairs, errors, all_errors } = self.tally(phenomenon, scored);
                let source = if phenomenon.automatic { "automatic" } else { "tagged" };
                let [system, name, source] = [&*entry.system.name, &phenomenon.name, source].map(Cell::text);
                [
                    system,
                    name,
                    source,
                    Cell::count(pairs),
                    Cell::count(errors),
                    if phenomenon.covers_all_pairs() { share(errors, pairs) } else { Cell::EMPTY },
                    share(errors, all_errors),
                ]
            })
        });
        Table::new(["system", "phenomenon", "source", "pairs", "errors", "error_rate", "share_of_errors"], rows)
    }

    pub(super) fn error_rates(&self) -> Table {
        let caption = "Of the pairs that show a phenomenon, the percentage that a system gets wrong.";
        let phenomena: Vec<_> = self.phenomena.iter().filter(|phenomenon| phenomenon.covers_all_pairs()).collect();
        self.by_phenomenon(&phenomena, |tally| share(tally.errors, tally.pairs))
            .titled("Error rate by phenomenon", format!("{caption} {SOURCES}"))
    }

    pub(super) fn error_shares(&self) -> Table {
        let caption = "Of a system's errors among the pairs that were examined, the percentage that show a phenomenon. \
                       A pair can show several.";
        self.by_phenomenon(&Vec::from_iter(&self.phenomena), |tally| share(tally.errors, tally.all_errors))
            .titled("Phenomena among the errors", format!("{caption} {SOURCES}"))
    }

    fn by_phenomenon(&self, phenomena: &[&Phenomenon], cell: impl Fn(Tally) -> Cell) -> Table {
        let row = |name: &str, cells: Vec<Cell>| [vec![Cell::text(name)], cells].concat();
        let pairs = phenomena.iter().map(|phenomenon| Cell::count(self.tally(phenomenon, &self.scores[0][0]).pairs));
        let rows = self.systems().map(|(entry, scored)| {
            row(&entry.system.name, phenomena.iter().map(|phenomenon| cell(self.tally(phenomenon, scored))).collect())
        });
        let header = ["System".to_owned()].into_iter().chain(phenomena.iter().map(|phenomenon| phenomenon.title()));
        Table::new(header, [row("(pairs that show it)", pairs.collect())].into_iter().chain(rows))
    }

    /// The pairs on which the systems do not all give the same class.
    pub(super) fn disagreements_csv(&self) -> Table {
        let (data, systems) = (self.plan.data(), &self.scores[0]);
        let differ =
            |&at: &usize| systems.iter().any(|system| system.answers[at].class != systems[0].answers[at].class);
        let rows = (0..data.scored().len()).filter(differ).map(|at| {
            let pair = &data.scored().pairs[at];
            let answers = systems.iter().map(|system| data.class_name(system.answers[at].class));
            [&*pair.id, &pair.a, &pair.b, data.class_name(data.truth()[at])]
                .into_iter()
                .chain(answers)
                .map(Cell::text)
                .collect::<Vec<_>>()
        });
        let names = self.systems().map(|(entry, _)| &*entry.system.name);
        Table::new(["id", "text_a", "text_b", "label"].into_iter().chain(names), rows)
    }
}

fn share(part: usize, whole: usize) -> Cell {
    if whole == 0 { Cell::EMPTY } else { Cell::decimal(100.0 * part as f64 / whole as f64, 1) }
}
