//! Names the files that account for a deduplication, so that none replaces a file which should stay.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use samesay_resources::{Destination, guard_outputs};

/// The header of a record, without and with ids.
const HEADERS: [&str; 2] = [
    "line,kept_line,probability,reason,text,kept_text\n",
    "line,kept_line,probability,reason,id,kept_id,text,kept_text\n",
];

/// Where the record of removals and the list of rewordings go.
#[derive(PartialEq, Eq)]
pub struct Places {
    pub removed: PathBuf,
    /// A record that goes to a stream has no file beside it.
    pub rewordings: Option<PathBuf>,
}

impl Places {
    pub fn destinations(&self) -> impl Iterator<Item = Destination<'_>> {
        [&self.removed].into_iter().chain(&self.rewordings).map(|path| Destination::of_argument(Some(path)))
    }
}

/// What the names are made from.
pub enum Stem<'a> {
    /// The record that the user has named.
    Record(&'a Path),
    /// The output's file. An earlier record beside it is of the output that is being replaced.
    Output(&'a Path),
    /// The input's name, where the output is a stream. An earlier record may be of another input or output.
    Input(&'a Path),
}

impl<'a> Stem<'a> {
    pub fn new(removed: Option<&'a Path>, input: &'a Path, output: Destination<'a>) -> Self {
        match (removed, output.file()) {
            (Some(record), _) => Self::Record(record),
            (None, Some(file)) => Self::Output(file),
            (None, None) => {
                Self::Input(input.file_name().filter(|&name| name != "-").unwrap_or("input".as_ref()).as_ref())
            }
        }
    }

    pub fn usual(&self) -> Places {
        self.with_ending("csv")
    }

    /// The usual places, or else the first numbered ones at which records with these `contents` destroy nothing.
    pub fn vacant(&self, contents: [&[u8]; 2], inputs: &[PathBuf]) -> Places {
        let (mut places, mut number) = (self.usual(), 1);
        while !self.are_vacant(&places, contents, inputs) {
            number += 1;
            places = self.with_ending(&format!("{number}.csv"));
        }
        places
    }

    fn with_ending(&self, ending: &str) -> Places {
        let rewordings = format!("rewordings.{ending}");
        match *self {
            Self::Record(record) => Places {
                removed: record.into(),
                rewordings: Destination::of_argument(Some(record)).file().map(|file| file.with_extension(rewordings)),
            },
            Self::Output(stem) | Self::Input(stem) => Places {
                removed: stem.with_added_extension(format!("removed.{ending}")),
                rewordings: Some(stem.with_added_extension(rewordings)),
            },
        }
    }

    fn are_vacant(&self, places: &Places, [removed, rewordings]: [&[u8]; 2], inputs: &[PathBuf]) -> bool {
        (matches!(self, Self::Record(_)) || self.is_vacant(&places.removed, removed, inputs))
            && places.rewordings.as_ref().is_none_or(|path| self.is_vacant(path, rewordings, inputs))
    }

    fn is_vacant(&self, path: &Path, content: &[u8], inputs: &[PathBuf]) -> bool {
        if fs::symlink_metadata(path).is_err() {
            return true;
        }
        if !path.is_file() || guard_outputs(inputs, &[Destination::Path(path)]).is_err() {
            return false;
        }
        match self {
            Self::Input(_) => start(path, content.len() + 1) == content,
            Self::Record(_) | Self::Output(_) => {
                HEADERS.iter().any(|header| start(path, header.len()) == header.as_bytes())
            }
        }
    }
}

/// The first `length` bytes of a file, or none if it cannot be read.
fn start(path: &Path, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(length as u64).read_to_end(&mut bytes));
    if read.is_ok() { bytes } else { Vec::new() }
}
