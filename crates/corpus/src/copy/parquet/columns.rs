//! Copies the values of one column as they are stored, so that every type and every nesting is kept.

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::column::writer::ColumnWriterImpl;
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::writer::SerializedColumnWriter;

/// The most rows that are held at a time.
const BATCH_ROWS: usize = 1024;

/// `kept` has an entry for each row of the row group.
pub(super) fn copy(reader: ColumnReader, writer: &mut SerializedColumnWriter, kept: &[bool]) -> Result<()> {
    match reader {
        ColumnReader::BoolColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
        ColumnReader::Int32ColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
        ColumnReader::Int64ColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
        ColumnReader::Int96ColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
        ColumnReader::FloatColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
        ColumnReader::DoubleColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
        ColumnReader::ByteArrayColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
        ColumnReader::FixedLenByteArrayColumnReader(reader) => copy_typed(reader, writer.typed(), kept),
    }
}

fn copy_typed<T: DataType>(
    mut reader: ColumnReaderImpl<T>,
    writer: &mut ColumnWriterImpl<T>,
    kept: &[bool],
) -> Result<()> {
    for run in kept.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(BATCH_ROWS)) {
        let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let (rows, ..) = reader.read_records(run.len(), Some(&mut definitions), Some(&mut repetitions), &mut values)?;
        if rows != run.len() {
            return Err(ParquetError::General("a column has too few rows".to_owned()));
        }
        if run[0] {
            writer.write_batch(&values, if_any(&definitions), if_any(&repetitions))?;
        }
    }
    Ok(())
}

/// A column that cannot be null has no definition levels, and one outside any list no repetition levels.
fn if_any(levels: &[i16]) -> Option<&[i16]> {
    Some(levels).filter(|levels| !levels.is_empty())
}
