//! The lines of `predictions.csv`.

use samesay_corpus::Corpus;
use samesay_engine::probability_columns;
use samesay_report::Cell;

use crate::score::Scored;

pub(crate) fn prediction_columns(data: &Corpus) -> Vec<String> {
    let mut header = ["system", "id", "label", "predicted"].map(String::from).to_vec();
    header.extend(shown_probabilities(data).into_iter().map(|(name, _)| name));
    header.push("source_id".into());
    header
}

/// The answer of the system called `name` for each scored pair, under [`prediction_columns`].
pub(crate) fn prediction_rows(data: &Corpus, name: &str, scored: &Scored) -> Vec<Vec<Cell>> {
    let (shown, mut rows) = (shown_probabilities(data), Vec::new());
    for (at, (pair, answer)) in data.scored().pairs.iter().zip(&scored.answers).enumerate() {
        let [label, predicted] = match answer.grade {
            Some(grade) => [data.scored().targets[at], grade].map(|grade| Cell::decimal(grade, 6)),
            None => [data.truth()[at], answer.class].map(|class| Cell::text(data.class_name(class))),
        };
        let cells = [Cell::text(name), Cell::text(&pair.id), label, predicted];
        let probabilities = shown.iter().map(|&(_, class)| match scored.labels_only {
            true => Cell::EMPTY,
            false => Cell::decimal(answer.probabilities[class], 6),
        });
        let source = Cell::text(&data.scored().source_ids[at]);
        rows.push(cells.into_iter().chain(probabilities).chain([source]).collect());
    }
    rows
}

fn shown_probabilities(data: &Corpus) -> Vec<(String, usize)> {
    if data.is_graded() { Vec::new() } else { probability_columns(&data.labels) }
}
