//! Writes a file again with fewer rows, and with everything else as it was.

mod text;

use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use crate::lines::{Input, unreadable};
use crate::table::{Format, gzip};
use crate::{Error, Row};

/// A file in memory, and what reading it found.
pub(crate) struct Original {
    pub name: String,
    pub format: Format,
    pub header: Option<Vec<String>>,
    pub rows: Vec<Row>,
    /// Without any gzip.
    bytes: Arc<[u8]>,
    is_gzipped: bool,
    ending: String,
    encoding: Option<String>,
}

/// A name's ending in lower case, before any `.gz`.
pub(crate) fn ending(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, ending)| ending).to_owned()
}

impl Original {
    /// Takes the bytes, and as yet no rows.
    pub fn read(mut input: Input, ending: String, encoding: Option<String>) -> Result<Self, Error> {
        let is_gzipped = gzip::is_packed(&mut input)?;
        let Input { name, bytes: mut stream, .. } = gzip::unpacked(input)?;
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map_err(unreadable(&name))?;
        let (format, bytes) = (Format::Lines, bytes.into());
        Ok(Self { name, format, header: None, rows: Vec::new(), bytes, is_gzipped, ending, encoding })
    }

    pub fn input(&self) -> Input {
        Input { name: self.name.clone(), path: None, bytes: Box::new(Cursor::new(self.bytes.clone())) }
    }

    /// The content of a file of this `name` that has every row but those at the positions `removed`.
    pub fn without(&self, removed: &[usize], name: Option<&Path>) -> Result<Vec<u8>, Error> {
        let mut kept = vec![true; self.rows.len()];
        for &position in removed {
            kept[position] = false;
        }
        let mut copy = self.copy(&kept);
        if name.is_some_and(|name| self.is_gzipped_as(name)) {
            copy = copy.and_then(|bytes| gzip::pack(&bytes));
        }
        copy.map_err(|cause| Error::Uncopyable { file: self.name.clone(), cause })
    }

    fn is_gzipped_as(&self, name: &Path) -> bool {
        let ending = ending(name);
        let is_known = ["txt", "csv", "tsv", "jsonl", "ndjson", "json", "parquet", "xlsx"].contains(&ending.as_str());
        name.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz")) || (self.is_gzipped && !is_known)
    }

    fn copy(&self, kept: &[bool]) -> io::Result<Vec<u8>> {
        match &self.format {
            Format::Parquet | Format::Xlsx { .. } => Err(io::Error::other(format!("it is {}", self.ending))),
            _ => text::copy(self, kept),
        }
    }
}
