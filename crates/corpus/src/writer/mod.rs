//! Writes rows under named columns, in the format that a file's name asks for.

mod compression;
mod field;
mod format;
#[cfg(feature = "parquet")]
mod parquet;
mod text;
#[cfg(feature = "xlsx")]
mod workbook;

use std::io::{self, Write};

pub use compression::{Compression, Compressor};
pub use field::{Field, FieldKind, OutputColumn};
pub use format::{FormatError, TableFormat, TableKind, check_plain_name, text_compression};
pub use text::FormulaGuard;

use self::text::{Syntax, TextWriter};

/// A stream of rows. The table is whole only after [`finish`](Self::finish).
pub struct TableWriter<'a> {
    width: usize,
    encoder: Encoder<'a>,
}

enum Encoder<'a> {
    Text(Box<TextWriter<'a>>),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::ParquetWriter<'a>>),
    #[cfg(feature = "xlsx")]
    Workbook(Box<workbook::WorkbookWriter<'a>>),
}

impl<'a> TableWriter<'a> {
    /// Starts a table in which no text can run as a spreadsheet's formula.
    pub fn new(out: &'a mut dyn Write, format: TableFormat, columns: &[OutputColumn]) -> io::Result<Self> {
        Self::with_guard(out, format, columns, FormulaGuard::On)
    }

    /// Like [`TableWriter::new`], but the guard can be turned off, for rows that are copied.
    pub fn with_guard(
        out: &'a mut dyn Write,
        format: TableFormat,
        columns: &[OutputColumn],
        guard: FormulaGuard,
    ) -> io::Result<Self> {
        let text = |out, syntax| {
            let writer = TextWriter::new(format.compression().writer(out), syntax, columns);
            writer.map(Box::new).map(Encoder::Text)
        };
        let encoder = match format.kind() {
            TableKind::Csv => text(out, Syntax::csv(guard))?,
            TableKind::Tsv => text(out, Syntax::tsv(guard))?,
            TableKind::JsonLines => text(out, Syntax::JsonLines)?,
            TableKind::Json => text(out, Syntax::JsonArray)?,
            #[cfg(feature = "parquet")]
            TableKind::Parquet => Encoder::Parquet(Box::new(parquet::ParquetWriter::new(out, columns)?)),
            #[cfg(feature = "xlsx")]
            TableKind::Xlsx => Encoder::Workbook(Box::new(workbook::WorkbookWriter::new(out, columns)?)),
            #[cfg(not(all(feature = "parquet", feature = "xlsx")))]
            kind => return Err(crate::error::needs_feature(&kind.to_string().to_lowercase())),
        };
        Ok(Self { width: columns.len(), encoder })
    }

    /// Adds a row, which has a field for each column: one of the column's kind, or a missing one.
    pub fn write<'f>(&mut self, fields: impl IntoIterator<Item = Field<'f>>) -> io::Result<()> {
        let row: Vec<Field<'_>> = fields.into_iter().map(Field::finite).collect();
        if row.len() != self.width {
            return Err(unfit(format!("a row has {} cells, and the table {} columns", row.len(), self.width)));
        }
        match &mut self.encoder {
            Encoder::Text(writer) => writer.write(&row),
            #[cfg(feature = "parquet")]
            Encoder::Parquet(writer) => writer.write(&row),
            #[cfg(feature = "xlsx")]
            Encoder::Workbook(writer) => writer.write(&row),
        }
    }

    /// Adds rows of [`Field::Single`] that are laid end to end. Text is formatted on all threads.
    pub fn write_matrix(&mut self, values: &[f32]) -> io::Result<()> {
        if self.width == 0 || !values.len().is_multiple_of(self.width) {
            return Err(unfit(format!("{} numbers do not fill rows of {} columns", values.len(), self.width)));
        }
        if let Encoder::Text(writer) = &mut self.encoder {
            return writer.write_matrix(values);
        }
        values.chunks(self.width).try_for_each(|row| self.write(row.iter().copied().map(Field::Single)))
    }

    /// Writes the end of the table.
    pub fn finish(self) -> io::Result<()> {
        match self.encoder {
            Encoder::Text(writer) => writer.finish(),
            #[cfg(feature = "parquet")]
            Encoder::Parquet(writer) => writer.finish(),
            #[cfg(feature = "xlsx")]
            Encoder::Workbook(writer) => writer.finish(),
        }
    }
}

/// The error for a row that the table cannot hold.
fn unfit(reason: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason)
}
