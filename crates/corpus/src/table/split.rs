//! Cuts one record into cells.
//!
//! The csv crate accepts any quote without complaint, so a stray one swallows the rows after it.
//! Here a quote counts only if it opens a cell and is closed at that cell's end (RFC 4180); any
//! other quote is part of the text.

use super::Marks;

/// What a double quote at the start of a cell means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    /// It encloses the cell.
    Quoted,
    /// It is text.
    Bare,
}

/// The cells of a record, and what was seen on the way.
#[derive(Default)]
pub(super) struct Split {
    /// Unquoted and trimmed.
    pub cells: Vec<String>,
    pub marks: Marks,
    /// The columns whose cells were in well-formed quotes, in order.
    pub quoted: Vec<usize>,
    /// A cell opens a quote that a later line may close.
    pub open: bool,
    /// A line break was found outside quotes, so the text is more than one record.
    pub overruns: bool,
    /// Cells in well-formed quotes, those with a doubled quote inside counting twice.
    pub enclosed: usize,
    /// Cells with a quote that a quoting program would not have written.
    pub stray: usize,
    /// Unquoted cells after the first that begin with a space, as prose does after a comma.
    pub spaced: usize,
    /// A cell opens a quote and has `\"` inside.
    pub backslash: bool,
}

impl Split {
    pub fn new(text: &str, delimiter: char, quoting: Quoting) -> Self {
        let mut split = Self::default();
        let mut rest = Some(text);
        while let Some(text) = rest.filter(|_| split.cells.len() < super::MAX_COLUMNS) {
            rest = split.take_cell(text, delimiter, quoting);
        }
        split
    }

    /// The number of cells up to the last that is not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Takes the first cell of `text`, and returns what follows its delimiter.
    fn take_cell<'a>(&mut self, text: &'a str, delimiter: char, quoting: Quoting) -> Option<&'a str> {
        let is_padding = |c: char| c.is_whitespace() && c != delimiter && c != '\n';
        let opened = text.trim_start_matches(is_padding).strip_prefix('"');
        if let Some(inside) = opened.filter(|_| quoting == Quoting::Quoted) {
            match closing_quote(inside) {
                None => self.open = true,
                Some(end) => {
                    let (cell, after) = (&inside[..end], inside[end + 1..].trim_start_matches(is_padding));
                    if after.is_empty() || after.starts_with(delimiter) {
                        self.enclosed += 1 + usize::from(cell.contains('"'));
                        self.quoted.push(self.cells.len());
                        self.push(&cell.replace("\"\"", "\""));
                        return after.strip_prefix(delimiter);
                    }
                    self.backslash |= cell.ends_with('\\');
                }
            }
        }
        let (cell, rest) = text.split_once(delimiter).map_or((text, None), |(a, b)| (a, Some(b)));
        self.overruns |= !self.open && cell.contains('\n');
        self.stray += usize::from(cell.contains('"'));
        let spaced = !self.cells.is_empty() && cell.starts_with(' ') && !cell.trim().is_empty();
        self.spaced += usize::from(spaced);
        self.push(cell);
        rest
    }

    fn push(&mut self, cell: &str) {
        self.cells.push(self.marks.trim(self.cells.len(), cell));
    }
}

/// The position of the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        if !text[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
