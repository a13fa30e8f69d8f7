//! How a command writes its data.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use samesay_corpus::{CopyTarget, Field, FieldKind, TableFormat, TableKind, TableWriter};
use samesay_resources::{Destination, Output, guard_outputs};

use crate::terminal;

/// How a single result is printed.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

impl Format {
    pub fn show(self, result: &(impl Display + serde::Serialize)) -> Result<String> {
        Ok(match self {
            Self::Text => result.to_string(),
            Self::Json => serde_json::to_string_pretty(result)?,
        })
    }

    pub fn print(self, result: &(impl Display + serde::Serialize)) -> Result<()> {
        Ok(writeln!(io::stdout(), "{}", self.show(result)?)?)
    }
}

/// The values of `--format` for a table.
#[derive(Clone, Copy, clap::ValueEnum)]
enum RowFormat {
    Csv,
    Tsv,
    Jsonl,
    Json,
    Parquet,
    Xlsx,
}

impl From<RowFormat> for TableKind {
    fn from(format: RowFormat) -> Self {
        match format {
            RowFormat::Csv => Self::Csv,
            RowFormat::Tsv => Self::Tsv,
            RowFormat::Jsonl => Self::JsonLines,
            RowFormat::Json => Self::Json,
            RowFormat::Parquet => Self::Parquet,
            RowFormat::Xlsx => Self::Xlsx,
        }
    }
}

/// Where a command's table goes, and in which format.
#[derive(clap::Args)]
pub struct TableFlags {
    /// Write here, and not to standard output; the name's ending gives the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write the rows where no name says so [default: csv, or for --dedup the input's format]
    #[arg(long, value_enum)]
    format: Option<RowFormat>,
}

impl TableFlags {
    pub fn destination(&self) -> Destination<'_> {
        Destination::of_argument(self.output.as_deref())
    }

    /// The output's name, unless it goes to standard output.
    fn name(&self) -> Option<&Path> {
        self.output.as_deref().filter(|_| self.destination() != Destination::StandardOutput)
    }

    pub fn format(&self) -> Result<TableFormat> {
        Ok(TableFormat::choose(self.name(), self.format.map(TableKind::from))?)
    }

    /// What is asked of a table that is a copy of the input.
    pub fn copy_target(&self) -> CopyTarget<'_> {
        CopyTarget { name: self.name(), kind: self.format.map(TableKind::from) }
    }

    /// Opens the table as the only output of a command that reads `inputs`.
    pub fn open(&self, inputs: &[PathBuf]) -> Result<(Output, TableFormat)> {
        let (output, format) = (Output::open(inputs, self.destination())?, self.format()?);
        self.announce(&output, format.kind())?;
        Ok((output, format))
    }

    /// Says which binary format a stream gets, as no name of ours shows it. A terminal is refused.
    pub fn announce(&self, output: &Output, kind: TableKind) -> Result<()> {
        if kind.is_text() || !output.is_stream() {
            return Ok(());
        }
        if output.is_terminal() {
            bail!("{kind} cannot be shown in a terminal; name a file with -o, or give --format csv");
        }
        terminal::say(&format!("writing {kind} to {}; --format chooses another format", self.destination()));
        Ok(())
    }
}

/// Lets `write` fill `output`, whose name is put on any error of writing.
pub fn fill<T>(output: &mut Output, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    write(output).map_err(|error| match error.downcast::<io::Error>() {
        Ok(cause) => output.failure(cause).into(),
        Err(other) => other,
    })
}

/// Like [`fill`], and then commits the output.
pub fn complete<T>(mut output: Output, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let outcome = fill(&mut output, write)?;
    output.commit()?;
    Ok(outcome)
}

/// Writes a whole table in which every cell is text.
pub fn write_texts<'a, Row: IntoIterator<Item = &'a str>>(
    out: &mut dyn Write,
    format: TableFormat,
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Row>,
) -> Result<()> {
    let columns: Vec<_> = header.iter().map(|name| FieldKind::Text.column(name.as_ref())).collect();
    let mut table = TableWriter::new(out, format, &columns)?;
    for row in rows {
        table.write(row.into_iter().map(Field::Text))?;
    }
    Ok(table.finish()?)
}

/// For a command that only prints: refuses a standard output that the shell has sent to one of `inputs`.
pub fn guard_printing(inputs: &[PathBuf]) -> Result<()> {
    Ok(guard_outputs(inputs, &[Destination::StandardOutput])?)
}

/// For a file that is there to be edited, since an earlier one may hold somebody's work.
pub fn keep_existing(destination: Destination<'_>) -> Result<()> {
    if destination.file().is_some_and(Path::exists) {
        bail!("{destination} exists already; remove it or choose another name");
    }
    Ok(())
}
