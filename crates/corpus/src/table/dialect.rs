//! How a delimited file is written, judged from its first lines.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::records::{Record, Records};
use super::split::{Quoting, Split};
use crate::lines::Line;
use crate::spelling;

/// From the most to the least common in prose. The later one wins a tie.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

/// The separator and quoting of a file, and the look of its rows.
#[derive(Clone)]
pub(super) struct Dialect {
    pub delimiter: char,
    pub quoting: Quoting,
    /// The number of columns; 0 while unknown.
    pub width: usize,
    /// The columns that hold numbers or truth values.
    pub numeric: Vec<usize>,
    /// The values of the last column, if each is one word, as labels are.
    pub last_words: BTreeSet<String>,
    /// Whether every row has more cells than there are columns, if only empty ones.
    pub overflows: bool,
    /// Whether the file puts a space after its separators.
    padded: bool,
}

impl Dialect {
    /// The dialect that reads `sample` best, among those with the `declared` separator if any.
    pub fn detect(sample: &[Line], declared: Option<char>, is_header: &dyn Fn(&Record) -> bool) -> Self {
        let mut best = Self::plain(DELIMITERS[0]);
        let mut best_score = (false, 0);
        for delimiter in declared.map_or(DELIMITERS.to_vec(), |delimiter| vec![delimiter]) {
            let mut dialect = Self::plain(delimiter);
            let records = dialect.records(sample);
            let header = records.iter().position(is_header);
            let body = &records[header.map_or(0, |header| header + 1)..];
            let (usual_width, count) = commonest_width(body);
            dialect.width = header.map_or(usual_width, |header| records[header].split.filled());
            dialect.learn_rows(body);
            // Prose has no tabs, so rows with tabs count however ragged they are.
            let tabbed = body.iter().filter(|record| record.split.cells.len() > 1).count();
            let support = if delimiter == '\t' && 2 * tabbed > body.len() { usize::MAX } else { count };
            let score = (header.is_some(), support);
            if declared.is_some() || (score >= best_score && score > (false, 0)) {
                (best, best_score) = (dialect, score);
            }
        }
        best.width = best.width.max(1);
        if best.delimiter == '\t' {
            let records = best.records(sample);
            let stray: usize = records.iter().map(|record| record.split.stray).sum();
            if stray > 0 && stray >= records.iter().map(|record| record.split.enclosed).sum() {
                best.quoting = Quoting::Bare;
            }
        }
        best
    }

    /// The look of rows that are already cut into cells, given where their header is.
    pub fn of_cells(records: &[Record], header: Option<usize>) -> Self {
        // Like tabs, the borders of cells never fall inside a text.
        let mut dialect = Self::plain('\t');
        let body = &records[header.map_or(0, |header| header + 1)..];
        dialect.width = header.map_or(commonest_width(body).0, |header| records[header].split.filled()).max(1);
        dialect.learn_rows(body);
        dialect
    }

    fn plain(delimiter: char) -> Self {
        Self {
            delimiter,
            quoting: Quoting::Quoted,
            width: 0,
            numeric: Vec::new(),
            last_words: BTreeSet::new(),
            overflows: false,
            padded: false,
        }
    }

    fn learn_rows(&mut self, body: &[Record]) {
        let splits = body.iter().map(|record| &record.split);
        let mut rows: Vec<_> = splits.clone().filter(|row| row.cells.len() == self.width).collect();
        self.overflows = rows.is_empty();
        if self.overflows {
            rows = splits.filter(|row| row.cells.len() > self.width).collect();
        }
        self.padded = 2 * rows.iter().filter(|row| row.spaced > 0).count() > rows.len();
        let last = rows.iter().filter_map(|row| row.cells.get(self.width.checked_sub(1)?));
        if last.clone().all(|cell| !cell.contains(' ')) {
            self.last_words = last.filter(|cell| !cell.is_empty()).cloned().collect();
        }
        let is_numeric = |&column: &usize| {
            let cells = rows.iter().map(|row| &row.cells[column]);
            let cells: Vec<_> = cells.filter(|cell| !spelling::is_missing(cell)).collect();
            let numbers = cells.iter().filter(|cell| spelling::value(cell).is_some()).count();
            // One exception is allowed for, since it may be a header.
            numbers > 0 && numbers + 1 + cells.len() / 20 >= cells.len()
        };
        self.numeric = (0..self.width).filter(is_numeric).collect();
    }

    /// The records of lines that are already in memory, and so cannot fail to be read.
    pub fn records(&self, sample: &[Line]) -> Vec<Record> {
        Records::new(sample.iter().cloned().map(Ok), self.clone()).flatten().collect()
    }

    pub fn split(&self, text: &str) -> Split {
        Split::new(text, self.delimiter, self.quoting)
    }

    /// Whether a line, taken alone, looks like a complete row of this file.
    pub fn is_whole_row(&self, row: &Split) -> bool {
        let complete = self.width > 1 && row.cells.len() >= self.width && row.filled() <= self.width;
        complete && (self.delimiter == '\t' || !(self.cuts_prose(row) || self.has_words_for_numbers(row)))
    }

    /// Whether a separator in this row has a space after it, as in prose and not elsewhere in the file.
    pub fn cuts_prose(&self, row: &Split) -> bool {
        self.delimiter != '\t' && !self.padded && row.spaced > 0
    }

    /// Whether a numeric column holds something else in this row.
    pub fn has_words_for_numbers(&self, row: &Split) -> bool {
        let mut cells = self.numeric.iter().filter_map(|&column| row.cells.get(column));
        cells.any(|cell| !spelling::is_missing(cell) && spelling::value(cell).is_none())
    }
}

/// The commonest number of cells above 1 (the smaller of equals), and how many records have it.
fn commonest_width(records: &[Record]) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    for record in records.iter().filter(|record| record.split.cells.len() > 1) {
        *counts.entry(record.split.cells.len()).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(width, count)| (count, Reverse(width))).unwrap_or((0, 0))
}
