//! Reads the classes, probabilities or grades in a table of predictions.

use samesay_corpus::{Corpus, Row, classes_against, is_missing, parse_number};
use samesay_engine::{Prediction, probability_columns};

use crate::data::Sheet;

/// How far from 1 a row's probabilities may add up to, for each class: they may be rounded to two decimals.
const ROUNDING: f64 = 0.0051;

/// What a table says of each of its rows.
pub(super) struct Answers {
    pub predictions: Vec<Prediction>,
    /// Whether it has no probabilities.
    pub labels_only: bool,
}

impl Answers {
    /// Without `predicted`, the most probable class is the answer.
    pub fn read(sheet: &Sheet, corpus: &Corpus) -> Result<Self, String> {
        if let Some(range) = corpus.scored().grade_range() {
            return Ok(Self { predictions: grades(sheet, range)?, labels_only: false });
        }
        let (classes, probabilities) = (classes(sheet, corpus)?, probabilities(sheet, corpus)?);
        let labels_only = probabilities.is_none();
        let predictions = match (classes, probabilities) {
            (Some(classes), Some(probabilities)) => {
                refuse_contradiction(sheet, &classes, &probabilities)?;
                let answer = |(class, probabilities)| Prediction { class, ..Prediction::most_probable(probabilities) };
                classes.into_iter().zip(probabilities).map(answer).collect()
            }
            (Some(classes), None) => {
                classes.into_iter().map(|class| Prediction::certain(class, corpus.labels.names().len())).collect()
            }
            (None, Some(probabilities)) => probabilities.into_iter().map(Prediction::most_probable).collect(),
            (None, None) => {
                return Err(format!("{} has no answers; give `predicted`, or {}", sheet.name, expected(corpus)));
            }
        };
        Ok(Self { predictions, labels_only })
    }
}

/// Fails if the probabilities of two classes cannot be those of the positive one: they call every negative answer
/// positive, and no higher threshold explains that.
fn refuse_contradiction(sheet: &Sheet, classes: &[usize], probabilities: &[Vec<f64>]) -> Result<(), String> {
    let rows = || classes.iter().zip(probabilities).filter(|(_, all)| all.len() == 2);
    let of_class = |class: usize| rows().filter(move |(own, _)| **own == class).map(|(_, all)| all[1]);
    let least_positive = of_class(1).fold(f64::INFINITY, f64::min);
    if of_class(0).all(|negative| negative >= 0.5) && of_class(0).any(|negative| negative > least_positive) {
        let cause = "the probability must be that of the positive class, not of the class predicted";
        return Err(format!("{}: the probabilities contradict `predicted`; {cause}", sheet.name));
    }
    Ok(())
}

/// The columns of probabilities that samesay itself would write.
fn expected(corpus: &Corpus) -> String {
    let names: Vec<_> = probability_columns(&corpus.labels).iter().map(|(name, _)| format!("`{name}`")).collect();
    names.join(", ")
}

/// Whether any row has a value in this column.
fn is_filled(sheet: &Sheet, column: usize) -> bool {
    sheet.rows.iter().any(|row| !is_missing(row.cell(column)))
}

fn filled_column(sheet: &Sheet, name: &str) -> Option<usize> {
    sheet.column(name).filter(|&column| is_filled(sheet, column))
}

/// The grades as they are given: a correlation does not need them on the scale of the labels.
fn grades(sheet: &Sheet, range: [f64; 2]) -> Result<Vec<Prediction>, String> {
    let missing = || format!("{} has no answers; give each pair's grade in `predicted`", sheet.name);
    // A classifier's `predicted` is only 0 or 1, so its probability is its grade.
    let column = filled_column(sheet, "probability").or(filled_column(sheet, "predicted")).ok_or_else(missing)?;
    let of_row = |row: &Row| match parse_number(row.cell(column)) {
        Some(grade) => Ok(Prediction { grade: Some(grade), ..Prediction::graded(grade, range) }),
        None => Err(sheet.wrong_cell(row, column, "a number, such as 3.5")),
    };
    sheet.rows.iter().map(of_row).collect()
}

fn classes(sheet: &Sheet, corpus: &Corpus) -> Result<Option<Vec<usize>>, String> {
    let Some(column) = filled_column(sheet, "predicted") else { return Ok(None) };
    let labels: Vec<_> = sheet.rows.iter().map(|row| row.cell(column)).collect();
    let wrong = |position: usize| {
        let expected = format!("one of the classes {}", corpus.labels.names().join(", "));
        sheet.wrong_cell(&sheet.rows[position], column, &expected)
    };
    classes_against(&labels, &corpus.labels, &corpus.label_options).map(Some).map_err(wrong)
}

/// Each row's probability of each class, if the table has them.
fn probabilities(sheet: &Sheet, corpus: &Corpus) -> Result<Option<Vec<Vec<f64>>>, String> {
    let single = filled_column(sheet, "probability");
    if let Some(column) = single.filter(|_| corpus.labels.positive().is_some()) {
        let both = |row| probability(sheet, row, column).map(|positive| vec![1.0 - positive, positive]);
        return sheet.rows.iter().map(both).collect::<Result<_, _>>().map(Some);
    }
    let Some(columns) = class_columns(sheet, corpus)? else { return Ok(None) };
    let of_row = |row: &Row| {
        let all = columns.iter().map(|&column| probability(sheet, row, column)).collect::<Result<Vec<_>, _>>()?;
        let sum: f64 = all.iter().sum();
        if (sum - 1.0).abs() > ROUNDING * all.len() as f64 {
            return Err(format!("{}, line {}: the probabilities add up to {sum:.3}, not to 1", sheet.name, row.line));
        }
        Ok(all)
    };
    sheet.rows.iter().map(of_row).collect::<Result<_, _>>().map(Some)
}

/// The `p_<label>` column of each class, if the table has any such column.
fn class_columns(sheet: &Sheet, corpus: &Corpus) -> Result<Option<Vec<usize>>, String> {
    let named = sheet.header.iter().zip(0..).filter_map(|(name, column)| Some((name.strip_prefix("p_")?, column)));
    let (labels, columns): (Vec<_>, Vec<_>) = named.filter(|&(_, column)| is_filled(sheet, column)).unzip();
    if columns.is_empty() {
        return Ok(None);
    }
    let classes = classes_against(&labels, &corpus.labels, &corpus.label_options).unwrap_or_default();
    let count = corpus.labels.names().len();
    let column_of = |class| classes.iter().position(|&own| own == class).map(|at| columns[at]);
    match (0..count).map(column_of).collect() {
        Some(ordered) if columns.len() == count => Ok(Some(ordered)),
        _ => Err(format!("the `p_` columns of {} are not one for each class; give {}", sheet.name, expected(corpus))),
    }
}

fn probability(sheet: &Sheet, row: &Row, column: usize) -> Result<f64, String> {
    let number = parse_number(row.cell(column)).filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| sheet.wrong_cell(row, column, "a probability from 0 to 1, such as 0.25"))
}
