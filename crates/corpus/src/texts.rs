//! A list of single texts: the lines of a text file, or one column of a table.

use std::path::Path;

use crate::layout::{id_column, is_text_name, text_column};
use crate::lines::{Input, Lines};
use crate::spelling::is_formula_error;
use crate::table::unpacked;
use crate::{Column, Error, Row, Table};

/// A file with one of these endings is a table, gzipped or not.
const TABLES: [&str; 7] = ["csv", "tsv", "jsonl", "ndjson", "json", "parquet", "xlsx"];

/// How to read a list of texts.
#[derive(Clone, Debug, Default)]
pub struct TextOptions {
    /// The column of texts. Giving it, or `id`, makes any file a table.
    pub column: Option<Column>,
    /// The column of the user's own ids.
    pub id: Option<Column>,
    /// As in [`crate::ReadOptions`].
    pub encoding: Option<String>,
}

/// Every line or record of a file, blank ones included, so that positions are line numbers.
pub struct Texts {
    /// What the reading assumed, for the user to see.
    pub notes: Vec<String>,
    name: String,
    options: TextOptions,
    bytes: Vec<u8>,
    rows: Vec<Row>,
    /// For a table: its header, and the columns of the text and the id.
    table: Option<(Option<Vec<String>>, usize, Option<usize>)>,
}

impl Texts {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path, options: &TextOptions) -> Result<Self, Error> {
        let mut input = Input::open(path)?;
        let endings = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let ending = endings.trim_end_matches(".gz").rsplit_once('.').map(|(_, ending)| ending);
        let is_table =
            options.column.is_some() || options.id.is_some() || ending.is_some_and(|ending| TABLES.contains(&ending));
        Self::parse(input.name.clone(), input.peek(usize::MAX)?, options, is_table)
    }

    fn parse(name: String, bytes: Vec<u8>, options: &TextOptions, is_table: bool) -> Result<Self, Error> {
        let (input, encoding) = (Input::from_bytes(&name, bytes.clone()), options.encoding.as_deref());
        let mut texts =
            Self { notes: Vec::new(), name, options: options.clone(), bytes, rows: Vec::new(), table: None };
        if is_table {
            let table = Table::from_input(input, encoding, &|cell| is_text_name(cell, [&options.column, &options.id]))?;
            let id = options.id.as_ref().map(|column| id_column(&table, column)).transpose()?;
            texts.table =
                Some((table.header().map(<[_]>::to_vec), text_column(&table, options.column.as_ref(), id)?, id));
            texts.notes = table.notes().to_vec();
            texts.rows = table.collect::<Result<_, _>>()?;
        } else {
            let lines = Lines::new(unpacked(input)?, encoding)?.texts(&texts.name)?;
            texts.rows =
                lines.into_iter().zip(1..).map(|(text, line)| Row { number: line, line, cells: vec![text] }).collect();
        }
        if texts.texts().iter().all(|text| text.trim().is_empty()) {
            Err(Error::Empty { file: texts.name })
        } else {
            Ok(texts)
        }
    }

    /// The text of each line or record.
    pub fn texts(&self) -> Vec<&str> {
        (0..self.rows.len()).map(|position| self.text(position)).collect()
    }

    /// The text at a position, from 0. A formula that failed is blank, so that it matches nothing.
    pub fn text(&self, position: usize) -> &str {
        let text = self.cell(position, self.table.as_ref().map_or(0, |&(_, text, _)| text));
        if is_formula_error(text) { "" } else { text }
    }

    /// The user's id at a position, if the options name a column of ids.
    pub fn id(&self, position: usize) -> Option<&str> {
        Some(self.cell(position, self.table.as_ref()?.2?))
    }

    fn cell(&self, position: usize, column: usize) -> &str {
        self.rows[position].cells.get(column).map_or("", String::as_str)
    }

    /// The file's own bytes without the rows at the sorted positions `removed`. `None` where rows are
    /// not whole lines of bytes, as in a workbook; [`Texts::cells_without`] serves there.
    pub fn bytes_without(&self, removed: &[usize]) -> Option<Vec<u8>> {
        let mut lines: Vec<&[u8]> = self.bytes.split_inclusive(|&byte| byte == b'\n').collect();
        for &position in removed {
            let end = self.rows.get(position + 1).map_or(lines.len(), |next| next.line.saturating_sub(1));
            lines.get_mut(self.rows[position].line.checked_sub(1)?..end)?.fill(&[]);
        }
        // Reading the result back shows whether the rows were lines.
        let copy = Self::parse(self.name.clone(), lines.concat(), &self.options, self.table.is_some());
        let nothing_left = || self.cells_without(removed).1.all(|cells| cells.concat().trim().is_empty());
        match copy {
            Ok(copy) if copy.cells_without(&[]).1.eq(self.cells_without(removed).1) => Some(copy.bytes),
            Err(Error::Empty { .. }) if nothing_left() => Some(lines.concat()),
            _ => None,
        }
    }

    /// The header, if there is one, and the cells of every row but those at the sorted positions `removed`.
    pub fn cells_without(&self, removed: &[usize]) -> (Option<&[String]>, impl Iterator<Item = &[String]>) {
        let kept = self.rows.iter().enumerate().filter(|(position, _)| removed.binary_search(position).is_err());
        (self.table.as_ref().and_then(|(header, ..)| header.as_deref()), kept.map(|(_, row)| &row.cells[..]))
    }

    /// Whether the file is a table, and not lines of text.
    pub fn is_table(&self) -> bool {
        self.table.is_some()
    }
}
