//! Columns whose values are not stored row by row, and which a copy must therefore store.

use parquet::basic::{LogicalType, Repetition, Type as PhysicalType};
use parquet::data_type::{ByteArray, ByteArrayType, Int64Type};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::file::writer::SerializedColumnWriter;
use parquet::schema::types::Type;
use polars_arrow_format::ipc;

use super::labels::RowLabels;

/// A column with a value for each row of the whole table.
pub(super) struct Implied {
    name: String,
    values: Values,
}

enum Values {
    Integers(Vec<Option<i64>>),
    Texts(Vec<Option<ByteArray>>),
}

impl Implied {
    /// A column that the names of folders give. Each run is a value, and how many rows have it.
    pub fn partition(name: &str, runs: &[(Option<&str>, usize)]) -> Self {
        let is_integer = |text: &str| text.parse().is_ok_and(|number: i64| number.to_string() == text);
        let values = if runs.iter().all(|(value, _)| value.is_none_or(is_integer)) {
            Values::Integers(repeated(runs, |text| text.parse().ok()))
        } else {
            Values::Texts(repeated(runs, |text| Some(text.into())))
        };
        Self { name: name.to_owned(), values }
    }

    /// The column for the labels of a pandas `RangeIndex`, if there is one. `metadata` is changed to say so.
    pub fn pandas_index(metadata: &mut [KeyValue], rows: usize) -> Option<Self> {
        let labels = RowLabels::find(metadata, rows)?;
        let name = labels.declare(metadata)?.to_owned();
        Some(Self { name, values: Values::Integers(labels.values.into_iter().map(Some).collect()) })
    }

    /// Like [`Implied::declaration`], but for Arrow's schema.
    pub fn arrow_field(&self) -> ipc::Field {
        let kind = match self.values {
            Values::Integers(_) => ipc::Type::Int(Box::new(ipc::Int { bit_width: 64, is_signed: true })),
            Values::Texts(_) => ipc::Type::Utf8(Box::new(ipc::Utf8 {})),
        };
        let (name, children) = (Some(self.name.clone()), Some(Vec::new()));
        ipc::Field { name, nullable: true, type_: Some(kind), children, dictionary: None, custom_metadata: None }
    }

    pub fn declaration(&self) -> Result<Type> {
        let (physical, logical) = match self.values {
            Values::Integers(_) => (PhysicalType::INT64, None),
            Values::Texts(_) => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
        };
        let builder = Type::primitive_type_builder(&self.name, physical);
        builder.with_repetition(Repetition::OPTIONAL).with_logical_type(logical).build()
    }

    /// Writes the rows of a row group, of which the first is `first_row` in the table.
    pub fn write(&self, writer: &mut SerializedColumnWriter, first_row: usize, kept: &[bool]) -> Result<usize> {
        match &self.values {
            Values::Integers(values) => {
                let (present, levels) = chosen(&values[first_row..], kept);
                writer.typed::<Int64Type>().write_batch(&present, Some(&levels), None)
            }
            Values::Texts(values) => {
                let (present, levels) = chosen(&values[first_row..], kept);
                writer.typed::<ByteArrayType>().write_batch(&present, Some(&levels), None)
            }
        }
    }
}

fn repeated<T: Clone>(runs: &[(Option<&str>, usize)], parse: impl Fn(&str) -> Option<T>) -> Vec<Option<T>> {
    runs.iter().flat_map(|(value, rows)| std::iter::repeat_n(value.and_then(&parse), *rows)).collect()
}

/// The values that are kept and not missing, and the definition level of each that is kept.
fn chosen<T: Clone>(values: &[Option<T>], kept: &[bool]) -> (Vec<T>, Vec<i16>) {
    let values = values.iter().zip(kept).filter(|(_, is_kept)| **is_kept).map(|(value, _)| value);
    (values.clone().flatten().cloned().collect(), values.map(|value| i16::from(value.is_some())).collect())
}
