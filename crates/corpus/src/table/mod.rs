//! A header and a stream of rows of cells, whatever the file's format.
//!
//! A format is a function from an input to a [`Content`]; `read_file` picks it.

pub(crate) mod damage;
mod delimited;
mod dialect;
mod extra;
pub(crate) mod folder;
pub(crate) mod gzip;
mod heading;
pub(crate) mod json;
mod mark;
pub(crate) mod paraphraser;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod records;
#[cfg(feature = "xlsx")]
mod serial;
mod split;
#[cfg(feature = "xlsx")]
pub(crate) mod workbook;

use std::collections::VecDeque;
use std::io;
use std::path::Path;

pub(crate) use self::mark::{Mark, Marks};
use crate::error::unreadable;
use crate::lines::Input;
use crate::{Error, RowFault};

/// How many rows are read ahead, for telling what the columns hold.
const PREVIEW: usize = 200;
/// A file's shape is judged from this many rows, or this many bytes if that is less.
const SAMPLE_ROWS: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 20;
/// As in Excel. Cells beyond are ignored, so that a line of separators takes little memory.
const MAX_COLUMNS: usize = 1 << 14;

/// How a workbook starts, like any zip archive.
const ZIP: &[u8] = b"PK\x03\x04";
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (gzip::MAGIC, "compressed twice"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"\xd0\xcf\x11\xe0", "an Excel 97 workbook or one with a password"),
    (b"ARROW1\0", "an Arrow file"),
];

/// One row of data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its place among the rows of data, from 1. Titles, the header and blank rows do not count.
    pub number: usize,
    /// The physical line on which it starts, from 1: in a workbook the sheet's row, in Parquet its number.
    pub line: usize,
    /// Its cells, unquoted and trimmed. There may be more or fewer than there are columns.
    pub cells: Vec<String>,
}

impl Row {
    /// Its cell in a column, which is empty if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// A row as a format delivers it.
struct RawRow {
    line: usize,
    cells: Vec<String>,
    fault: Option<RowFault>,
    marks: Marks,
}

/// How a file holds its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Each line is one text.
    Lines,
    Delimited(char),
    JsonLines,
    JsonArray,
    Xml,
    Parquet,
    Xlsx {
        sheet: String,
    },
}

/// What a format finds in a file.
struct Content {
    format: Format,
    header: Option<Vec<String>>,
    width: usize,
    notes: Vec<String>,
    rows: Box<dyn Iterator<Item = io::Result<RawRow>> + Send>,
}

/// Reads the rows of a table in constant memory. An [`Error::Row`] does not end the iteration.
pub struct RowReader {
    name: String,
    content: Content,
    ahead: VecDeque<RawRow>,
    count: usize,
    /// Of the latest row.
    marks: Marks,
}

impl RowReader {
    /// Opens a file, a folder of Parquet parts, or standard input for `-`, and finds its format and header from its content.
    ///
    /// `is_column_name` recognises the names that the caller expects, which tells a header from
    /// the titles above it.
    pub fn open(path: &Path, encoding: Option<&str>, is_column_name: &dyn Fn(&str) -> bool) -> Result<Self, Error> {
        Self::from_input(Input::open(path)?, encoding, is_column_name)
    }

    pub(crate) fn from_input(
        input: Input,
        encoding: Option<&str>,
        is_column_name: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let name = input.name.clone();
        let mut content = match input.folder() {
            #[cfg(feature = "parquet")]
            Some(folder) => parquet::read_folder(folder)?,
            #[cfg(not(feature = "parquet"))]
            Some(_) => return Err(unreadable(&name)(crate::error::needs_feature("parquet"))),
            None => read_file(input, encoding, is_column_name)?,
        };
        let size = |row: &RawRow| row.cells.iter().map(|cell| cell.len() + size_of::<String>()).sum();
        let ahead = VecDeque::from(read_ahead(&mut content.rows, PREVIEW, size).map_err(unreadable(&name))?);
        if ahead.is_empty() {
            return Err(Error::Empty { file: name });
        }
        Ok(Self { name, content, ahead, count: 0, marks: Marks::default() })
    }

    /// Column names with no rows.
    pub(crate) fn of_header(header: Vec<String>) -> Self {
        let rows = Box::new(std::iter::empty());
        let content =
            Content { format: Format::Lines, width: header.len(), header: Some(header), notes: Vec::new(), rows };
        Self { name: "the table".into(), content, ahead: VecDeque::new(), count: 0, marks: Marks::default() }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the columns, if the file has a header.
    pub fn header(&self) -> Option<&[String]> {
        self.content.header.as_deref()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.content.width
    }

    /// What was skipped or assumed on opening, for the user to see.
    pub fn notes(&self) -> &[String] {
        &self.content.notes
    }

    pub(crate) fn format(&self) -> &Format {
        &self.content.format
    }

    /// The marks on the cells of the latest row.
    pub(crate) fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Takes the latest row for a blank one, which has no number.
    pub(crate) fn discount(&mut self) {
        self.count -= 1;
    }

    /// The non-empty cells of a column in the first rows.
    pub(crate) fn preview(&self, column: usize) -> Vec<&str> {
        let cells = self.ahead.iter().filter_map(|row| row.cells.get(column));
        cells.map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }
}

fn read_file(input: Input, encoding: Option<&str>, is_column_name: &dyn Fn(&str) -> bool) -> Result<Content, Error> {
    let mut input = gzip::unpacked(input)?;
    let start = &input.peek(256)?;
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(Error::Unsupported { file: input.name, format });
    }
    if is_parquet(start) {
        cfg_select! {
            feature = "parquet" => parquet::read(input),
            _ => Err(unreadable(&input.name)(crate::error::needs_feature("parquet"))),
        }
    } else if start.starts_with(ZIP) {
        cfg_select! {
            feature = "xlsx" => workbook::read(input, is_column_name),
            _ => Err(unreadable(&input.name)(crate::error::needs_feature("xlsx"))),
        }
    } else if json::recognises(start) {
        json::read(input, start, encoding)
    } else if paraphraser::recognises(start) {
        paraphraser::read(input, encoding)
    } else {
        delimited::read(input, encoding, is_column_name)
    }
}

/// Whether a file that starts with these bytes is Parquet, and no text that happens to begin like it.
fn is_parquet(start: &[u8]) -> bool {
    start.starts_with(b"PAR1") && start.iter().any(|&byte| byte < b'\t')
}

/// The first `count` items, or fewer if they are large.
fn read_ahead<T>(
    items: &mut impl Iterator<Item = io::Result<T>>,
    count: usize,
    size: impl Fn(&T) -> usize,
) -> io::Result<Vec<T>> {
    let (mut first, mut bytes) = (Vec::new(), 0);
    while first.len() < count && (bytes < SAMPLE_BYTES || first.len() < 3) {
        let Some(item) = items.next().transpose()? else { break };
        bytes += size(&item);
        first.push(item);
    }
    Ok(first)
}

impl Iterator for RowReader {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = match self.ahead.pop_front().map(Ok).or_else(|| self.content.rows.next())? {
            Ok(row) => row,
            Err(cause) => {
                // A failed device or a broken document would fail for ever.
                self.content.rows = Box::new(std::iter::empty());
                return Some(Err(unreadable(&self.name)(cause)));
            }
        };
        self.count += 1;
        let RawRow { line, cells, fault, marks } = row;
        self.marks = marks;
        Some(match fault {
            None => Ok(Row { number: self.count, line, cells }),
            Some(fault) => Err(Error::Row { file: self.name.clone(), row: self.count, line, fault }),
        })
    }
}
