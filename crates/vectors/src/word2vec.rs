//! word2vec's text and binary formats, fastText's `.vec` (the same text) and GloVe (without its header).

use std::io::{BufRead, Cursor, Read};

use crate::bytes::{floats, read_up_to};
use crate::error::Fault;
use crate::table::VectorTableWriter;

/// Room for the widest vector in text.
const MAX_LINE: u64 = 1 << 20;
const BOM: &[u8] = b"\xef\xbb\xbf";

pub(crate) fn convert(mut input: impl BufRead, table: &mut VectorTableWriter) -> Result<(), Fault> {
    let start = read_up_to(&mut input, MAX_LINE)?;
    let start = start.strip_prefix(BOM).unwrap_or(&start);
    let blank_lines = start.iter().take_while(|byte| byte.is_ascii_whitespace()).filter(|&&byte| byte == b'\n').count();
    let start = start.trim_ascii_start();
    if start.is_empty() {
        return Err(Fault::format("it is empty"));
    }
    let (first, rest) = split_line(start);
    let header = fields(first).map(parse::<usize>).collect::<Option<Vec<_>>>();
    let Some(&[count, dimensions]) = header.as_deref() else {
        let dimensions = fields(first).skip(1).filter_map(parse::<f32>).count();
        if dimensions == 0 {
            return Err(Fault::format("its first line is neither two counts nor a word and its numbers"));
        }
        table.set_dimensions(dimensions)?;
        return read_text(Cursor::new(start).chain(input), dimensions, blank_lines + 1, table).map(drop);
    };
    table.set_dimensions(dimensions)?;
    let input = Cursor::new(rest).chain(input);
    let found = if is_text(rest, dimensions) {
        read_text(input, dimensions, blank_lines + 2, table)?
    } else {
        read_binary(input, dimensions, table)?
    };
    if found != count {
        let verdict = if found < count { "it is cut short: " } else { "" };
        return Err(Fault::Format(format!("{verdict}its first line promises {count} vectors, and it holds {found}")));
    }
    Ok(())
}

/// Whether what follows the header is text: it starts with a good line, or is free of raw bytes.
fn is_text(start: &[u8], dimensions: usize) -> bool {
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let is_utf8 = str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    parse_line(split_line(start).0, &mut vec![0.0; dimensions]).is_some() || is_utf8 && !start.iter().any(is_control)
}

fn read_text(
    mut input: impl BufRead,
    dimensions: usize,
    first_line: usize,
    table: &mut VectorTableWriter,
) -> Result<usize, Fault> {
    let (mut line, mut values, mut count) = (Vec::new(), vec![0.0; dimensions], 0);
    for number in first_line.. {
        line.clear();
        if input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.trim_ascii().is_empty() {
            continue;
        }
        let word = parse_line(&line, &mut values)
            .ok_or_else(|| Fault::Format(format!("line {number} is not a word and {dimensions} numbers")))?;
        table.index.push(word)?;
        table.push_row(&values)?;
        count += 1;
    }
    Ok(count)
}

/// Fills `values` and returns the word. It reads from the right, as some of GloVe's words hold spaces.
fn parse_line<'a>(line: &'a [u8], values: &mut [f32]) -> Option<&'a [u8]> {
    let mut rest = line;
    for value in values.iter_mut().rev() {
        let (before, field) = split_last_field(rest)?;
        (rest, *value) = (before, parse(field)?);
    }
    let word = rest.trim_ascii();
    let has_extra_number = split_last_field(word).is_some_and(|(_, field)| parse::<f32>(field).is_some());
    (!has_extra_number).then_some(word)
}

fn read_binary(mut input: impl BufRead, dimensions: usize, table: &mut VectorTableWriter) -> Result<usize, Fault> {
    let (mut word, mut bytes, mut values, mut count) = (Vec::new(), vec![0; 4 * dimensions], Vec::new(), 0);
    loop {
        word.clear();
        input.by_ref().take(MAX_LINE).read_until(b' ', &mut word)?;
        // Some writers end each vector with a line break.
        if word.trim_ascii().is_empty() && input.fill_buf()?.is_empty() {
            return Ok(count);
        }
        input.read_exact(&mut bytes)?;
        values.clear();
        values.extend(floats(&bytes));
        table.index.push(word.trim_ascii())?;
        table.push_row(&values)?;
        count += 1;
    }
}

fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|&byte| byte == b'\n').map_or(text.len(), |end| end + 1))
}

fn split_last_field(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_end();
    let space = text.iter().rposition(u8::is_ascii_whitespace)?;
    Some((&text[..space], &text[space + 1..]))
}

fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty())
}

fn parse<T: std::str::FromStr>(field: &[u8]) -> Option<T> {
    str::from_utf8(field).ok()?.parse().ok()
}
