//! Parquet, read page by page, with the class names that Hugging Face records.

use parquet::basic::LogicalType;
use parquet::errors::ParquetError;
use parquet::file::metadata::FileMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use serde_json::Value;

use super::damage::guarded;
use super::{Content, Format, RawRow};
use crate::Error;
use crate::error::listed;
use crate::labelling::affirms;
use crate::lines::{Input, unreadable};

pub(super) const MAGIC: &[u8] = b"PAR1";
const FORMAT: &str = "Parquet";

pub(super) fn read(input: Input) -> Result<Content, Error> {
    let name = input.name.clone();
    let file = input.seekable()?;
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

    let types: Vec<_> = fields.iter().map(|field| field.get_basic_info().logical_type_ref().cloned()).collect();

    let mut records = RowIter::from_file_into(Box::new(reader));
    let rows = std::iter::from_fn(move || {
        let next = || {
            records
                .next()
                .map(|record| record.map(|record| (nested(&record), cells(record, &types, &classes))))
                .transpose()
        };
        guarded(FORMAT, next).transpose()
    });
    let rows = rows.zip(1..).map(|(row, line)| row.map(|(nested, cells)| RawRow { line, cells, fault: None, nested }));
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

fn nested(record: &Row) -> Vec<usize> {
    let is_nested = |field: &Field| matches!(field, Field::Group(_) | Field::ListInternal(_) | Field::MapInternal(_));
    record.get_column_iter().enumerate().filter(|(_, (_, field))| is_nested(field)).map(|(column, _)| column).collect()
}

fn cells(record: Row, types: &[Option<LogicalType>], classes: &[Option<ClassLabel>]) -> Vec<String> {
    let texts = record.into_columns().into_iter().zip(types).map(|((_, field), kind)| text(field, kind.as_ref()));
    let labelled = |(text, class): (String, &Option<ClassLabel>)| match class {
        Some(class) => class.label(text),
        None => text,
    };
    texts.zip(classes).map(labelled).collect()
}

/// The library's own forms serve, but for the types that it does not know or misprints.
fn text(field: Field, kind: Option<&LogicalType>) -> String {
    match (field, kind) {
        (Field::Null, _) => String::new(),
        (Field::Str(text), _) => text.trim().to_owned(),
        (Field::Bytes(bytes), Some(LogicalType::Uuid)) => {
            let dash = |at| if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" };
            bytes.data().iter().enumerate().map(|(at, byte)| format!("{}{byte:02x}", dash(at))).collect()
        }
        // Bytes that are no text, such as an image, are an empty cell.
        (Field::Bytes(bytes), _) => str::from_utf8(bytes.data()).unwrap_or_default().trim().to_owned(),
        (Field::Long(nanoseconds), Some(LogicalType::Timestamp(_))) => {
            Field::TimestampMicros(nanoseconds.div_euclid(1000)).to_string()
        }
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
