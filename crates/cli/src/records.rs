//! Writes rows under named columns, as CSV or as JSON Lines.

use std::io::{self, Write};

use samesay_corpus::inert;

/// How rows are written.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum RowFormat {
    #[default]
    Csv,
    Jsonl,
}

/// One value of a row.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    Missing,
    Text(&'a str),
    Count(usize),
    Number(f64),
    Flag(bool),
}

/// A stream of rows.
pub struct Records<'a> {
    out: &'a mut dyn Write,
    format: RowFormat,
    columns: Vec<String>,
    line: Vec<u8>,
}

impl<'a> Records<'a> {
    /// CSV without `columns` has no header.
    pub fn new(out: &'a mut dyn Write, format: RowFormat, columns: Vec<String>) -> io::Result<Self> {
        let mut records = Self { out, format, columns: columns.clone(), line: Vec::new() };
        if matches!(format, RowFormat::Csv) && !columns.is_empty() {
            records.write(columns.iter().map(|name| Field::Text(name)))?;
        }
        Ok(records)
    }

    pub fn write<'f>(&mut self, fields: impl IntoIterator<Item = Field<'f>>) -> io::Result<()> {
        let (line, is_json) = (&mut self.line, matches!(self.format, RowFormat::Jsonl));
        line.clear();
        line.extend(is_json.then_some(b'{'));
        for (at, field) in fields.into_iter().enumerate() {
            if is_json {
                serde_json::to_writer(&mut *line, &self.columns[at])?;
                line.push(b':');
            }
            match field {
                Field::Missing if is_json => line.extend(b"null"),
                Field::Missing => {}
                Field::Text(text) if is_json => serde_json::to_writer(&mut *line, text)?,
                Field::Text(text) if text.contains([',', ';', '\t', '"', '\n', '\r']) => {
                    write!(line, "\"{}\"", inert(text).replace('"', "\"\""))?;
                }
                Field::Text(text) => line.extend(inert(text).as_bytes()),
                Field::Count(count) => write!(line, "{count}")?,
                Field::Number(number) => serde_json::to_writer(&mut *line, &number)?,
                Field::Flag(flag) => write!(line, "{flag}")?,
            }
            line.push(b',');
        }
        line.pop();
        line.extend(is_json.then_some(b'}'));
        line.push(b'\n');
        self.out.write_all(line)
    }
}
