//! Cuts rows out of a file of text. What stays is its own bytes, in any encoding.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::Original;
use crate::lines::{encoding_of, terminator};
use crate::table::{Format, json, paraphraser};
use crate::{Row, TableKind};

/// A file as text.
struct Decoded<'a> {
    encoding: &'static Encoding,
    /// Its byte-order mark, if it has one.
    mark: &'a [u8],
    /// What follows the mark.
    bytes: &'a [u8],
    text: Cow<'a, str>,
}

impl<'a> Decoded<'a> {
    fn new(original: &'a Original) -> io::Result<Self> {
        let encoding = encoding_of(&original.bytes, original.encoding.as_deref()).map_err(io::Error::other)?;
        let mark = Encoding::for_bom(&original.bytes).map_or(0, |(_, length)| length);
        let (mark, bytes) = original.bytes.split_at(mark);
        Ok(Self { encoding, mark, bytes, text: encoding.decode_without_bom_handling(bytes).0 })
    }
}

pub(super) fn copy(original: &Original, kept: &[bool]) -> io::Result<Vec<u8>> {
    let Decoded { encoding, mark, bytes, text } = Decoded::new(original)?;
    let mut spans = spans(original, &text)?;
    if original.format == Format::JsonArray && spans.len() == kept.len() {
        spans = with_commas(spans, kept);
    }
    if spans.len() != kept.len() || (encoding == UTF_8 && text.len() != bytes.len()) {
        return Err(io::Error::other("its rows cannot be told apart; save it as CSV or JSON Lines in UTF-8"));
    }

    let cuts = spans.into_iter().zip(kept).filter(|(_, is_kept)| !**is_kept);
    let mut borders: Vec<_> = cuts.flat_map(|(span, _)| [span.start, span.end]).collect();
    if encoding != UTF_8 {
        to_encoded_offsets(&mut borders, bytes, encoding);
    }
    let borders = [&[0], &borders[..], &[bytes.len()]].concat();
    let mut copy = mark.to_vec();
    for stretch in borders.chunks(2) {
        copy.extend(&bytes[stretch[0]..stretch[1]]);
    }
    Ok(copy)
}

/// Turns JSON Lines into one array, or an array into JSON Lines, with each object as it is written.
pub(super) fn regroup_json(original: &Original, kept: &[bool], kind: TableKind) -> io::Result<Vec<u8>> {
    let text = Decoded::new(original)?.text;
    let spans = spans(original, &text)?.into_iter().zip(kept).filter(|(_, is_kept)| **is_kept);
    // In JSON a line break is never inside a string.
    let objects = spans.map(|(span, _)| text[span].trim_start_matches('\u{feff}').trim().replace(['\r', '\n'], ""));
    let regrouped: String = if kind == TableKind::Json {
        format!("[\n{}\n]\n", objects.collect::<Vec<_>>().join(",\n"))
    } else {
        objects.map(|object| object + "\n").collect()
    };
    Ok(regrouped.into_bytes())
}

/// Where each row lies in the text.
fn spans(original: &Original, text: &str) -> io::Result<Vec<Range<usize>>> {
    match original.format {
        Format::JsonArray => json::element_spans(text),
        Format::Xml => paraphraser::record_spans(text),
        _ => Ok(line_spans(text, &original.rows)),
    }
}

/// Each row's lines, up to the next row.
fn line_spans(text: &str, rows: &[Row]) -> Vec<Range<usize>> {
    let breaks = text.match_indices(char::from(terminator(text.as_bytes())));
    let lines: Vec<_> = std::iter::once(0).chain(breaks.map(|(at, _)| at + 1)).collect();
    let starts: Vec<_> = rows.iter().map(|row| lines[row.line - 1]).chain([text.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Each element with the comma after it, or after the last one that stays, with the comma before it.
fn with_commas(elements: Vec<Range<usize>>, kept: &[bool]) -> Vec<Range<usize>> {
    let last_kept = kept.iter().rposition(|&is_kept| is_kept).unwrap_or(0);
    let span = |(index, element): (usize, &Range<usize>)| {
        if index > last_kept {
            elements[index - 1].end..element.end
        } else {
            element.start..elements.get(index + 1).filter(|_| index < last_kept).map_or(element.end, |next| next.start)
        }
    };
    elements.iter().enumerate().map(span).collect()
}

/// Turns ascending offsets in the decoded text into offsets in `bytes`.
fn to_encoded_offsets(offsets: &mut [usize], bytes: &[u8], encoding: &'static Encoding) {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut read, mut decoded) = (0, 0);
    for offset in offsets {
        while decoded < *offset && read < bytes.len() {
            let (_, _, written, _) = decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 16], false);
            decoded += written;
            read += 1;
        }
        *offset = read;
    }
}
