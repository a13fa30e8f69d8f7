//! The formats with a row to a line: CSV, TSV, JSON Lines and a JSON array.

use std::io::{self, Write};

use csv_core::{QuoteStyle, WriterBuilder};
use rayon::prelude::*;

use super::{Compressor, Field, OutputColumn};
use crate::inert;

/// The rows of a matrix that one thread formats at a time.
const BLOCK_ROWS: usize = 64;

/// Whether CSV and TSV put an apostrophe before text that a spreadsheet would run as a formula.
/// The other formats tell text from formulas, and never need one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormulaGuard {
    /// For a table that samesay composes.
    On,
    /// For rows that are copied from the user's own file.
    Off,
}

pub(super) enum Syntax {
    Delimited(Box<Delimited>),
    JsonLines,
    JsonArray,
}

impl Syntax {
    pub fn csv(guard: FormulaGuard) -> Self {
        // A spreadsheet may cut a CSV file at these too, and the piece after one could be a formula.
        Self::Delimited(Box::new(Delimited::new(b',', &[';', '\t'], guard)))
    }

    pub fn tsv(guard: FormulaGuard) -> Self {
        Self::Delimited(Box::new(Delimited::new(b'\t', &[], guard)))
    }
}

/// Cells are written by the csv crate's core, as its `Writer` cannot be told to quote a single one.
pub(super) struct Delimited {
    delimiter: u8,
    also_quoted: &'static [char],
    guard: FormulaGuard,
    quoting_if_needed: csv_core::Writer,
    quoting_always: csv_core::Writer,
}

impl Delimited {
    fn new(delimiter: u8, also_quoted: &'static [char], guard: FormulaGuard) -> Self {
        let [quoting_if_needed, quoting_always] = [QuoteStyle::Necessary, QuoteStyle::Always]
            .map(|style| WriterBuilder::new().delimiter(delimiter).quote_style(style).build());
        Self { delimiter, also_quoted, guard, quoting_if_needed, quoting_always }
    }

    fn push_row<'f>(&self, line: &mut Vec<u8>, row: impl Iterator<Item = Field<'f>>) -> io::Result<()> {
        let start = line.len();
        for field in row {
            match field {
                Field::Text(text) => self.push_text(line, text),
                Field::Missing => line.push(self.delimiter),
                number => {
                    push_json(line, number)?;
                    line.push(self.delimiter);
                }
            }
        }
        line.truncate(line.len().saturating_sub(1).max(start));
        if line.len() == start {
            // Readers skip a blank line.
            line.extend(b"\"\"");
        }
        line.push(b'\n');
        Ok(())
    }

    /// Adds the cell and the delimiter after it.
    fn push_text(&self, line: &mut Vec<u8>, text: &str) {
        let cell = if self.guard == FormulaGuard::On { inert(text) } else { text.into() };
        let writer = if cell.contains(self.also_quoted) { &self.quoting_always } else { &self.quoting_if_needed };
        let mut writer = writer.clone();
        let start = line.len();
        // At worst every byte is doubled, and there are two quotes and the delimiter.
        line.resize(start + 2 * cell.len() + 3, 0);
        let (_, _, body) = writer.field(cell.as_bytes(), &mut line[start..]);
        let (_, end) = writer.delimiter(&mut line[start + body..]);
        line.truncate(start + body + end);
    }
}

/// Numbers take the fewest digits that read back as the same number.
fn push_json(line: &mut Vec<u8>, field: Field<'_>) -> io::Result<()> {
    Ok(match field {
        Field::Missing => serde_json::to_writer(line, &()),
        Field::Text(text) => serde_json::to_writer(line, text),
        Field::Count(count) => serde_json::to_writer(line, &count),
        Field::Integer(integer) => serde_json::to_writer(line, &integer),
        Field::Number(number) => serde_json::to_writer(line, &number),
        Field::Single(number) => serde_json::to_writer(line, &number),
        Field::Flag(flag) => serde_json::to_writer(line, &flag),
    }?)
}

/// Turns rows into lines. It has no state, so that threads can share it.
struct LineFormat {
    syntax: Syntax,
    names: Vec<String>,
}

impl LineFormat {
    /// Adds the row that has `position` others before it.
    fn push<'f>(&self, line: &mut Vec<u8>, position: usize, row: impl Iterator<Item = Field<'f>>) -> io::Result<()> {
        match &self.syntax {
            Syntax::Delimited(delimited) => delimited.push_row(line, row),
            Syntax::JsonLines => {
                self.push_object(line, row)?;
                line.write_all(b"\n")
            }
            Syntax::JsonArray => {
                line.write_all(if position == 0 { b"\n" } else { b",\n" })?;
                self.push_object(line, row)
            }
        }
    }

    fn push_object<'f>(&self, line: &mut Vec<u8>, row: impl Iterator<Item = Field<'f>>) -> io::Result<()> {
        line.push(b'{');
        for (column, (name, field)) in self.names.iter().zip(row).enumerate() {
            if column > 0 {
                line.push(b',');
            }
            push_json(line, Field::Text(name))?;
            line.push(b':');
            push_json(line, field)?;
        }
        line.write_all(b"}")
    }
}

pub(super) struct TextWriter<'a> {
    out: Compressor<'a>,
    format: LineFormat,
    rows: usize,
    line: Vec<u8>,
}

impl<'a> TextWriter<'a> {
    pub fn new(mut out: Compressor<'a>, syntax: Syntax, columns: &[OutputColumn]) -> io::Result<Self> {
        let names: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
        let mut line = Vec::new();
        match &syntax {
            Syntax::Delimited(delimited) => {
                delimited.push_row(&mut line, names.iter().map(|name| Field::Text(name)))?
            }
            Syntax::JsonLines => {}
            Syntax::JsonArray => line.push(b'['),
        }
        out.write_all(&line)?;
        Ok(Self { out, format: LineFormat { syntax, names }, rows: 0, line })
    }

    pub fn write(&mut self, row: &[Field<'_>]) -> io::Result<()> {
        self.line.clear();
        self.format.push(&mut self.line, self.rows, row.iter().copied())?;
        self.rows += 1;
        self.out.write_all(&self.line)
    }

    pub fn write_matrix(&mut self, values: &[f32]) -> io::Result<()> {
        let (format, width, earlier) = (&self.format, self.format.names.len(), self.rows);
        let blocks = values.par_chunks(BLOCK_ROWS * width).enumerate().map(|(block, values)| {
            let mut lines = Vec::with_capacity(12 * values.len());
            for (row, position) in values.chunks(width).zip(earlier + block * BLOCK_ROWS..) {
                format.push(&mut lines, position, row.iter().map(|&value| Field::Single(value).finite()))?;
            }
            Ok(lines)
        });
        let blocks: Vec<_> = blocks.collect::<io::Result<_>>()?;
        self.rows += values.len() / width;
        blocks.iter().try_for_each(|lines| self.out.write_all(lines))
    }

    pub fn finish(mut self) -> io::Result<()> {
        if matches!(self.format.syntax, Syntax::JsonArray) {
            self.out.write_all(b"\n]\n")?;
        }
        self.out.finish()
    }
}
