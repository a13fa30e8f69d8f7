//! Parquet, read page by page, with the class names that Hugging Face records.

pub(crate) mod arrow;
mod time;

use std::io;
use std::path::Path;

use parquet::basic::LogicalType;
use parquet::errors::ParquetError;
use parquet::file::metadata::FileMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use parquet::schema::types::Type;
use polars_arrow_format::ipc::{Field as ArrowField, Type as ArrowType};
use serde_json::Value;

use self::time::{LegacyMoments, Time};
use super::damage::guarded;
use super::folder::{self, Part};
use super::{Content, Format, Mark, Marks, RawRow, is_parquet};
use crate::Error;
use crate::error::{listed, unreadable};
use crate::labelling::affirms;
use crate::lines::Input;

const FORMAT: &str = "Parquet";

/// The rows of every part, one part at a time.
pub(super) fn read_folder(path: &Path) -> Result<Content, Error> {
    let mut parts = folder::parts(path)?.into_iter().map(read_part);
    let mut content = parts.next().ok_or_else(|| Error::Empty { file: path.display().to_string() })??.1;
    let header = content.header.clone();
    let later = parts.flat_map(move |part| match part {
        Ok((_, content)) if content.header == header => content.rows,
        Ok((name, _)) => failure(format!("the part {name} has other columns than the first part")),
        Err(error) => failure(error.to_string()),
    });
    let numbered = content.rows.chain(later).zip(1..).map(|(row, line)| Ok(RawRow { line, ..row? }));
    content.rows = Box::new(numbered);
    Ok(content)
}

fn failure(message: String) -> Box<dyn Iterator<Item = io::Result<RawRow>> + Send> {
    Box::new(std::iter::once(Err(io::Error::other(message))))
}

/// A part's name, and its content with the columns that its folders give.
fn read_part(Part { path, mut partition }: Part) -> Result<(String, Content), Error> {
    let mut input = Input::open(&path)?;
    let name = input.name.clone();
    if !is_parquet(&input.peek(256)?) {
        return Err(Error::StrayPart { file: name });
    }
    let mut content = read(input)?;
    let header = content.header.get_or_insert_default();
    partition.retain(|(key, _)| !header.contains(key));
    header.extend(partition.iter().map(|(key, _)| key.clone()));
    content.width = header.len();
    content.rows = Box::new(content.rows.map(move |row| {
        let mut row = row?;
        for (_, value) in &partition {
            row.cells.push(row.marks.trim(row.cells.len(), value.as_deref().unwrap_or_default()));
        }
        Ok(row)
    }));
    Ok((name, content))
}

pub(super) fn read(input: Input) -> Result<Content, Error> {
    let name = input.name.clone();
    let file = input.seekable()?;
    let mut legacy = guarded(FORMAT, || SerializedFileReader::new(file.try_clone()?).map(LegacyMoments::of_file))
        .map_err(unreadable(&name))?;
    let reader = guarded(FORMAT, || SerializedFileReader::new(file)).map_err(unreadable(&name))?;
    let metadata = reader.metadata().file_metadata();
    let fields =
        guarded(FORMAT, || Ok::<_, ParquetError>(metadata.schema().get_fields())).map_err(unreadable(&name))?;
    let header: Vec<_> = fields.iter().map(|field| field.name().trim().to_owned()).collect();
    if header.is_empty() {
        return Err(Error::Empty { file: name });
    }
    let features = features(metadata).unwrap_or_default();
    let classes: Vec<_> = fields.iter().map(|field| ClassLabel::new(&features[field.name()])).collect();
    let note = |(column, class): (&String, &Option<ClassLabel>)| {
        let names = class.as_ref()?.names.iter().enumerate().map(|(number, name)| format!("{number} = {name}"));
        Some(format!("{name}: its metadata names the classes of `{column}`: {}", listed(names)))
    };
    let notes = header.iter().zip(&classes).filter_map(note).collect();

    let key_values = metadata.key_value_metadata().map_or(&[][..], Vec::as_slice);
    let arrow_fields = guarded(FORMAT, || Ok::<_, ParquetError>(arrow::fields(key_values))).unwrap_or_default();
    let types: Vec<_> =
        fields.iter().enumerate().map(|(at, field)| ColumnType::new(field, arrow_fields.get(at))).collect();

    let mut records = RowIter::from_file_into(Box::new(reader));
    let rows = std::iter::from_fn(move || {
        let next = || records.next().map(|record| cells(record?, &types, &classes, &mut legacy)).transpose();
        guarded(FORMAT, next).transpose()
    });
    let rows = rows.zip(1..).map(|(row, line)| row.map(|(cells, marks)| RawRow { line, cells, fault: None, marks }));
    Ok(Content { format: Format::Parquet, width: header.len(), header: Some(header), notes, rows: Box::new(rows) })
}

/// What the `datasets` library says of each column, by name.
fn features(metadata: &FileMetaData) -> Option<Value> {
    let entry = metadata.key_value_metadata()?.iter().find(|entry| entry.key == "huggingface")?;
    let description: Value = serde_json::from_str(entry.value.as_ref()?).ok()?;
    description.pointer("/info/features").cloned()
}

/// A column of class numbers.
struct ClassLabel {
    names: Vec<String>,
    /// Whether 1 is the paraphrase, so that the numbers are right as they stand.
    plain: bool,
}

impl ClassLabel {
    fn new(feature: &Value) -> Option<Self> {
        let names = feature["names"].as_array().filter(|_| feature["_type"] == "ClassLabel")?;
        let names: Vec<String> = names.iter().map(|name| Some(name.as_str()?.to_owned())).collect::<Option<_>>()?;
        let plain = matches!(&names[..], [no, yes] if affirms(yes) && !affirms(no));
        Some(Self { names, plain })
    }

    fn label(&self, number: String) -> String {
        match number.parse().ok().and_then(|index: usize| self.names.get(index)) {
            Some(name) if !self.plain => name.clone(),
            None if number == "-1" => String::new(),
            _ => number,
        }
    }
}

/// What the two schemas say of a column.
struct ColumnType {
    logical: Option<LogicalType>,
    time: Option<Time>,
    /// Whether a plain number in it stands for something else, such as a pandas period.
    is_coded: bool,
}

impl ColumnType {
    fn new(field: &Type, arrow: Option<&ArrowField>) -> Self {
        let arrow = arrow.filter(|arrow| arrow.name.as_deref() == Some(field.name()));
        let arrow_type = arrow.and_then(|arrow| arrow.type_.as_ref());
        let is_time = matches!(arrow_type, Some(ArrowType::Date(_) | ArrowType::Time(_) | ArrowType::Timestamp(_)));
        let mut metadata = arrow.into_iter().flat_map(|arrow| arrow.custom_metadata.iter().flatten());
        Self {
            logical: field.get_basic_info().logical_type_ref().cloned(),
            time: Time::of_column(field, arrow_type),
            is_coded: is_time || metadata.any(|entry| entry.key.as_deref() == Some("ARROW:extension:name")),
        }
    }

    fn read(&self, field: Field, legacy: Option<&mut LegacyMoments>) -> Result<(String, Option<Mark>), ParquetError> {
        if field == Field::Null {
            return Ok((String::new(), None));
        }
        if let Some(moment) = legacy.map(LegacyMoments::next_value).transpose()?.flatten() {
            return Ok((Time::legacy_text(self.time, moment), self.time.and_then(Time::mark)));
        }
        if let Some(time) = self.time {
            return Ok((time.text(&field), time.mark()));
        }
        let mark = match mark(&field, self.logical.as_ref()) {
            Some(Mark::Number) if self.is_coded => {
                Some(Mark::Inexact("a number that stands for a time or another type"))
            }
            mark => mark,
        };
        Ok((text(field, self.logical.as_ref()), mark))
    }
}

fn cells(
    record: Row,
    types: &[ColumnType],
    classes: &[Option<ClassLabel>],
    legacy: &mut [LegacyMoments],
) -> Result<(Vec<String>, Marks), ParquetError> {
    let (mut cells, mut marks) = (Vec::new(), Marks::default());
    for (((_, field), kind), class) in record.into_columns().into_iter().zip(types).zip(classes) {
        let (mut cell, mut mark) = kind.read(field, legacy.iter_mut().find(|moments| moments.cell == cells.len()))?;
        if let Some(class) = class.as_ref().filter(|_| mark == Some(Mark::Number)) {
            mark = Some(Mark::Class(cell.clone()));
            cell = class.label(cell);
        }
        if let Some(mark) = mark {
            marks.add(cells.len(), mark);
        }
        cells.push(cell);
    }
    Ok((cells, marks))
}

fn mark(field: &Field, kind: Option<&LogicalType>) -> Option<Mark> {
    let exact = |text: &str| (text.is_empty() || text.trim() != text).then(|| Mark::Exact(text.to_owned()));
    match (field, kind) {
        (Field::Bytes(_), Some(LogicalType::Uuid)) => None,
        (Field::Str(text), _) => exact(text),
        (Field::Bytes(bytes), _) => str::from_utf8(bytes.data()).map_or(Some(Mark::Binary), exact),
        (Field::Bool(_), _) => Some(Mark::Flag),
        (Field::Group(_) | Field::ListInternal(_) | Field::MapInternal(_), _) => Some(Mark::Nested),
        (Field::Date(_) | Field::TimeMillis(_) | Field::TimeMicros(_), _) => None,
        (Field::TimestampMillis(_) | Field::TimestampMicros(_), _) => None,
        (Field::Float16(_) | Field::Float(_) | Field::Double(_), _) => Some(Mark::Float),
        _ => Some(Mark::Number),
    }
}

/// The library's own forms serve, but for the types that it does not know or misprints.
fn text(field: Field, kind: Option<&LogicalType>) -> String {
    match (field, kind) {
        (Field::Str(text), _) => text.trim().to_owned(),
        (Field::Bytes(bytes), Some(LogicalType::Uuid)) => {
            let dash = |at| if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" };
            bytes.data().iter().enumerate().map(|(at, byte)| format!("{}{byte:02x}", dash(at))).collect()
        }
        // Bytes that are no text, such as an image, are an empty cell.
        (Field::Bytes(bytes), _) => str::from_utf8(bytes.data()).unwrap_or_default().trim().to_owned(),
        (Field::Decimal(decimal), _) if decimal.data().len() <= 16 && (0..=38).contains(&decimal.scale()) => {
            let sign = -i128::from(decimal.data().first().is_some_and(|&byte| byte >= 0x80));
            let units = decimal.data().iter().fold(sign, |sum, &byte| sum << 8 | i128::from(byte));
            let scale = decimal.scale() as usize;
            let digits = format!("{:01$}", units.unsigned_abs(), scale + 1);
            let (whole, part) = digits.split_at(digits.len() - scale);
            [if units < 0 { "-" } else { "" }, whole, if scale > 0 { "." } else { "" }, part].concat()
        }
        (Field::Float(number), _) => number.to_string(),
        (Field::Double(number), _) => number.to_string(),
        (other, _) => other.to_string(),
    }
}
