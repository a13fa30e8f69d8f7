//! Writes a Parquet file, or the parts of a folder, as one file with fewer rows.

mod columns;
mod implied;
mod labels;

use std::fs::File;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{KeyValue, ParquetMetaData};
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use self::implied::Implied;
use self::labels::RowLabels;
use crate::table::damage::guarded;
use crate::table::folder::Part;
use crate::table::parquet::arrow;

/// Metadata that lists the columns, and would mislead once one is added.
const SCHEMA_KEYS: [&str; 2] = [arrow::KEY, "org.apache.spark.sql.parquet.row.metadata"];

type Writer = SerializedFileWriter<Vec<u8>>;

pub(super) fn copy_file(bytes: Bytes, kept: &[bool]) -> io::Result<Vec<u8>> {
    guarded("Parquet", || {
        let reader = SerializedFileReader::new(bytes)?;
        let mut copy = Draft::new(reader.metadata(), Vec::new(), kept)?;
        copy.append(&reader)?;
        copy.finish()
    })
}

pub(super) fn copy_folder(parts: &[Part], kept: &[bool]) -> io::Result<Vec<u8>> {
    // One part is open at a time, as there may be thousands.
    let open = |part: &Part| SerializedFileReader::new(File::open(&part.path)?);
    let first = guarded("Parquet", || open(&parts[0]))?.metadata().clone();
    let fields = first.file_metadata().schema().get_fields();
    let mut sizes = Vec::new();
    for part in parts {
        let reader = guarded("Parquet", || open(part))?;
        let metadata = reader.metadata().file_metadata();
        if metadata.schema().get_fields() != fields {
            let [a, b] = [&parts[0], part].map(|part| part.path.display());
            return Err(io::Error::other(format!("its parts {a} and {b} have columns of different types")));
        }
        sizes.push(usize::try_from(metadata.num_rows()).unwrap_or(0).min(kept.len()));
    }

    let mut implied = Vec::new();
    for (level, (key, _)) in parts[0].partition.iter().enumerate() {
        if fields.iter().all(|field| field.name() != key) {
            let values = parts.iter().map(|part| part.partition[level].1.as_deref());
            implied.push(Implied::partition(key, &values.zip(sizes.iter().copied()).collect::<Vec<_>>()));
        }
    }
    guarded("Parquet", || {
        let mut copy = Draft::new(&first, implied, kept)?;
        for part in parts {
            copy.append(&open(part)?)?;
        }
        copy.finish()
    })
}

/// The labels that a file of this many `rows` keeps in its metadata.
pub(super) fn row_labels(bytes: Bytes, rows: usize) -> io::Result<Option<RowLabels>> {
    let reader = guarded("Parquet", || SerializedFileReader::new(bytes))?;
    Ok(RowLabels::find(&key_values(reader.metadata()), rows))
}

fn key_values(metadata: &ParquetMetaData) -> Vec<KeyValue> {
    metadata.file_metadata().key_value_metadata().cloned().unwrap_or_default()
}

/// Arrow's schema with the `implied` columns. It alone knows durations, time zones and categories.
fn extended_arrow_schema(metadata: &[KeyValue], implied: &[Implied]) -> Option<KeyValue> {
    arrow::changed(metadata, |schema| {
        schema.fields.get_or_insert_default().extend(implied.iter().map(Implied::arrow_field));
        // It has its own copy of the metadata, which readers prefer.
        for own in schema.custom_metadata.iter_mut().flatten() {
            if let Some(entry) = metadata.iter().find(|entry| own.key.as_ref() == Some(&entry.key)) {
                own.value.clone_from(&entry.value);
            }
        }
    })
}

/// A copy in the making.
struct Draft<'a> {
    /// Made with the first row group, which tells how each column is compressed.
    writer: Option<Writer>,
    schema: Arc<Type>,
    metadata: Option<Vec<KeyValue>>,
    implied: Vec<Implied>,
    kept: &'a [bool],
    /// How many rows of the original have been passed.
    rows: usize,
}

impl<'a> Draft<'a> {
    fn new(original: &ParquetMetaData, mut implied: Vec<Implied>, kept: &'a [bool]) -> Result<Self> {
        let mut metadata = key_values(original);
        implied.extend(Implied::pandas_index(&mut metadata, kept.len()));
        let root = original.file_metadata().schema();
        let mut fields = root.get_fields().to_vec();
        for column in &implied {
            fields.push(Arc::new(column.declaration()?));
        }
        if !implied.is_empty() {
            let arrow_schema = extended_arrow_schema(&metadata, &implied);
            metadata.retain(|entry| !SCHEMA_KEYS.contains(&entry.key.as_str()));
            metadata.extend(arrow_schema);
        }
        let schema = Arc::new(Type::group_type_builder(root.name()).with_fields(fields).build()?);
        let metadata = Some(metadata).filter(|metadata| !metadata.is_empty());
        Ok(Self { writer: None, schema, metadata, implied, kept, rows: 0 })
    }

    fn append(&mut self, reader: &dyn FileReader) -> Result<()> {
        (0..reader.num_row_groups()).try_for_each(|index| self.append_group(&*reader.get_row_group(index)?))
    }

    fn append_group(&mut self, group: &dyn RowGroupReader) -> Result<()> {
        let first_row = self.rows;
        self.rows += usize::try_from(group.metadata().num_rows())?;
        let kept = self.kept.get(first_row..self.rows).ok_or_else(miscounted)?;
        let mut writer = self.writer.take().map_or_else(|| self.start(group), Ok)?;
        if kept.contains(&true) {
            let mut copy = writer.next_row_group()?;
            let mut index = 0;
            while let Some(mut column) = copy.next_column()? {
                if index < group.num_columns() {
                    columns::copy(group.get_column_reader(index)?, &mut column, kept)?;
                } else {
                    self.implied[index - group.num_columns()].write(&mut column, first_row, kept)?;
                }
                column.close()?;
                index += 1;
            }
            copy.close()?;
        }
        self.writer = Some(writer);
        Ok(())
    }

    fn start(&self, group: &dyn RowGroupReader) -> Result<Writer> {
        let mut properties = WriterProperties::builder().set_key_value_metadata(self.metadata.clone());
        for column in group.metadata().columns() {
            // The default is for the implied columns.
            properties = properties
                .set_compression(column.compression())
                .set_column_compression(column.column_path().clone(), column.compression());
        }
        Writer::new(Vec::new(), self.schema.clone(), Arc::new(properties.build()))
    }

    fn finish(self) -> Result<Vec<u8>> {
        self.writer.filter(|_| self.rows == self.kept.len()).ok_or_else(miscounted)?.into_inner()
    }
}

fn miscounted() -> ParquetError {
    ParquetError::General("it has another number of rows than were read".to_owned())
}
