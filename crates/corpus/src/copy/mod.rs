//! Writes a file again with fewer rows, and with everything else as it was.

mod convert;
#[cfg(feature = "parquet")]
mod parquet;
mod text;
#[cfg(feature = "xlsx")]
mod xlsx;

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use crate::error::unreadable;
use crate::lines::Input;
use crate::table::{Format, Marks, folder, gzip};
use crate::{Compression, Error, Row, TableFormat, TableKind};

/// The ending of a name that promises plain text, of whatever kind.
const TEXT: &str = "txt";

/// What is asked of a copy's format. The default is the input's format without gzip.
#[derive(Clone, Copy, Debug, Default)]
pub struct CopyTarget<'a> {
    /// The output's name, which chooses the format and whether to gzip. An unknown ending means the input's.
    pub name: Option<&'a Path>,
    /// The format, which the name must not contradict.
    pub kind: Option<TableKind>,
}

/// A file in memory, and what reading it found.
pub(crate) struct Original {
    pub name: String,
    pub format: Format,
    pub header: Option<Vec<String>>,
    pub width: usize,
    pub rows: Vec<Row>,
    /// Those of each row of a table.
    pub marks: Vec<Marks>,
    /// A folder stays on disk, and has no bytes.
    folder: Option<PathBuf>,
    /// Without any gzip.
    bytes: Bytes,
    is_gzipped: bool,
    ending: String,
    encoding: Option<String>,
}

/// A name's ending in lower case, before any `.gz`.
fn ending(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, ending)| ending).to_owned()
}

impl Original {
    /// Takes the bytes, and as yet no rows.
    pub fn read(path: &Path, encoding: Option<String>) -> Result<Self, Error> {
        let mut input = Input::open(path)?;
        let (name, folder) = (input.name.clone(), input.folder().map(Path::to_owned));
        let (mut bytes, mut is_gzipped) = (Vec::new(), false);
        if folder.is_none() {
            is_gzipped = gzip::is_packed(&mut input)?;
            gzip::unpacked(input)?.bytes.read_to_end(&mut bytes).map_err(unreadable(&name))?;
        }
        Ok(Self {
            name,
            format: Format::Lines,
            header: None,
            width: 1,
            rows: Vec::new(),
            marks: Vec::new(),
            folder,
            bytes: bytes.into(),
            is_gzipped,
            ending: ending(path),
            encoding,
        })
    }

    pub fn is_folder(&self) -> bool {
        self.folder.is_some()
    }

    pub fn input(&self) -> Input {
        Input { name: self.name.clone(), path: self.folder.clone(), bytes: Box::new(Cursor::new(self.bytes.clone())) }
    }

    /// The content of the `target` that has every row but those at the positions `removed`.
    pub fn without(&self, removed: &[usize], target: CopyTarget<'_>) -> Result<Vec<u8>, Error> {
        let mut kept = vec![true; self.rows.len()];
        for &position in removed {
            kept[position] = false;
        }
        let copy = match (self.conversion(target)?, &self.format) {
            (None, _) => self.copy(&kept),
            (Some(kind @ (TableKind::Json | TableKind::JsonLines)), Format::JsonLines | Format::JsonArray) => {
                text::regroup_json(self, &kept, kind)
            }
            (Some(kind), _) => convert::convert(self, &kept, kind),
        };
        let is_gzipped = self.is_gzipped_as(target);
        let copy = if is_gzipped { copy.and_then(|bytes| gzipped(&bytes)) } else { copy };
        copy.map_err(|cause| Error::Uncopyable { file: self.name.clone(), cause })
    }

    /// The kind of table that a copy will be. Lines of text and XML are none.
    pub fn kind_of_copy(&self, target: CopyTarget<'_>) -> Result<Option<TableKind>, Error> {
        Ok(self.conversion(target)?.or(self.kind()))
    }

    fn kind(&self) -> Option<TableKind> {
        match self.format {
            Format::Lines | Format::Xml => None,
            Format::Delimited('\t') => Some(TableKind::Tsv),
            Format::Delimited(_) => Some(TableKind::Csv),
            Format::JsonLines => Some(TableKind::JsonLines),
            Format::JsonArray => Some(TableKind::Json),
            Format::Parquet => Some(TableKind::Parquet),
            Format::Xlsx { .. } => Some(TableKind::Xlsx),
        }
    }

    /// The kind of table that is asked for, unless the file's own format answers to it.
    fn conversion(&self, target: CopyTarget<'_>) -> Result<Option<TableKind>, Error> {
        let own = self.kind();
        if target.kind.is_some() {
            let asked = TableFormat::choose(target.name, target.kind)?.kind();
            return Ok(Some(asked).filter(|&asked| Some(asked) != own));
        }
        let Some(name) = target.name else { return Ok(None) };
        let is_text = own.is_none_or(TableKind::is_text);
        let ending = ending(name);
        // Tabs in a `.csv`, or JSON Lines in a `.json`, are what this user means by that ending.
        if ending == self.ending || (ending == "xml" && self.format == Format::Xml) {
            return Ok(None);
        }
        let is_named = TableKind::named_by(name)?.is_some_and(|kind| Some(kind) != own);
        if is_named || (ending == TEXT && !is_text) {
            return Ok(Some(TableFormat::of_name(name)?.kind()));
        }
        Ok(None)
    }

    fn is_gzipped_as(&self, target: CopyTarget<'_>) -> bool {
        let Some(name) = target.name else { return false };
        let is_unknown = target.kind.is_none() && ending(name) != TEXT && matches!(TableKind::named_by(name), Ok(None));
        Compression::of_name(name) == Compression::Gzip || (self.is_gzipped && is_unknown)
    }

    /// The heading and the cells of a column that only the metadata holds.
    fn row_labels(&self) -> io::Result<Option<(String, Vec<String>)>> {
        #[cfg(feature = "parquet")]
        if self.format == Format::Parquet
            && !self.is_folder()
            && let Some(labels) = parquet::row_labels(self.bytes.clone(), self.rows.len())?
        {
            return Ok(Some((labels.heading().to_owned(), labels.values.iter().map(i64::to_string).collect())));
        }
        Ok(None)
    }

    fn copy(&self, kept: &[bool]) -> io::Result<Vec<u8>> {
        match (&self.format, &self.folder) {
            #[cfg(feature = "parquet")]
            (_, Some(folder)) => parquet::copy_folder(&folder::parts(folder).map_err(io::Error::other)?, kept),
            #[cfg(feature = "parquet")]
            (Format::Parquet, _) => parquet::copy_file(self.bytes.clone(), kept),
            #[cfg(feature = "xlsx")]
            (Format::Xlsx { sheet }, _) => xlsx::copy(&self.bytes, sheet, &self.rows, kept),
            _ => text::copy(self, kept),
        }
    }
}

fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    let mut writer = Compression::Gzip.writer(&mut packed);
    writer.write_all(bytes)?;
    writer.finish()?;
    Ok(packed)
}
