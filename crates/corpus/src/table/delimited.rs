//! CSV, TSV and their kin.

use super::dialect::Dialect;
use super::heading::{Heading, count_names};
use super::records::Records;
use super::{Content, SAMPLE_ROWS, read_ahead};
use crate::error::unreadable;
use crate::lines::{Input, Lines};
use crate::{Error, RowFault};

pub(super) fn read(
    input: Input,
    encoding: Option<&str>,
    is_column_name: &dyn Fn(&str) -> bool,
) -> Result<Content, Error> {
    let file = input.name.clone();
    let mut lines =
        Lines::new(input, encoding)?.skip_while(|line| line.as_ref().is_ok_and(|line| line.text.trim().is_empty()));
    let mut sample = read_ahead(&mut lines, SAMPLE_ROWS, |line| line.text.len()).map_err(unreadable(&file))?;
    let declared = sample.first().and_then(|line| declared_delimiter(&line.text));
    if declared.is_some() {
        sample.remove(0);
    }

    let names = count_names(is_column_name);
    let dialect = Dialect::detect(&sample, declared, &|record| names(record) >= 2);
    let records = dialect.records(&sample);
    let heading = Heading::find(&records, &dialect, &names);
    let above = heading.titles + usize::from(heading.has_header);
    let garbled = records.iter().all(|record| matches!(record.fault, Some(RowFault::Undecodable(_) | RowFault::Nul)));
    for record in records.iter().take(above.max(usize::from(garbled))) {
        if let Some(fault) = record.fault.clone() {
            return Err(Error::Line { file, line: record.line, fault });
        }
    }

    let lines = sample.into_iter().map(Ok).chain(lines);
    Ok(heading.top(&file, &records, &names).content(dialect, |dialect| Records::new(lines, dialect.clone())))
}

/// The separator that Excel's first line, `sep=;`, declares.
fn declared_delimiter(line: &str) -> Option<char> {
    let (key, value) = line.trim_matches('"').split_once('=')?;
    let delimiter = value.chars().next().filter(|&first| value.chars().all(|c| c == first))?;
    key.eq_ignore_ascii_case("sep").then_some(delimiter)
}
