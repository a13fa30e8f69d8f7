//! Excel's xlsx: the one sheet that holds pairs, which is kept in memory.

use std::fs::File;
use std::io::BufReader;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::damage::guarded;
use super::dialect::Dialect;
use super::heading::{Heading, count_names};
use super::records::Record;
use super::split::Split;
use super::{Content, Format, MAX_COLUMNS, Mark, SAMPLE_ROWS, serial};
use crate::error::{excerpt, listed, unreadable};
use crate::lines::Input;
use crate::{Error, RowFault};

const FORMAT: &str = "xlsx";
/// The most bytes that the cells of a workbook may take, since a small file can unpack to any size.
pub(crate) const MAX_BYTES: usize = 1 << 30;

/// Rows are filled out with empty cells up to this many columns at most.
const PADDED: usize = 32;

type Workbook = Xlsx<BufReader<File>>;

struct Sheet {
    name: String,
    records: Vec<Record>,
    dialect: Dialect,
    /// 2 with a header of known names, 1 with two columns or more, else 0.
    promise: u8,
}

pub(super) fn read(input: Input, is_column_name: &dyn Fn(&str) -> bool) -> Result<Content, Error> {
    let file = input.name.clone();
    let bytes = BufReader::new(input.seekable()?);
    let workbook = guarded(FORMAT, || match Workbook::new(bytes) {
        Err(XlsxError::FileNotFound(_)) => Ok(None),
        opened => opened.map(Some),
    });
    let Some(mut workbook) = workbook.map_err(unreadable(&file))?.filter(|book| !book.sheets_metadata().is_empty())
    else {
        return Err(Error::Unsupported { file, format: "a zip archive or a workbook other than xlsx" });
    };

    let names = count_names(is_column_name);
    let (mut sheets, mut room) = (Vec::new(), MAX_BYTES);
    for calamine::Sheet { name, typ, visible } in workbook.sheets_metadata().to_vec() {
        if typ != SheetType::WorkSheet || visible != SheetVisible::Visible {
            continue;
        }
        let records = guarded(FORMAT, || records(&mut workbook, &name, &mut room)).map_err(unreadable(&file))?;
        let Some(records) = records else {
            return Err(Error::Unsupported { file, format: "a workbook with more than 1 GB of cells" });
        };
        let sample = &records[..records.len().min(SAMPLE_ROWS)];
        let header = sample.iter().position(|record| names(record) >= 2);
        let dialect = Dialect::of_cells(sample, header);
        let promise = if header.is_some_and(|at| at + 1 < records.len()) { 2 } else { u8::from(dialect.width > 1) };
        sheets.extend((!records.is_empty()).then_some(Sheet { name, records, dialect, promise }));
    }

    let (count, best) = (sheets.len(), sheets.iter().map(|sheet| sheet.promise).max());
    sheets.retain(|sheet| Some(sheet.promise) == best);
    if sheets.len() > 1 {
        return Err(Error::AmbiguousSheet { file, choices: listed(sheets.iter().map(|sheet| excerpt(&sheet.name))) });
    }
    let Some(Sheet { name, records, dialect, .. }) = sheets.pop() else { return Err(Error::Empty { file }) };
    let top = Heading::find(&records[..records.len().min(SAMPLE_ROWS)], &dialect, &names).top(&file, &records, &names);
    let mut content = top.content(dialect, |_| records.into_iter().map(Ok));
    content.format = Format::Xlsx { sheet: name.clone() };
    if count > 1 {
        content.notes.insert(0, format!("{file}: of {count} sheets, only {} is read", excerpt(name)));
    }
    Ok(content)
}

/// The rows of a sheet that are not blank, or `None` if they need more than `room` bytes.
fn records(workbook: &mut Workbook, sheet: &str, room: &mut usize) -> Result<Option<Vec<Record>>, XlsxError> {
    let is_1904 = workbook.has_1904_epoch();
    // Cell by cell: a whole range would be as large as the rectangle up to the farthest cell.
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    let mut records: Vec<Record> = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata()? {
        let (row, column) = cell.pos;
        let (line, column) = (row as usize + 1, column as usize);
        let value = Data::from(cell.value);
        let is_unsaved = cell.formula.is_some() && value == Data::Empty;
        let mark = if is_unsaved {
            Some(Mark::Unreadable(Box::new(RowFault::UnsavedFormula(cell_name(line, column)))))
        } else {
            mark(&value)
        };
        let text = match value {
            Data::DateTime(moment) => serial::text(moment, is_1904),
            other => other.to_string().trim().to_owned(),
        };
        if (text.is_empty() && !is_unsaved) || column >= MAX_COLUMNS {
            continue;
        }
        let mut record = records.pop_if(|record| record.line == line).unwrap_or_else(|| Record {
            line,
            split: Split::default(),
            fault: None,
        });
        let cells = &mut record.split.cells;
        let added = (column + 1).saturating_sub(cells.len());
        let Some(left) = room.checked_sub(text.len() + added * size_of::<String>()) else { return Ok(None) };
        *room = left;
        cells.resize(cells.len() + added, String::new());
        cells[column] = text;
        if let Some(mark) = mark {
            record.split.marks.add(column, mark);
        }
        records.push(record);
    }
    // As in a sheet saved as CSV, no row is short of the columns of a pair.
    let width = records.iter().take(SAMPLE_ROWS).map(|record| record.split.cells.len()).max().unwrap_or(0).min(PADDED);
    for record in records.iter_mut().filter(|record| record.split.cells.len() < width) {
        record.split.cells.resize(width, String::new());
    }
    Ok(Some(records))
}

/// Such as `B7`, for a row that counts from 1 and a column that counts from 0.
pub(crate) fn cell_name(row: usize, column: usize) -> String {
    format!("{}{row}", column_letters(column))
}

/// The name of a column that is counted from 0: A to Z, then AA.
pub(crate) fn column_letters(column: usize) -> String {
    let mut name = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}

fn mark(value: &Data) -> Option<Mark> {
    match value {
        Data::String(text) if text.trim() != text => Some(Mark::Exact(text.clone())),
        Data::Int(_) | Data::Float(_) => Some(Mark::Number),
        Data::Bool(_) => Some(Mark::Flag),
        _ => None,
    }
}
