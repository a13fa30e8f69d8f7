//! Parquet, written a row group at a time.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DoubleType, FloatType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::{Field, FieldKind, OutputColumn, unfit};

/// Rows are held until they take about this much memory.
const ROW_GROUP_BYTES: usize = 16 << 20;

pub(super) struct ParquetWriter<'a> {
    out: &'a mut dyn Write,
    /// The library wants a destination that is `Send`, so it fills a buffer that is emptied into `out`.
    file: SerializedFileWriter<Vec<u8>>,
    columns: Vec<HeldColumn>,
    held_bytes: usize,
}

impl<'a> ParquetWriter<'a> {
    pub fn new(out: &'a mut dyn Write, columns: &[OutputColumn]) -> io::Result<Self> {
        let fields = columns.iter().map(|column| declaration(column).map(Arc::new)).collect::<Result<_, _>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let file = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties))?;
        Ok(Self {
            out,
            file,
            columns: columns.iter().map(|column| HeldColumn::new(column.kind)).collect(),
            held_bytes: 0,
        })
    }

    pub fn write(&mut self, row: &[Field<'_>]) -> io::Result<()> {
        for (column, &field) in self.columns.iter_mut().zip(row) {
            column.push(field)?;
            self.held_bytes += match field {
                Field::Text(text) => size_of::<ByteArray>() + text.len(),
                _ => size_of::<f64>(),
            };
        }
        if self.held_bytes >= ROW_GROUP_BYTES {
            self.write_row_group()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.held_bytes > 0 {
            self.write_row_group()?;
        }
        self.out.write_all(&self.file.into_inner()?)
    }

    fn write_row_group(&mut self) -> io::Result<()> {
        let mut group = self.file.next_row_group()?;
        for column in &mut self.columns {
            let writer = group.next_column()?.expect("the schema was made from these columns");
            std::mem::replace(column, HeldColumn::new(column.kind)).write_to(writer)?;
        }
        group.close()?;
        self.held_bytes = 0;
        self.out.write_all(&std::mem::take(self.file.inner_mut()))
    }
}

fn declaration(column: &OutputColumn) -> Result<Type, ParquetError> {
    let (physical, logical) = match column.kind {
        FieldKind::Text => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
        FieldKind::Count | FieldKind::Integer => (PhysicalType::INT64, None),
        FieldKind::Number => (PhysicalType::DOUBLE, None),
        FieldKind::Single => (PhysicalType::FLOAT, None),
        FieldKind::Flag => (PhysicalType::BOOLEAN, None),
    };
    Type::primitive_type_builder(&column.name, physical)
        .with_logical_type(logical)
        .with_repetition(Repetition::OPTIONAL)
        .build()
}

/// One column of the row group that is being filled.
struct HeldColumn {
    kind: FieldKind,
    /// For each row, 1 if it has a value and 0 if not: Parquet's definition levels.
    present: Vec<i16>,
    values: Values,
}

enum Values {
    Text(Vec<ByteArray>),
    Integer(Vec<i64>),
    Number(Vec<f64>),
    Single(Vec<f32>),
    Flag(Vec<bool>),
}

impl HeldColumn {
    fn new(kind: FieldKind) -> Self {
        let values = match kind {
            FieldKind::Text => Values::Text(Vec::new()),
            FieldKind::Count | FieldKind::Integer => Values::Integer(Vec::new()),
            FieldKind::Number => Values::Number(Vec::new()),
            FieldKind::Single => Values::Single(Vec::new()),
            FieldKind::Flag => Values::Flag(Vec::new()),
        };
        Self { kind, present: Vec::new(), values }
    }

    fn push(&mut self, field: Field<'_>) -> io::Result<()> {
        match (&mut self.values, field) {
            (_, Field::Missing) => {}
            (Values::Text(values), Field::Text(text)) => values.push(text.into()),
            (Values::Integer(values), Field::Count(count)) => values.push(count.try_into().map_err(io::Error::other)?),
            (Values::Integer(values), Field::Integer(integer)) => values.push(integer),
            (Values::Number(values), Field::Number(number)) => values.push(number),
            (Values::Single(values), Field::Single(number)) => values.push(number),
            (Values::Flag(values), Field::Flag(flag)) => values.push(flag),
            _ => return Err(unfit(format!("{field:?} does not belong in a column of kind {:?}", self.kind))),
        }
        self.present.push(i16::from(field != Field::Missing));
        Ok(())
    }

    fn write_to(self, mut writer: SerializedColumnWriter<'_>) -> Result<(), ParquetError> {
        let present = Some(self.present.as_slice());
        match &self.values {
            Values::Text(values) => writer.typed::<ByteArrayType>().write_batch(values, present, None),
            Values::Integer(values) => writer.typed::<Int64Type>().write_batch(values, present, None),
            Values::Number(values) => writer.typed::<DoubleType>().write_batch(values, present, None),
            Values::Single(values) => writer.typed::<FloatType>().write_batch(values, present, None),
            Values::Flag(values) => writer.typed::<BoolType>().write_batch(values, present, None),
        }?;
        writer.close()
    }
}
