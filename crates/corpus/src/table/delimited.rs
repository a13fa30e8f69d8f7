//! CSV, TSV and their kin.

use super::Content;
use super::dialect::Dialect;
use super::heading::Heading;
use super::records::{Record, Records};
use crate::error::excerpt;
use crate::lines::{Input, Line, Lines, unreadable};
use crate::{Error, RowFault};

/// The dialect is judged from this many lines, or this many bytes if that is less.
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;

pub(super) fn read(
    input: Input,
    encoding: Option<&str>,
    is_column_name: &dyn Fn(&str) -> bool,
) -> Result<Content, Error> {
    let file = input.name.clone();
    let mut lines = Lines::new(input, encoding)?;
    let mut sample = take_sample(&mut lines).map_err(unreadable(&file))?;
    let declared = sample.first().and_then(|line| declared_delimiter(&line.text));
    if declared.is_some() {
        sample.remove(0);
    }

    let names = |record: &Record| record.split.cells.iter().filter(|cell| is_column_name(cell)).count();
    let mut dialect = Dialect::detect(&sample, declared, &|record| names(record) >= 2);
    let records = dialect.records(&sample);
    let Heading { titles, has_header } = Heading::find(&records, &dialect, &names);
    let above = titles + usize::from(has_header);
    let garbled = records.iter().all(|record| matches!(record.fault, Some(RowFault::Undecodable(_))));
    for record in records.iter().take(above.max(usize::from(garbled))) {
        if let Some(fault) = record.fault.clone() {
            return Err(Error::Line { file, line: record.line, fault });
        }
    }

    let describe = |record: &Record, role: &str| {
        let text = excerpt(record.split.cells.join(" ").trim());
        format!("{file}: line {} is taken for {role}: {text}", record.line)
    };
    let mut notes: Vec<_> = records[..titles].iter().map(|title| describe(title, "a title")).collect();
    let header = has_header.then(|| {
        let record = &records[titles];
        if names(record) == 0 {
            notes.push(describe(record, "the header"));
        }
        dialect.width = record.split.filled();
        dialect.numeric.retain(|&column| column < dialect.width);
        record.split.cells[..dialect.width].to_vec()
    });

    // Files that were joined end to end repeat their header.
    let repeated = header.clone();
    let is_repeat = move |record: &Record| {
        let cells = record.split.cells.iter().map(|cell| cell.trim_start_matches('\u{feff}'));
        repeated.as_ref().is_some_and(|header| cells.take(record.split.filled()).eq(header))
    };
    let width = dialect.width;
    let rows = Records::new(sample.into_iter().map(Ok).chain(lines), dialect.clone())
        .skip(above)
        .filter(move |record| !record.as_ref().is_ok_and(&is_repeat))
        .map(move |record| record.map(|record| record.into_row(&dialect)));
    Ok(Content { header, width, notes, rows: Box::new(rows) })
}

/// The first lines, from the first that is not blank.
fn take_sample(lines: &mut Lines) -> std::io::Result<Vec<Line>> {
    let (mut sample, mut bytes) = (Vec::new(), 0);
    while sample.len() < SAMPLE_LINES && (bytes < SAMPLE_BYTES || sample.len() < 3) {
        let Some(line) = lines.next().transpose()? else { break };
        if !sample.is_empty() || !line.text.trim().is_empty() {
            bytes += line.text.len();
            sample.push(line);
        }
    }
    Ok(sample)
}

/// The separator that Excel's first line, `sep=;`, declares.
fn declared_delimiter(line: &str) -> Option<char> {
    let (key, value) = line.trim_matches('"').split_once('=')?;
    let delimiter = value.chars().next().filter(|&first| value.chars().all(|c| c == first))?;
    key.eq_ignore_ascii_case("sep").then_some(delimiter)
}
