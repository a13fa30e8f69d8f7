//! The zip archive of a workbook, and the links between its parts.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::xml;
use crate::table::workbook::MAX_BYTES;

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// By their index in the archive. `None` for a part that is left out.
    replaced: HashMap<usize, Option<String>>,
}

/// One part's link to another.
pub(super) struct Link {
    pub id: String,
    /// The last word of its type, such as `worksheet`.
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> io::Result<Self> {
        Ok(Self { archive: ZipArchive::new(Cursor::new(bytes))?, replaced: HashMap::new() })
    }

    fn index(&self, part: &str) -> Option<usize> {
        let is_part = |name: &[u8]| name.eq_ignore_ascii_case(part.as_bytes());
        self.archive.index_for_name(part).or_else(|| self.archive.file_names_raw().position(is_part))
    }

    /// A part as it was. A missing one is empty.
    pub fn read(&mut self, part: &str) -> io::Result<String> {
        let mut text = String::new();
        if let Some(index) = self.index(part) {
            self.archive.by_index(index)?.take(MAX_BYTES as u64).read_to_string(&mut text)?;
        }
        if text.len() == MAX_BYTES {
            return Err(io::Error::other(format!("its part {part} is larger than 1 GB")));
        }
        Ok(text)
    }

    pub fn edit(&mut self, part: &str, edit: impl FnOnce(&str) -> io::Result<String>) -> io::Result<()> {
        let old = self.read(part)?;
        let new = edit(&old)?;
        if let Some(index) = self.index(part).filter(|_| new != old) {
            self.replaced.insert(index, Some(new));
        }
        Ok(())
    }

    /// The links from a part, or from the package itself for an empty name.
    pub fn links(&mut self, from: &str) -> io::Result<Vec<Link>> {
        let mut links = Vec::new();
        xml::find(&self.read(&links_part(from))?, "Relationship", &mut |link| {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| link.attribute(name).unwrap_or_default());
            let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
            links.push(Link { id, kind, part: resolve(from, &target) });
            Ok(())
        })?;
        Ok(links)
    }

    /// Leaves out a part, with the link to it and its entry among the content types.
    pub fn remove(&mut self, from: &str, link: &Link) -> io::Result<()> {
        self.replaced.extend(self.index(&link.part).map(|index| (index, None)));
        self.remove_entry(&links_part(from), "Relationship", "Id", &link.id)?;
        self.remove_entry("[Content_Types].xml", "Override", "PartName", &format!("/{}", link.part))
    }

    fn remove_entry(&mut self, part: &str, element: &str, key: &str, value: &str) -> io::Result<()> {
        self.edit(part, |document| {
            xml::find(document, element, &mut |entry| {
                if entry.attribute(key).as_deref() == Some(value) {
                    entry.remove();
                }
                Ok(())
            })
        })
    }

    pub fn into_bytes(mut self) -> io::Result<Vec<u8>> {
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..self.archive.len() {
            let entry = self.archive.by_index_raw(index)?;
            match self.replaced.remove(&index) {
                None => copy.raw_copy_file(entry)?,
                Some(None) => {}
                Some(Some(text)) => {
                    let options = SimpleFileOptions::default().compression_method(entry.compression());
                    copy.start_file(entry.name()?, options)?;
                    copy.write_all(text.as_bytes())?;
                }
            }
        }
        Ok(copy.finish()?.into_inner())
    }
}

/// The part that lists the links from a part.
fn links_part(part: &str) -> String {
    let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
    format!("{folder}_rels/{name}.rels")
}

fn resolve(from: &str, target: &str) -> String {
    let mut steps: Vec<_> = from.split('/').collect();
    steps.pop();
    for step in target.split('/') {
        match step {
            "" => steps.clear(),
            "." => {}
            ".." => drop(steps.pop()),
            name => steps.push(name),
        }
    }
    steps.join("/")
}
