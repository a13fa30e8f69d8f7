//! JSON Lines, or one JSON array: each object is a row, and its keys are the columns.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader};
use std::ops::Range;

use encoding_rs::UTF_8;
use serde_json::{Map, Value};

use super::damage::damaged;
use super::{Content, Format, MAX_COLUMNS, Mark, Marks, RawRow, SAMPLE_ROWS, read_ahead};
use crate::error::unreadable;
use crate::limits::MAX_LINE;
use crate::lines::{Input, Line, Lines, decode};
use crate::{Error, RowFault};

/// Whether a file that starts with these bytes is JSON.
pub(super) fn recognises(start: &[u8]) -> bool {
    let opening: String = UTF_8.decode(start).0.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    ["{\"", "{}", "[{"].contains(&opening.as_str())
}

pub(super) fn read(input: Input, start: &[u8], encoding: Option<&str>) -> Result<Content, Error> {
    let file = input.name.clone();
    let is_array = UTF_8.decode(start).0.trim_start().starts_with('[');
    let format = if is_array { Format::JsonArray } else { Format::JsonLines };
    let texts: Box<dyn Iterator<Item = io::Result<Line>> + Send> = if is_array {
        let (input, encoding) = decode(input, encoding)?;
        let mut array = Array::new(BufReader::new(input.bytes), encoding.name());
        Box::new(std::iter::from_fn(move || array.next_element().transpose()))
    } else {
        Box::new(Lines::new(input, encoding)?)
    };
    let mut texts = texts.filter(|line| !line.as_ref().is_ok_and(|line| line.text.trim().is_empty()));
    let first = read_ahead(&mut texts, SAMPLE_ROWS, |line| line.text.len()).map_err(unreadable(&file))?;

    let (mut header, mut columns) = (Vec::new(), HashMap::new());
    for (key, _) in first.iter().flat_map(parse).flatten() {
        if header.len() < MAX_COLUMNS && !columns.contains_key(&key) {
            columns.insert(key.clone(), header.len());
            header.push(key.trim().to_owned());
        }
    }
    if let Some(line) = first.first().filter(|_| header.is_empty()) {
        return Err(match parse(line) {
            Ok(_) => Error::Empty { file },
            Err(fault) => Error::Line { file, line: line.number, fault },
        });
    }
    let rows = first.into_iter().map(Ok).chain(texts).map(move |line| Ok(row(&line?, &columns)));
    Ok(Content { format, width: header.len(), header: Some(header), notes: Vec::new(), rows: Box::new(rows) })
}

fn parse(line: &Line) -> Result<Map<String, Value>, RowFault> {
    if let Some(fault) = &line.fault {
        return Err(fault.clone());
    }
    // Files that were joined end to end keep their byte-order marks.
    let text = line.text.trim_start_matches('\u{feff}');
    serde_json::from_str(&without_non_finite(text)).map_err(|cause| {
        let cause = cause.to_string();
        RowFault::NotAnObject(cause.split(" at line ").next().unwrap_or_default().chars().take(100).collect())
    })
}

/// Python writes `NaN`, `Infinity` and `-Infinity`, which JSON lacks. They become `null` and the texts of those words.
fn without_non_finite(text: &str) -> Cow<'_, str> {
    const WORDS: [(&str, &str); 3] = [("NaN", "null"), ("-Infinity", "\"-Infinity\""), ("Infinity", "\"Infinity\"")];
    if !WORDS.iter().any(|(word, _)| text.contains(word)) {
        return text.into();
    }
    let (mut strict, mut rest) = (String::new(), text);
    let (mut quoted, mut escaped) = (false, false);
    while let Some(character) = rest.chars().next() {
        if let Some((word, value)) = WORDS.iter().find(|(word, _)| !quoted && rest.starts_with(word)) {
            strict += value;
            rest = &rest[word.len()..];
            continue;
        }
        quoted ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        strict.push(character);
        rest = &rest[character.len_utf8()..];
    }
    strict.into()
}

fn row(line: &Line, columns: &HashMap<String, usize>) -> RawRow {
    let mut cells = vec![String::new(); columns.len()];
    let mut marks = Marks::default();
    let object = match parse(line) {
        Ok(object) => object,
        Err(fault) => return RawRow { line: line.number, cells, fault: Some(fault), marks },
    };
    let may_be_rounded = has_long_number(&line.text);
    for (key, value) in object {
        let Some(&column) = columns.get(&key) else {
            marks.add(columns.len(), Mark::Inexact("a key that the first objects lack"));
            continue;
        };
        match value {
            Value::Number(_) => marks.add(column, Mark::Number),
            Value::Bool(_) => marks.add(column, Mark::Flag),
            Value::Array(_) | Value::Object(_) => marks.add(column, Mark::Nested),
            Value::Null | Value::String(_) => {}
        }
        cells[column] = match value {
            Value::String(text) => marks.trim_present(column, &text),
            other => written(&key, other, &line.text, may_be_rounded),
        };
    }
    RawRow { line: line.number, cells, fault: None, marks }
}

/// `may_be_rounded` says whether the `object` has any number that is too long for a float.
fn written(key: &str, value: Value, object: &str, may_be_rounded: bool) -> String {
    match value {
        Value::Null => String::new(),
        Value::Number(number) => {
            let shortest = number.to_string();
            let float = number.as_f64().filter(|_| number.is_f64() && may_be_rounded);
            let full = float.and_then(|float| digits(key, float, object));
            let is_exact = |full: &str| full.contains(['.', 'e', 'E']) && significant(full) == significant(&shortest);
            full.filter(|full| !is_exact(full)).map_or(shortest, str::to_owned)
        }
        other => other.to_string(),
    }
}

/// Whether a text has a run of more digits than any float can hold.
fn has_long_number(text: &str) -> bool {
    text.as_bytes().split(|byte| !byte.is_ascii_digit() && *byte != b'.').any(|run| run.len() > f64::DIGITS as usize)
}

/// A number's digits, without its exponent and the zeros around them.
fn significant(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
}

/// A number as it is written after its key, since the parser rounds it to 64 bits.
fn digits<'a>(key: &str, rounded: f64, object: &'a str) -> Option<&'a str> {
    object.split(&Value::from(key).to_string()).skip(1).find_map(|after| {
        let written = after.trim_start().strip_prefix(':')?.split([',', '}']).next()?.trim();
        (written.parse() == Ok(rounded)).then_some(written)
    })
}

/// Where each element of an array lies.
pub(crate) fn element_spans(text: &str) -> io::Result<Vec<Range<usize>>> {
    let mut array = Array::new(text.as_bytes(), UTF_8.name());
    let mut spans = Vec::new();
    while let Some(element) = array.next_element()? {
        // The comma or bracket after the element has been read too.
        let start = text.len() - array.bytes.len() - 1 - element.text.len();
        if !element.text.trim().is_empty() {
            spans.push(start..start + element.text.trim_end().len());
        }
    }
    Ok(spans)
}

/// Cuts an array into its elements without holding it in memory, which serde does only by callback.
struct Array<R> {
    bytes: R,
    encoding: &'static str,
    line: usize,
    /// How many brackets are open.
    depth: usize,
}

impl<R: BufRead> Array<R> {
    fn new(bytes: R, encoding: &'static str) -> Self {
        Self { bytes, encoding, line: 1, depth: 0 }
    }

    fn next_element(&mut self) -> io::Result<Option<Line>> {
        let (mut element, mut number) = (Vec::new(), self.line);
        let (mut quoted, mut escaped) = (false, false);
        let fault = |line, cause| damaged("JSON", format!("line {line}: {cause}"));
        loop {
            let Some(&byte) = self.bytes.fill_buf()?.first() else {
                return if self.depth == 0 { Ok(None) } else { Err(fault(number, "the array is never closed")) };
            };
            self.bytes.consume(1);
            self.line += usize::from(byte == b'\n');
            match (byte, self.depth) {
                _ if quoted => (quoted, escaped) = (escaped || byte != b'"', !escaped && byte == b'\\'),
                _ if element.is_empty() && byte.is_ascii_whitespace() => continue,
                (b'[', 0) => {
                    self.depth = 1;
                    continue;
                }
                (_, 0) => return Err(fault(self.line, "text follows the array")),
                (b',' | b']', 1) => {
                    self.depth -= usize::from(byte == b']');
                    let fault = str::from_utf8(&element).err().map(|_| RowFault::Undecodable(self.encoding));
                    return Ok(Some(Line { number, text: String::from_utf8_lossy(&element).into_owned(), fault }));
                }
                (b'"', _) => quoted = true,
                (b'[' | b'{', _) => self.depth += 1,
                (b']' | b'}', 2..) => self.depth -= 1,
                _ => {}
            }
            if element.is_empty() {
                number = self.line;
            }
            element.push(byte);
            if element.len() > MAX_LINE {
                return Err(fault(number, "an element is too long or never closed"));
            }
        }
    }
}
