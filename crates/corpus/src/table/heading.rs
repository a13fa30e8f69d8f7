//! Tells titles, the header and the first row of data apart.

use super::dialect::Dialect;
use super::records::Record;

/// Titles and the header are looked for among this many records.
const REACH: usize = 30;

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
            names(record) > 0
                || dialect.has_words_for_numbers(&record.split)
                || (dialect.numeric.is_empty() && is_terse(record, &records[index + 1..]))
        };
        let full = top.iter().position(|record| record.split.filled() >= dialect.width);
        if let Some(titles) = full.filter(|&index| is_header(index)) {
            return Self { titles, has_header: true };
        }
        let titles = top.iter().position(|record| record.split.filled() > 1).unwrap_or(0);
        Self { titles, has_header: titles < records.len() && is_header(titles) }
    }
}

/// Whether a record is all single words, while every record below it has longer texts.
fn is_terse(record: &Record, below: &[Record]) -> bool {
    let has_phrase = |record: &Record| record.split.cells.iter().any(|cell| cell.contains(' '));
    !has_phrase(record) && !below.is_empty() && below.iter().all(has_phrase)
}
