//! ParaPhraser's XML: each `<paraphrase>` is a row, and each `<value name="…">` in it a cell.

use std::io::{self, BufReader, Read, Take};
use std::ops::Range;

use encoding_rs::UTF_8;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Content, Format, Mark, Marks, PREVIEW, RawRow, read_ahead};
use crate::error::{Cause, FinalFault, excerpt, unreadable};
use crate::limits::MAX_LINE;
use crate::lines::{Input, decode};
use crate::{Error, RowFault};

/// Always columns, so that a field which the first records lack is still read from the later ones.
const FIELDS: [&str; 7] = ["id", "id_1", "id_2", "text_1", "text_2", "jaccard", "class"];
const OPENINGS: [&str; 3] = ["<?xml", "<data>", "<corpus>"];

/// Whether a file that starts with these bytes is XML.
pub(super) fn recognises(start: &[u8]) -> bool {
    let (text, ..) = UTF_8.decode(start);
    OPENINGS.iter().any(|opening| text.trim_start().starts_with(opening))
}

/// The file is decoded like any other: its declaration, which says `UTF8`, is not consulted.
pub(super) fn read(input: Input, encoding: Option<&str>) -> Result<Content, Error> {
    let (Input { name, bytes, .. }, encoding) = decode(input, encoding)?;
    let mut reader = Reader::from_reader(BufReader::new(bytes).take(0));
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document { reader, encoding: encoding.name(), line: 1, depth: 0 };
    let mut records = std::iter::from_fn(move || document.next_record().transpose());

    let size = |record: &Record| record.fields.iter().map(|(name, text)| name.len() + text.len()).sum();
    let first = read_ahead(&mut records, PREVIEW, size).map_err(unreadable(&name))?;
    if first.is_empty() {
        return Err(Error::Unsupported { file: name, format: "XML without ParaPhraser's <paraphrase> elements" });
    }
    let mut header = FIELDS.map(String::from).to_vec();
    for (field, _) in first.iter().flat_map(|record| &record.fields) {
        if !header.contains(field) {
            header.push(field.clone());
        }
    }
    let columns = header.clone();
    let rows = first.into_iter().map(Ok).chain(records).map(move |record| Ok(record?.into_row(&columns)));
    Ok(Content {
        format: Format::Xml,
        width: header.len(),
        header: Some(header),
        notes: Vec::new(),
        rows: Box::new(rows),
    })
}

/// Where each record of a document lies.
pub(crate) fn record_spans(text: &str) -> io::Result<Vec<Range<usize>>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut spans = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event().map_err(io::Error::other)? {
            Event::Start(tag) if tag.name().as_ref() == "paraphrase" => {
                reader.read_to_end(tag.name()).map_err(io::Error::other)?;
                spans.push(start..reader.buffer_position() as usize);
            }
            Event::Eof => return Ok(spans),
            _ => {}
        }
    }
}

/// One `<paraphrase>`: the line on which it opens, and its names and values.
struct Record {
    line: usize,
    fields: Vec<(String, String)>,
}

impl Record {
    const MAX_FIELDS: usize = 100;

    fn into_row(self, columns: &[String]) -> RawRow {
        let mut marks = Marks::default();
        let text = |column| self.fields.iter().find(|(name, _)| name == column).map_or("", |(_, text)| text);
        let cells = columns.iter().enumerate().map(|(index, column)| marks.trim(index, text(column))).collect();
        if self.fields.iter().any(|(name, _)| !columns.contains(name)) {
            marks.add(columns.len(), Mark::Inexact("a value whose name the first records lack"));
        }
        RawRow { line: self.line, cells, fault: None, marks }
    }

    fn open_field(&mut self, tag: &BytesStart) -> Result<(), Cause> {
        let name = tag.try_get_attribute("name").map_err(malformed)?;
        let name = name.ok_or("a <value> has no name; write it like <value name=\"text_1\">")?.value.into_owned();
        if self.fields.iter().any(|(earlier, _)| *earlier == name) {
            return Err(format!("a <paraphrase> has two values named {}; remove one", excerpt(name)).into());
        }
        if self.fields.len() == Self::MAX_FIELDS {
            return Err(
                format!("a <paraphrase> has more than {} values; remove the unused ones", Self::MAX_FIELDS).into()
            );
        }
        self.fields.push((name, String::new()));
        Ok(())
    }
}

/// A document being read. Any fault in it is final, since what follows cannot be trusted.
struct Document {
    reader: Reader<Take<BufReader<Box<dyn Read + Send>>>>,
    encoding: &'static str,
    line: usize,
    /// How many elements are open.
    depth: usize,
}

impl Document {
    fn next_record(&mut self) -> io::Result<Option<Record>> {
        self.reader.get_mut().set_limit(MAX_LINE as u64);
        self.parse_record().map_err(|fault| {
            let fault = match self.reader.get_ref().limit() {
                0 => format!("a record is longer than {} MB; shorten it", MAX_LINE >> 20).into(),
                _ => fault,
            };
            io::Error::new(io::ErrorKind::InvalidData, FinalFault { line: self.line, cause: fault })
        })
    }

    fn parse_record(&mut self) -> Result<Option<Record>, Cause> {
        let mut record: Option<Record> = None;
        let mut in_value = false;
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            let event = self.reader.read_event_into(&mut buffer).map_err(|error| match error {
                quick_xml::Error::Encoding(_) => RowFault::Undecodable(self.encoding).into(),
                quick_xml::Error::Io(cause) => cause.into(),
                other => malformed(other),
            })?;
            let line = self.line;
            self.line += event.matches('\n').count();
            let value = record.as_mut().filter(|_| in_value).and_then(|record| record.fields.last_mut());
            match (event, value) {
                (Event::Text(text), Some((_, value))) => value.push_str(&text.xml10_content()),
                (Event::CData(text), Some((_, value))) => value.push_str(&text.xml10_content()),
                (Event::GeneralRef(name), Some((_, value))) => {
                    value.push_str(&unescape(&format!("&{};", &*name)).map_err(malformed)?);
                }
                (Event::Start(_), Some(_)) => return Err("a <value> holds an element; write its `<` as &lt;".into()),
                (Event::Start(tag), None) => {
                    self.depth += 1;
                    match (tag.name().0, &mut record) {
                        ("paraphrase", None) => record = Some(Record { line, fields: Vec::new() }),
                        ("paraphrase", Some(_)) => return Err("a <paraphrase> is inside another; close it".into()),
                        ("value", Some(record)) => {
                            record.open_field(&tag)?;
                            in_value = true;
                        }
                        _ => {}
                    }
                }
                (Event::End(tag), _) => {
                    self.depth = self.depth.saturating_sub(1);
                    in_value = false;
                    if tag.name().0 == "paraphrase" {
                        return Ok(record);
                    }
                }
                (Event::Eof, _) if self.depth == 0 && self.reader.get_ref().limit() > 0 => return Ok(None),
                (Event::Eof, _) => return Err("the XML is cut short inside an element; get a whole copy".into()),
                _ => {}
            }
        }
    }
}

fn malformed(cause: impl std::fmt::Display) -> Cause {
    format!("the XML is malformed or cut short ({cause}); correct it, or get a whole copy").into()
}
