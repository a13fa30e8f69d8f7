//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The temporary files of this process, with some that are gone already.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A buffered file that takes its name only on [`commit`](Self::commit).
///
/// Dropped before that, it leaves nothing behind and an older file of that name untouched.
#[derive(Debug)]
pub struct AtomicFile {
    file: BufWriter<File>,
    temporary: TempPath,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts a file that will become `path`, whose folder must exist. A link is written through.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&target).ok();
        // A rename would replace a device or a pipe, not write to it.
        let replaceable = existing.as_ref().is_none_or(fs::Metadata::is_file);
        let folder = target
            .parent()
            .filter(|_| replaceable)
            .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"))?;
        let mut unfinished = unfinished();
        unfinished.retain(|path| path.exists());
        // Opened by hand because tempfile's own files are readable by their owner alone.
        let temporary = tempfile::Builder::new()
            .prefix(".samesay-")
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?;
        unfinished.push(temporary.path().into());
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        let (file, temporary) = temporary.into_parts();
        Ok(Self { file: BufWriter::new(file), temporary, target })
    }

    /// Removes every file that is not yet committed, and calls `exit` before another can be started.
    pub fn abandon_all(exit: impl FnOnce()) {
        let unfinished = unfinished();
        unfinished.iter().for_each(|path| drop(fs::remove_file(path)));
        exit();
    }

    /// Where the content is until it is committed.
    pub fn temporary_path(&self) -> &Path {
        &self.temporary
    }

    /// Syncs the content to disk and renames it into place.
    pub fn commit(self) -> io::Result<()> {
        Self::commit_all(vec![self], &[])
    }

    /// Commits `files` and removes the `obsolete` ones, as one step that [`Self::abandon_all`] waits for.
    pub fn commit_all(files: Vec<Self>, obsolete: &[PathBuf]) -> io::Result<()> {
        let sync = |Self { file, temporary, target }| file.into_inner()?.sync_all().map(|()| (temporary, target));
        let synced = files.into_iter().map(sync).collect::<io::Result<Vec<_>>>()?;
        let _whole = unfinished();
        synced.into_iter().try_for_each(|(temporary, target)| temporary.persist(target))?;
        obsolete.iter().filter(|path| path.exists()).try_for_each(fs::remove_file)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes `bytes` to `path` through an [`AtomicFile`].
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes.as_ref())?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_replaces_the_old_content() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        write_atomically(&path, "old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"abandoned").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        write_atomically(&path, "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(AtomicFile::create(folder.path()).is_err());
    }

    #[test]
    fn permissions_are_those_of_any_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let [atomic, plain] = ["atomic", "plain"].map(|name| folder.path().join(name));
        write_atomically(&atomic, "x").unwrap();
        fs::write(&plain, "x").unwrap();
        let permissions = |path| fs::metadata(path).unwrap().permissions();
        assert_eq!(permissions(atomic), permissions(plain));
    }
}
