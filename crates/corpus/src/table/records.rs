//! Joins physical lines into records, so that a quoted cell can span lines but a stray quote
//! cannot swallow rows.

use std::collections::VecDeque;
use std::io;

use super::dialect::Dialect;
use super::split::{Quoting, Split};
use super::{RawRow, extra};
use crate::RowFault;
use crate::limits::MAX_LINE;
use crate::lines::Line;

/// The most lines that one record can span.
const MAX_SPAN: usize = 1000;

/// One record that is not blank.
pub(super) struct Record {
    pub line: usize,
    pub split: Split,
    pub fault: Option<RowFault>,
}

impl Record {
    pub fn into_row(mut self, dialect: &Dialect, has_header: bool) -> RawRow {
        let backslash = self.split.backslash.then_some(RowFault::BackslashQuote);
        let fault = self.fault.or(backslash).or_else(|| extra::check(&mut self.split, dialect, has_header));
        RawRow { line: self.line, cells: self.split.cells, fault, marks: self.split.marks }
    }
}

/// The records of a stream of lines.
pub(super) struct Records<L> {
    lines: L,
    ahead: VecDeque<Line>,
    dialect: Dialect,
}

impl<L: Iterator<Item = io::Result<Line>>> Records<L> {
    pub fn new(lines: L, dialect: Dialect) -> Self {
        Self { lines, ahead: VecDeque::new(), dialect }
    }

    fn peek(&mut self, index: usize) -> io::Result<Option<&Line>> {
        if index == self.ahead.len() {
            self.ahead.extend(self.lines.next().transpose()?);
        }
        Ok(self.ahead.get(index))
    }

    fn record(&mut self, first: Line) -> io::Result<Record> {
        let mut split = self.dialect.split(&first.text);
        let mut fault = first.fault;
        if split.open {
            if let Some((whole, more)) = self.continued(&first.text, &split)? {
                split = whole;
                for line in self.ahead.drain(..more) {
                    fault = fault.or(line.fault);
                }
            }
        } else if split.enclosed > 0 && split.cells.len() < self.dialect.width {
            // One text may open a quote and the next happen to close one.
            let bare = Split::new(&first.text, self.dialect.delimiter, Quoting::Bare);
            if self.dialect.is_whole_row(&bare) {
                split = bare;
            }
        }
        Ok(Record { line: first.number, split, fault })
    }

    /// The record that a line with an open quote begins, and how many more lines it takes.
    /// `None` if the quote is a stray one.
    fn continued(&mut self, first: &str, alone: &Split) -> io::Result<Option<(Split, usize)>> {
        let mut text = first.to_owned();
        for index in 0..MAX_SPAN {
            let Some(line) = self.peek(index)?.filter(|_| text.len() <= MAX_LINE) else { break };
            text.push('\n');
            text.push_str(&line.text);
            // Doubled quotes close nothing.
            if !line.text.replace("\"\"", "").contains('"') {
                continue;
            }
            let whole = self.dialect.split(&text);
            if whole.overruns {
                break;
            }
            if !whole.open {
                let is_row = |text| self.dialect.is_whole_row(&self.dialect.split(text));
                let swallows =
                    self.dialect.is_whole_row(alone) && self.ahead.range(..=index).any(|line| is_row(&line.text));
                // Stray quotes would hardly leave a full row with several well-quoted cells.
                let is_quoted = whole.enclosed > 1 && whole.stray == 0 && whole.cells.len() == self.dialect.width;
                return Ok((is_quoted || !swallows).then_some((whole, index + 1)));
            }
        }
        Ok(None)
    }
}

impl<L: Iterator<Item = io::Result<Line>>> Iterator for Records<L> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = self.ahead.pop_front().map(Ok).or_else(|| self.lines.next())?;
            match line.and_then(|line| self.record(line)) {
                Ok(record) if record.split.filled() == 0 => {}
                record => return Some(record),
            }
        }
    }
}
