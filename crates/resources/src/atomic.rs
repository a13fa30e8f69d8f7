//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::destination::link_target;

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
        let target = link_target(path.as_ref());
        let existing = fs::metadata(&target).ok();
        // A rename would replace a device or a pipe, not write to it.
        let replaceable = existing.as_ref().is_none_or(fs::Metadata::is_file);
        let folder = target
            .parent()
            .filter(|_| replaceable)
            .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"))?;
        let scratch = Self::scratch(folder)?;
        if let Some(existing) = existing {
            scratch.file.get_ref().set_permissions(existing.permissions())?;
        }
        Ok(Self { target, ..scratch })
    }

    /// Starts a working file in `folder`. It is not meant to be committed, and goes as any unfinished file does.
    pub fn scratch(folder: &Path) -> io::Result<Self> {
        let mut unfinished = unfinished();
        unfinished.retain(|path| path.exists());
        // Opened by hand because tempfile's own files are readable by their owner alone.
        let temporary = tempfile::Builder::new()
            .prefix(".samesay-")
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?;
        unfinished.push(temporary.path().into());
        let (file, temporary) = temporary.into_parts();
        Ok(Self { file: BufWriter::new(file), target: temporary.to_path_buf(), temporary })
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
        Self::commit_all(vec![self], &[]).map_err(|(_, cause)| cause)
    }

    /// Commits `files` and removes the `obsolete` ones, as one step that [`Self::abandon_all`] waits for.
    ///
    /// If one of them fails, the earlier files are put back, and the error comes with that one's path.
    pub fn commit_all(files: Vec<Self>, obsolete: &[PathBuf]) -> Result<(), (PathBuf, io::Error)> {
        let mut changes: Vec<_> = obsolete.iter().map(|path| (path.clone(), None)).collect();
        for Self { file, temporary, target } in files {
            match file.into_inner().map_err(io::Error::from).and_then(|file| file.sync_all()) {
                Ok(()) => changes.push((target, Some(temporary))),
                Err(cause) => return Err((target, cause)),
            }
        }
        let _whole = unfinished();
        // A single rename needs no way back, and leaves no moment without the file.
        let is_single = obsolete.is_empty() && changes.len() == 1;
        let mut journal = Journal::default();
        for (target, content) in changes {
            let outcome = match content {
                Some(content) if is_single => content.persist(&target).map_err(io::Error::from),
                content => journal.change(&target, content),
            };
            if let Err(cause) = outcome {
                journal.undo();
                return Err((target, cause));
            }
        }
        Ok(())
    }
}

/// What a commit of several files has done so far. Dropping it removes the earlier files.
#[derive(Default)]
struct Journal {
    placed: Vec<PathBuf>,
    /// Each earlier file, and the name that it had.
    set_aside: Vec<(TempPath, PathBuf)>,
}

impl Journal {
    /// Moves any file at `target` aside, and puts any `content` in its place.
    fn change(&mut self, target: &Path, content: Option<TempPath>) -> io::Result<()> {
        if let Some(folder) = target.parent().filter(|_| target.is_file()) {
            let aside = tempfile::Builder::new().prefix(".samesay-").suffix(".earlier").tempfile_in(folder)?;
            let aside = aside.into_temp_path();
            fs::rename(target, &aside)?;
            self.set_aside.push((aside, target.into()));
        }
        if let Some(content) = content {
            content.persist(target)?;
            self.placed.push(target.into());
        }
        Ok(())
    }

    fn undo(self) {
        self.placed.iter().for_each(|path| drop(fs::remove_file(path)));
        for (earlier, name) in self.set_aside {
            // One that cannot have its name back is at least kept.
            if let Err(failure) = earlier.persist(name) {
                drop(failure.path.keep());
            }
        }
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
    fn files_appear_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let [replaced, new, blocked, obsolete] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
        fs::write(&replaced, "earlier").and_then(|()| fs::write(&obsolete, "earlier")).unwrap();
        let files = [&replaced, &new, &blocked].map(|path| AtomicFile::create(path).unwrap());
        fs::create_dir(&blocked).unwrap();
        let (failed, _) = AtomicFile::commit_all(files.into(), std::slice::from_ref(&obsolete)).unwrap_err();
        assert_eq!(failed, blocked);
        assert_eq!([replaced, obsolete].map(|path| fs::read_to_string(path).unwrap()), ["earlier"; 2]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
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
