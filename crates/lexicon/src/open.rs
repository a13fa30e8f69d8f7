//! From the sources that a config names to one thesaurus, by way of the cache.

use std::fs;
use std::path::{Path, PathBuf};

use samesay_resources::{Resource, Store, resource, write_atomically};
use xxhash_rust::xxh3::Xxh3;

use crate::named::{MYTHES_RU, SOURCES, WORDNET, resource_paths};
use crate::sources::Relations;
use crate::{Error, Thesaurus, ThesaurusBuilder};

/// Goes up whenever the same files would compile to something else.
const READER_VERSION: u32 = 3;

/// Files up to this size in all compile in a few milliseconds, and are not cached.
const SMALL_BYTES: usize = 64 << 10;

impl Thesaurus {
    /// The name and description of each source that needs no path.
    pub const NAMES: &[(&str, &str)] = SOURCES;

    /// Merges sources, each one of [`NAMES`](Self::NAMES) or a path relative to `folder`.
    ///
    /// `fold` is the language's spelling fold, applied to every word of a file. A built-in source alone
    /// is used in place. Anything else of some size is compiled once and kept in the store's cache.
    pub fn open(
        sources: &[String],
        folder: &Path,
        fold: &dyn Fn(&str) -> String,
        store: &Store,
    ) -> Result<Thesaurus, Error> {
        let sources = Sources::find(sources, folder)?;
        match (sources.wordnet, sources.mythes_ru, sources.files.is_empty()) {
            (true, None, true) => return Ok(Self::wordnet().clone()),
            (false, Some(mythes_ru), true) => return Ok(mythes_ru.clone()),
            _ => {}
        }
        if sources.is_small() {
            return Ok(sources.compile(fold, store)?.thesaurus);
        }
        let cache = store.cache_dir().join("thesauri");
        let path = cache.join(format!("{:032x}.bin", sources.key(fold)));
        let note_path = path.with_extension("txt");
        if let Some(cached) = fs::read(&path).ok().and_then(|bytes| Self::from_bytes(bytes).ok()) {
            if let Ok(note) = fs::read_to_string(note_path) {
                store.progress().note(&note);
            }
            return Ok(cached);
        }
        let Compiled { thesaurus, note } = sources.compile(fold, store)?;
        // A cache that cannot be written only costs the next run time.
        let _ = fs::create_dir_all(cache)
            .and_then(|()| note.map_or(Ok(()), |note| write_atomically(note_path, note)))
            .and_then(|()| write_atomically(path, thesaurus.as_bytes()));
        Ok(thesaurus)
    }
}

struct Compiled {
    thesaurus: Thesaurus,
    /// What the user was told of it, and is told again whenever it comes from the cache.
    note: Option<String>,
}

enum File {
    /// Known by its checksum, so it is fetched only if it has to be compiled.
    Published(&'static Resource),
    Own(PathBuf, Vec<u8>),
}

struct Sources {
    wordnet: bool,
    mythes_ru: Option<&'static Thesaurus>,
    files: Vec<File>,
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|cause| Error::Unreadable { path: path.into(), cause })
}

fn mythes_ru() -> Result<&'static Thesaurus, Error> {
    cfg_select! {
        feature = "russian" => Ok(Thesaurus::mythes_ru()),
        _ => Err(Error::NoRussian),
    }
}

impl Sources {
    fn find(sources: &[String], folder: &Path) -> Result<Self, Error> {
        let mut files = Vec::new();
        for source in sources {
            if let Some(paths) = resource_paths(source) {
                for path in paths {
                    files.push(File::Published(resource(path)?));
                }
            } else {
                let path = folder.join(source);
                let bytes = read(&path)?;
                files.push(File::Own(path, bytes));
            }
        }
        let has = |name| sources.iter().any(|source| source == name);
        let mythes_ru = has(MYTHES_RU).then(mythes_ru).transpose()?;
        Ok(Self { wordnet: has(WORDNET), mythes_ru, files })
    }

    fn is_small(&self) -> bool {
        let sizes = self.files.iter().map(|file| match file {
            File::Published(resource) => resource.bytes as usize,
            File::Own(_, bytes) => bytes.len(),
        });
        !self.wordnet && self.mythes_ru.is_none() && sizes.sum::<usize>() <= SMALL_BYTES
    }

    /// A hash of all that the compiled bytes depend on.
    fn key(&self, fold: &dyn Fn(&str) -> String) -> u128 {
        let mut hasher = Xxh3::new();
        let mut add = |part: &[u8]| {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part);
        };
        add(&READER_VERSION.to_le_bytes());
        add(env!("CARGO_PKG_VERSION").as_bytes());
        // A function cannot be hashed, but what it does to every letter can.
        add(fold(&(' '..='\u{ffff}').collect::<String>()).as_bytes());
        add(if self.wordnet { Thesaurus::wordnet().as_bytes() } else { &[] });
        add(self.mythes_ru.map_or(&[], Thesaurus::as_bytes));
        for file in &self.files {
            add(match file {
                File::Published(resource) => resource.sha256.as_bytes(),
                File::Own(_, bytes) => bytes,
            });
        }
        hasher.digest128()
    }

    fn compile(&self, fold: &dyn Fn(&str) -> String, store: &Store) -> Result<Compiled, Error> {
        let mut relations = Relations::new(fold);
        if let Some(mythes_ru) = self.mythes_ru {
            relations.include(mythes_ru);
        }
        let outcome = self.read_files(&mut relations, store);
        // The note comes before any error, since unknown labels may be why a file relates no words.
        let note = relations.left_out();
        if let Some(note) = &note {
            store.progress().note(note);
        }
        outcome?;
        let mut builder = if self.wordnet { ThesaurusBuilder::from_wordnet() } else { ThesaurusBuilder::new() };
        relations.add_to(&mut builder);
        Ok(Compiled { thesaurus: builder.build()?, note })
    }

    fn read_files(&self, relations: &mut Relations, store: &Store) -> Result<(), Error> {
        for file in &self.files {
            match file {
                File::Published(resource) => {
                    let path = store.fetch(resource)?;
                    relations.read(&path, &read(&path)?)?;
                }
                File::Own(path, bytes) => relations.read(path, bytes)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_leads_to_files_of_the_catalog() {
        for (name, _) in Thesaurus::NAMES {
            for path in resource_paths(name).unwrap() {
                resource(path).unwrap();
            }
        }
    }
}
