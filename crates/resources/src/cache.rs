//! A small cache of finished work, keyed by content.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Store, sha256, write_atomically};

/// Past this size, the entries that were used longest ago are removed.
const MOST_BYTES: u64 = 512 << 20;

/// Entries on disk. Several processes can share them, and a failure to read or write one only costs time.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    code: String,
}

impl Cache {
    /// The cache in `store` for the work of the program or library at `code`. Entries that another
    /// build of it wrote are never used. `None` if the build cannot be identified.
    pub fn new(store: &Store, code: &Path) -> Option<Self> {
        let build = fs::metadata(code).ok()?;
        let code = format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), build.len(), build.modified().ok()?);
        Some(Self { folder: store.cache_dir().join("work"), code })
    }

    /// What was stored under `key`, if it is still there and whole.
    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let path = self.path(key);
        let mut checksum = fs::read(&path).ok()?;
        let value = checksum.split_off(checksum.iter().position(|&byte| byte == b'\n')? + 1);
        let _ = fs::File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        (checksum.trim_ascii_end() == sha256(&value).as_bytes()).then_some(value)
    }

    /// Stores `value` under `key`, which must name everything that the value depends on.
    pub fn put(&self, key: &str, value: &[u8]) {
        let entry = [sha256(value).as_bytes(), b"\n", value].concat();
        if fs::create_dir_all(&self.folder).and_then(|()| write_atomically(self.path(key), entry)).is_ok() {
            self.shrink_to(MOST_BYTES);
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(sha256(format!("{}\n{key}", self.code)))
    }

    fn shrink_to(&self, most_bytes: u64) {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut entries: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(describe).collect();
        entries.sort();
        let mut total = 0;
        for (_, bytes, path) in entries.into_iter().rev() {
            total += bytes;
            if total > most_bytes {
                let _ = fs::remove_file(path);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stale_cut_and_surplus_entries_are_not_used() {
        let folder = tempfile::tempdir().unwrap();
        let (store, program) = (Store::new(None, folder.path()), folder.path().join("program"));
        let build = |content| fs::write(&program, content).ok().and_then(|()| Cache::new(&store, &program)).unwrap();
        let cache = build("one");
        cache.put("key", b"value");
        assert_eq!((cache.get("key").unwrap(), cache.get("other")), (b"value".to_vec(), None));
        assert_eq!(build("three").get("key"), None);

        let entry = fs::read(cache.path("key")).unwrap();
        fs::write(cache.path("key"), &entry[..entry.len() - 1]).unwrap();
        assert_eq!(cache.get("key"), None);

        cache.put("key", b"value");
        cache.shrink_to(10);
        assert_eq!(cache.get("key"), None);
    }
}
