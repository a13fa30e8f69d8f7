//! Tells titles, the header and the first row of data apart.

use std::io;

use super::dialect::Dialect;
use super::records::Record;
use super::{Content, Format, Mark};
use crate::error::excerpt;

/// Titles and the header are looked for among this many records.
const REACH: usize = 30;
/// Words that people name columns of text with.
const CAPTION_WORDS: &str = "text sentence question phrase wording version string headline title query statement \
                             original source target reference candidate paraphrase rewrite rewritten revised edited \
                             old new before after first second left right input output \
                             текст предложение вопрос фраза заголовок оригинал парафраз";
const MAX_CAPTION_WORDS: usize = 4;

/// The records above the data.
pub(super) struct Heading {
    /// How many records come before the header, or before the data if there is no header.
    pub titles: usize,
    /// Whether the record after the titles is a header.
    pub has_header: bool,
}

impl Heading {
    /// `names` counts the expected column names among the cells of a record.
    pub fn find(records: &[Record], dialect: &Dialect, names: &dyn Fn(&Record) -> usize) -> Self {
        let top = &records[..records.len().min(REACH)];
        let is_data = |record: &Record| {
            !dialect.numeric.is_empty()
                && record.split.filled() == dialect.width
                && dialect.is_whole_row(&record.split)
                && !dialect.has_words_for_numbers(&record.split)
        };
        if let Some(titles) = top.iter().position(|record| names(record) >= 2)
            && (titles < 2 || !top[..titles].iter().all(is_data))
        {
            return Self { titles, has_header: true };
        }
        // Without known names, a header is a row that is unlike those below it.
        let is_header = |index: usize| {
            let record = &records[index];
            let below = &records[index + 1..];
            let is_odd = names(record) > 0 || (dialect.numeric.is_empty() && is_terse(record, below));
            let is_odd = is_odd || is_captions(record, below);
            dialect.has_words_for_numbers(&record.split) || (is_odd && !resembles(record, below, dialect))
        };
        let full = top.iter().position(|record| record.split.filled() >= dialect.width);
        if let Some(titles) = full.filter(|&index| is_header(index)) {
            return Self { titles, has_header: true };
        }
        let titles = top.iter().position(|record| record.split.filled() > 1).unwrap_or(0);
        let has_header = titles < records.len() && is_header(titles);
        // Under one known name, rows of several cells are texts with a separator in them.
        if !has_header && titles > 0 && dialect.delimiter != '\t' && names(&top[0]) == 1 {
            return Self { titles: 0, has_header: true };
        }
        Self { titles, has_header }
    }

    /// The header among the first `records` of a file, and notes on what was assumed.
    pub fn top(&self, file: &str, records: &[Record], names: &dyn Fn(&Record) -> usize) -> Top {
        let describe = |record: &Record, role: &str| {
            let text = excerpt(record.split.cells.join(" ").trim());
            format!("{file}: line {} is taken for {role}: {text}", record.line)
        };
        let mut notes: Vec<_> = records[..self.titles].iter().map(|title| describe(title, "a title")).collect();
        let header = self.has_header.then(|| {
            let record = &records[self.titles];
            if names(record) < 2 {
                notes.push(describe(record, "the header"));
            }
            record.split.cells[..record.split.filled()].to_vec()
        });
        if let Some(first) = records.get(self.titles).filter(|_| !self.has_header) {
            notes.push(describe(first, "data, so the file is read as having no header"));
        }
        let header_cells = if self.has_header { records[self.titles].split.cells.len() } else { 0 };
        Top { length: self.titles + usize::from(self.has_header), header, header_cells, notes }
    }
}

/// What stands above the data.
pub(super) struct Top {
    /// In records.
    length: usize,
    header: Option<Vec<String>>,
    /// With any empty ones at its end.
    header_cells: usize,
    notes: Vec<String>,
}

impl Top {
    /// The table below. `records` gives every record of the file, once the header has settled the dialect.
    pub fn content<R>(self, mut dialect: Dialect, records: impl FnOnce(&Dialect) -> R) -> Content
    where
        R: Iterator<Item = io::Result<Record>> + Send + 'static,
    {
        let Self { length, header, header_cells, notes } = self;
        let width = header.as_ref().map_or(dialect.width, Vec::len);
        let format = Format::Delimited(dialect.delimiter);
        if dialect.width != width {
            dialect.last_words.clear();
        }
        dialect.width = width;
        dialect.numeric.retain(|&column| column < width);
        // Files that were joined end to end repeat their header.
        let has_header = header.is_some();
        let repeated = header.clone();
        let is_repeat = move |record: &Record| {
            let cells = record.split.cells.iter().map(|cell| cell.trim_start_matches('\u{feff}'));
            repeated.as_ref().is_some_and(|header| cells.take(record.split.filled()).eq(header))
        };
        let records = records(&dialect);
        let into_row = move |mut record: Record| {
            if record.split.filled() > width || record.split.cells.len() > width.max(header_cells) {
                record.split.marks.add(width, Mark::Surplus);
            }
            record.into_row(&dialect, has_header)
        };
        let rows = records
            .skip(length)
            .filter(move |record| !record.as_ref().is_ok_and(&is_repeat))
            .map(move |record| record.map(&into_row));
        Content { format, header, width, notes, rows: Box::new(rows) }
    }
}

/// Counts the expected column names among the cells of a record.
pub(super) fn count_names(is_column_name: &dyn Fn(&str) -> bool) -> impl Fn(&Record) -> usize {
    move |record| record.split.cells.iter().filter(|cell| is_column_name(cell)).count()
}

/// Whether a record has numbers where the rows below have them, or shares a value, such as a label, with one.
fn resembles(record: &Record, below: &[Record], dialect: &Dialect) -> bool {
    let cells = &record.split.cells;
    let is_number = |&column: &usize| cells.get(column).is_some_and(|cell| cell.parse::<f64>().is_ok());
    let shares = |other: &Record| {
        let others = &other.split.cells;
        cells != others && cells.iter().zip(others).any(|(a, b)| !a.is_empty() && a == b)
    };
    (!dialect.numeric.is_empty() && dialect.numeric.iter().all(is_number)) || below.iter().any(shares)
}

/// Whether a record is all single words, while every record below it has longer texts.
fn is_terse(record: &Record, below: &[Record]) -> bool {
    let has_phrase = |record: &Record| record.split.cells.iter().any(|cell| cell.contains(' '));
    !has_phrase(record) && !below.is_empty() && below.iter().all(has_phrase)
}

/// Whether a record has no sentence and two names such as `Old text`, while nearly all below have a sentence.
fn is_captions(record: &Record, below: &[Record]) -> bool {
    let has_sentence = |record: &Record| {
        let is_sentence = |cell: &String| {
            cell.ends_with(['.', '?', '!', '…', '。', '？', '！'])
                || cell.split_whitespace().count() > MAX_CAPTION_WORDS
        };
        record.split.cells.iter().any(is_sentence)
    };
    let is_caption = |cell: &&String| {
        let cell = cell.to_lowercase();
        let mut words = cell.split(|c: char| !c.is_alphabetic());
        words.any(|word| CAPTION_WORDS.split_whitespace().any(|known| known == word.strip_suffix('s').unwrap_or(word)))
    };
    !has_sentence(record)
        && record.split.cells.iter().filter(is_caption).count() >= 2
        && 5 * below.iter().filter(|record| has_sentence(record)).count() > 4 * below.len()
}
