//! Streams the pairs of a file.

use std::path::Path;

use serde::Serialize;

use crate::layout::{PairLayout, is_column_name, kept_columns};
use crate::lines::Input;
use crate::table::Mark;
use crate::{Column, Columns, Error, Row, RowFault, RowReader, spelling};

/// Two texts that may say the same thing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TextPair {
    /// The id column, else the row number from 1.
    pub id: String,
    /// The first text.
    pub a: String,
    /// The second text.
    pub b: String,
    /// The group column, where one is chosen and this row fills it.
    pub group: Option<String>,
}

/// How to read a pair file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// Which column holds what.
    pub columns: Columns,
    /// The encoding of a file without a byte-order mark, by its WHATWG name. UTF-8 by default.
    pub encoding: Option<String>,
    /// Columns to carry through, in [`Record::kept`].
    pub keep: Vec<Column>,
}

/// One row of a pair file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its place among the rows of data, from 1.
    pub row: usize,
    /// The physical line on which it starts, from 1.
    pub line: usize,
    /// Its texts, which may be empty.
    pub pair: TextPair,
    /// Its label as the file spells it, unless that is blank or there is no single label column.
    pub label: Option<String>,
    /// Its cells in the columns of [`ReadOptions::keep`], in that order.
    pub kept: Vec<String>,
}

/// The pairs of a file, in order and in constant memory.
///
/// Every row of data gives one item. An [`Error::Row`] does not end the iteration.
pub struct PairReader {
    table: RowReader,
    layout: PairLayout,
    kept: Vec<usize>,
    /// The columns besides the texts whose cells the caller uses.
    used: Vec<usize>,
}

impl PairReader {
    /// Opens a file, a folder of Parquet parts, or standard input for `-`, and finds its columns. It needs no label column.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, Error> {
        Self::from_input(Input::open(path)?, options)
    }

    pub(crate) fn from_input(input: Input, options: &ReadOptions) -> Result<Self, Error> {
        let is_name = |cell: &str| is_column_name(cell, &options.columns);
        let table = RowReader::from_input(input, options.encoding.as_deref(), &is_name)?;
        let layout = PairLayout::find(&table, &options.columns)?;
        let kept = kept_columns(&table, &options.keep)?;
        let used = [layout.id.as_slice(), layout.group.as_slice(), &kept].concat();
        Ok(Self { table, layout, kept, used })
    }

    /// Fails, naming the choices, unless exactly one column is the label.
    ///
    /// From then on, a label that cannot be read is an error of its row.
    pub fn require_label(&mut self) -> Result<(), Error> {
        self.used.push(self.layout.require_label(&self.table)?);
        Ok(())
    }

    /// The names of the kept columns as the header spells them, or `column_3` and so on without one.
    pub fn kept_names(&self) -> Vec<String> {
        let header = self.table.header().unwrap_or_default();
        let name = |column: usize| header.get(column).filter(|name| !name.is_empty()).cloned();
        self.kept.iter().map(|&column| name(column).unwrap_or_else(|| format!("column_{}", column + 1))).collect()
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        self.table.name()
    }

    /// What was skipped or assumed on opening, for the user to see.
    pub fn notes(&self) -> &[String] {
        self.table.notes()
    }

    fn record(&self, Row { number: row, line, mut cells }: Row) -> Result<Record, Error> {
        let PairLayout { text_a, text_b, id, group, .. } = self.layout;
        let (found, needed) = (cells.len(), text_a.max(text_b) + 1);
        let marks = self.table.marks();
        let nested = [(text_a, "first"), (text_b, "second")].into_iter().find(|text| marks.has(text.0, &Mark::Nested));
        let short = (found < needed).then_some(RowFault::TooShort { found, needed });
        let failed =
            [text_a, text_b].into_iter().filter_map(|at| cells.get(at)).find(|text| spelling::is_formula_error(text));
        let failed = failed.map(|text| RowFault::FormulaError(text.clone()));
        if let Some(fault) = short
            .or(nested.map(|(_, which)| RowFault::NestedText(which)))
            .or(failed)
            .or_else(|| marks.fault(&[text_a, text_b], &self.used))
        {
            return Err(Error::Row { file: self.name().to_owned(), row, line, fault });
        }
        let cell = |column: Option<usize>| cells.get(column?).filter(|cell| !cell.is_empty()).cloned();
        let label = cell(self.layout.label()).filter(|label| !spelling::is_missing(label));
        let (id, group) = (cell(id).unwrap_or_else(|| row.to_string()), cell(group));
        let kept = self.kept.iter().map(|&column| cell(Some(column)).unwrap_or_default()).collect();
        let [a, b] = [text_a, text_b].map(|column| std::mem::take(&mut cells[column]));
        Ok(Record { row, line, pair: TextPair { id, a, b, group }, label, kept })
    }
}

impl Iterator for PairReader {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let row = self.table.next()?;
            // A workbook's row may hold nothing but formulas without a value, in columns that are not read.
            let is_blank = row.as_ref().is_ok_and(|row| row.cells.iter().all(String::is_empty));
            let marks = self.table.marks();
            let texts = [self.layout.text_a, self.layout.text_b];
            if !(is_blank && marks.has_unreadable() && marks.fault(&texts, &self.used).is_none()) {
                return Some(row.and_then(|row| self.record(row)));
            }
            self.table.discount();
        }
    }
}
