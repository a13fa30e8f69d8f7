//! Writes the rows in another format, if that can hold every cell.

use std::collections::HashSet;
use std::io;

use crate::copy::Original;
use crate::error::excerpt;
use crate::table::{Mark, Marks};
use crate::{Field, FieldKind, FormulaGuard, Row, TableKind, TableWriter};

/// A 64-bit float, which is Excel's only kind of number, holds any number of this many digits.
const SAFE_DIGITS: usize = 15;

/// A cell as text, and as a value of its own type.
#[derive(Clone, Copy)]
struct Cell<'a> {
    text: &'a str,
    value: Field<'a>,
}

pub(super) fn convert(original: &Original, kept: &[bool], kind: TableKind) -> io::Result<Vec<u8>> {
    let labels = original.row_labels()?;
    let mut names = names(original);
    let width = names.len();
    names.extend(labels.iter().map(|(heading, _)| heading.clone()));
    check_distinct(&names, kind)?;
    let no_marks = Marks::default();
    let mut rows = Vec::new();
    for (position, row) in original.rows.iter().enumerate().filter(|&(position, _)| kept[position]) {
        let label =
            labels.as_ref().map(|(_, texts)| Cell { text: &texts[position], value: number(&texts[position], kind) });
        let cells = cells(row, original.marks.get(position).unwrap_or(&no_marks), width, kind);
        let cells = cells.map(|cells| cells.into_iter().chain(label).collect::<Vec<_>>());
        rows.push(cells.map_err(|(column, content)| {
            let place = names.get(column).map(|name| format!(" in the column {}", excerpt(name))).unwrap_or_default();
            let number = row.number;
            io::Error::other(format!(
                "row {number} has {content}{place}, which a copy in {kind} would not keep; name an output in the input's own format"
            ))
        })?);
    }

    // Parquet has one type for a column, and delimited text no types at all.
    let kinds: Vec<_> = (0..names.len()).map(|column| shared_kind(rows.iter().map(|row| row[column]))).collect();
    let columns: Vec<_> = kinds.iter().zip(names).map(|(kind, name)| kind.column(name)).collect();
    let mut bytes = Vec::new();
    let mut writer = TableWriter::with_guard(&mut bytes, kind.into(), &columns, FormulaGuard::Off)?;
    for row in rows {
        writer.write(row.into_iter().zip(&kinds).map(|(cell, &shared)| match kind {
            TableKind::Csv | TableKind::Tsv => cell.of_kind(FieldKind::Text),
            TableKind::Parquet => cell.of_kind(shared),
            TableKind::JsonLines | TableKind::Json | TableKind::Xlsx => cell.value,
        }))?;
    }
    writer.finish()?;
    Ok(bytes)
}

/// A name for every column, and for every extra cell.
fn names(original: &Original) -> Vec<String> {
    let filled = |row: &Row| row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let width = original.rows.iter().map(filled).fold(original.width, usize::max);
    let mut names = original.header.clone().unwrap_or_default();
    if width == 1 && names.is_empty() {
        names.push("text".to_owned());
    }
    names.extend((names.len()..width).map(|column| format!("column_{}", column + 1)));
    names
}

fn check_distinct(names: &[String], kind: TableKind) -> io::Result<()> {
    let needs_distinct = matches!(kind, TableKind::JsonLines | TableKind::Json | TableKind::Parquet);
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|name| needs_distinct && !seen.insert(*name)) {
        return Err(io::Error::other(format!("two columns are named {}, which {kind} cannot hold", excerpt(name))));
    }
    Ok(())
}

/// A row's cells, or the column and the content of one that would be lost.
fn cells<'a>(row: &'a Row, marks: &'a Marks, width: usize, kind: TableKind) -> Result<Vec<Cell<'a>>, (usize, &'a str)> {
    let plain = |text: &'a str| Cell { text, value: if text.is_empty() { Field::Missing } else { Field::Text(text) } };
    let mut cells: Vec<_> = (0..width).map(|column| plain(row.cells.get(column).map_or("", String::as_str))).collect();
    for (column, mark) in marks.iter() {
        let text = cells.get(*column).map_or("", |cell| cell.text);
        let marked = match mark {
            Mark::Exact(text) => Cell { text, value: Field::Text(text) },
            Mark::Number => Cell { text, value: number(text, kind) },
            Mark::Float => Cell { text, value: float(text) },
            Mark::Class(text) => Cell { text, value: number(text, kind) },
            Mark::Flag => Cell { text, value: Field::Flag(text == "true") },
            Mark::MayBeCut(_) | Mark::Surplus => continue,
            Mark::Nested => return Err((*column, "a list or an object")),
            Mark::Binary => return Err((*column, "bytes that are not text")),
            Mark::Unreadable(_) => return Err((*column, "a formula with no saved value")),
            Mark::Inexact(content) => return Err((*column, content)),
        };
        if let Some(cell) = cells.get_mut(*column) {
            *cell = marked;
        }
    }
    Ok(cells)
}

/// A number that would lose digits stays text.
fn number(text: &str, kind: TableKind) -> Field<'_> {
    let holds_every_integer = is_safe(text) || kind != TableKind::Xlsx;
    let is_exact = |number: f64| is_safe(text) || (text.contains(['.', 'e', 'E']) && is_shortest(number, text));
    match (text.parse::<i64>(), text.parse::<usize>(), text.parse::<f64>()) {
        (Ok(integer), ..) if holds_every_integer => Field::Integer(integer),
        (_, Ok(count), _) if holds_every_integer => Field::Count(count),
        (.., Ok(number)) if is_exact(number) => float(text),
        _ => Field::Text(text),
    }
}

/// Not every format has an infinity, so it stays text.
fn float(text: &str) -> Field<'_> {
    match text.parse::<f64>() {
        Ok(number) if number.is_nan() => Field::Missing,
        Ok(number) if number.is_finite() => Field::Number(number),
        _ => Field::Text(text),
    }
}

fn is_safe(number: &str) -> bool {
    number.bytes().filter(u8::is_ascii_digit).count() <= SAFE_DIGITS
}

/// Whether `text` is how Rust or JSON writes this float.
fn is_shortest(number: f64, text: &str) -> bool {
    number.to_string() == text || serde_json::to_string(&number).is_ok_and(|written| written == text)
}

/// The kind that holds every cell of a column.
fn shared_kind<'a>(cells: impl Iterator<Item = Cell<'a>> + Clone) -> FieldKind {
    let present = cells.filter(|cell| cell.value != Field::Missing);
    let fits = |kind: &FieldKind| {
        present.clone().all(|cell| match (cell.value, kind) {
            (Field::Integer(_), FieldKind::Number) => is_safe(cell.text),
            (Field::Integer(_), FieldKind::Integer) | (Field::Number(_), FieldKind::Number) => true,
            (Field::Flag(_), FieldKind::Flag) => true,
            _ => false,
        })
    };
    let typed = [FieldKind::Integer, FieldKind::Number, FieldKind::Flag].into_iter().find(fits);
    typed.filter(|_| present.clone().next().is_some()).unwrap_or(FieldKind::Text)
}

impl<'a> Cell<'a> {
    fn of_kind(self, kind: FieldKind) -> Field<'a> {
        match (self.value, kind) {
            (Field::Missing, _) => Field::Missing,
            (_, FieldKind::Text) => Field::Text(self.text),
            (Field::Integer(integer), FieldKind::Number) => Field::Number(integer as f64),
            (value, _) => value,
        }
    }
}
