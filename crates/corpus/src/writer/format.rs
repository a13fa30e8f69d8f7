//! What the name of an output says about its format.

use std::fmt;
use std::path::{Path, PathBuf};

use super::Compression;

const ENDINGS: [(&str, TableKind); 9] = [
    ("csv", TableKind::Csv),
    ("tsv", TableKind::Tsv),
    ("tab", TableKind::Tsv),
    ("jsonl", TableKind::JsonLines),
    ("ndjson", TableKind::JsonLines),
    ("json", TableKind::Json),
    ("parquet", TableKind::Parquet),
    ("pq", TableKind::Parquet),
    ("xlsx", TableKind::Xlsx),
];

/// Formats whose programs would choke on anything that samesay writes.
const FOREIGN_ENDINGS: &[&str] = &[
    "7z", "arrow", "avro", "br", "bz2", "db", "doc", "docx", "dta", "duckdb", "feather", "h5", "hdf5", "htm", "html",
    "lz4", "lzma", "npy", "npz", "numbers", "ods", "odt", "orc", "pdf", "pickle", "pkl", "rar", "rdata", "rds", "sav",
    "sqlite", "sqlite3", "tar", "tgz", "xls", "xlsb", "xlsm", "xml", "xz", "yaml", "yml", "zip", "zst", "zstd",
];

/// Endings that people give to a saved model of any format.
const MODEL_ENDINGS: [&str; 3] = ["json", "pkl", "pickle"];

/// How a table's rows are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableKind {
    /// Cells with commas between them, under a header.
    #[default]
    Csv,
    /// Cells with tabs between them, under a header.
    Tsv,
    /// A JSON object to a line.
    JsonLines,
    /// One JSON array of objects.
    Json,
    /// Apache Parquet.
    Parquet,
    /// An Excel workbook with one sheet.
    Xlsx,
}

impl TableKind {
    /// The kind that the ending of `path` names, before any `.gz` and in any letter case. An ending such
    /// as `.txt` names none. That of a format which cannot be written, such as `.xls`, is an error.
    pub fn named_by(path: &Path) -> Result<Option<Self>, FormatError> {
        let compression = Compression::of_name(path);
        let unpacked = if compression == Compression::Gzip { path.with_extension("") } else { path.to_owned() };
        let ending = unpacked.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if FOREIGN_ENDINGS.contains(&ending.as_str()) {
            return Err(FormatError::Foreign { path: path.into(), ending });
        }
        Ok(ENDINGS.iter().find(|(known, _)| *known == ending).map(|&(_, kind)| kind))
    }

    /// Whether a table of this kind is text, and so can be shown in a terminal.
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Parquet | Self::Xlsx)
    }
}

impl fmt::Display for TableKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Csv => "CSV",
            Self::Tsv => "TSV",
            Self::JsonLines => "JSON Lines",
            Self::Json => "JSON",
            Self::Parquet => "Parquet",
            Self::Xlsx => "xlsx",
        })
    }
}

/// A kind of table, and whether it is gzipped. The default is plain CSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableFormat {
    kind: TableKind,
    compression: Compression,
}

impl TableFormat {
    /// The format that the name of `path` asks for, which is CSV if it names no other.
    pub fn of_name(path: &Path) -> Result<Self, FormatError> {
        Self::choose(Some(path), None)
    }

    /// The format of an output that may have a name, and for which the user may have `asked` for a kind.
    /// The two must agree, though JSON Lines may be called `.json`, as it often is.
    pub fn choose(path: Option<&Path>, asked: Option<TableKind>) -> Result<Self, FormatError> {
        let Some(path) = path else { return Ok(asked.unwrap_or_default().into()) };
        let kind = match (asked, TableKind::named_by(path)?) {
            (Some(TableKind::JsonLines), Some(TableKind::Json)) => TableKind::JsonLines,
            (Some(asked), Some(named)) if asked != named => {
                return Err(FormatError::Contradiction { path: path.into(), named, asked });
            }
            (asked, named) => asked.or(named).unwrap_or_default(),
        };
        let compression = Compression::of_name(path);
        if compression == Compression::Gzip && !kind.is_text() {
            return Err(FormatError::CompressedTwice { path: path.into(), kind });
        }
        Ok(Self { kind, compression })
    }

    /// How the rows are laid out.
    pub fn kind(self) -> TableKind {
        self.kind
    }

    /// Whether they are gzipped.
    pub fn compression(self) -> Compression {
        self.compression
    }
}

impl From<TableKind> for TableFormat {
    fn from(kind: TableKind) -> Self {
        Self { kind, compression: Compression::None }
    }
}

/// How text that is no table, such as CoNLL-U, is compressed at `path`. The name must promise no other format.
/// `content` says what is written, for the error.
pub fn text_compression(path: &Path, content: &'static str) -> Result<Compression, FormatError> {
    match TableKind::named_by(path) {
        Ok(None) => Ok(Compression::of_name(path)),
        _ => Err(FormatError::Misnamed { path: path.into(), content }),
    }
}

/// Like [`text_compression`], but for a file that samesay reads back only as it is, so `.gz` is refused too.
pub fn check_plain_name(path: &Path, content: &'static str) -> Result<(), FormatError> {
    let is_habit =
        path.extension().is_some_and(|own| MODEL_ENDINGS.iter().any(|known| own.eq_ignore_ascii_case(known)));
    if is_habit || text_compression(path, content)? == Compression::None {
        Ok(())
    } else {
        Err(FormatError::Misnamed { path: path.into(), content })
    }
}

/// Why an output cannot have the format that its name promises.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The name is that of a format which samesay does not write.
    #[error(
        "cannot write {}: samesay writes no .{ending} files; a table can be .csv, .tsv, .jsonl, .json, .parquet or .xlsx, and text can add .gz",
        path.display()
    )]
    Foreign {
        /// The output.
        path: PathBuf,
        /// The ending of its name.
        ending: String,
    },
    /// The name says one kind, and the user asked for another.
    #[error("the name {} says {named}, but --format says {asked}; change one of them", path.display())]
    Contradiction {
        /// The output.
        path: PathBuf,
        /// What its name says.
        named: TableKind,
        /// What was asked for.
        asked: TableKind,
    },
    /// The output is no table, and its name is that of a table or an archive.
    #[error("cannot write {}: the name promises a format that {content} does not have; choose another ending", path.display())]
    Misnamed {
        /// The output.
        path: PathBuf,
        /// What was to be written.
        content: &'static str,
    },
    /// Programs that read this kind do not expect gzip around it.
    #[error("cannot write {}: {kind} is compressed already; leave out the .gz", path.display())]
    CompressedTwice {
        /// The output.
        path: PathBuf,
        /// The kind of table.
        kind: TableKind,
    },
}
