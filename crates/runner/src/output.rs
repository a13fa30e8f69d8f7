//! Writes the files of a run, so that a failure leaves the previous ones whole.

use std::io::{self, Write};
use std::path::Path;

use samesay_resources::AtomicFile;

use crate::Error;

/// A file's name and content. A file without content is removed, lest an earlier run's be taken for it.
pub(crate) type File = (&'static str, Option<String>);

/// Creates `folder` and makes sure that it can be written to.
pub(crate) fn prepare(folder: &Path) -> Result<(), Error> {
    let probe = std::fs::create_dir_all(folder).and_then(|()| AtomicFile::create(folder.join("results.csv")));
    probe.map(drop).map_err(failed(folder))
}

/// Replaces no file until all of them have been written.
pub(crate) fn write(folder: &Path, files: &[File]) -> Result<(), Error> {
    let (mut staged, mut obsolete) = (Vec::new(), Vec::new());
    for (name, content) in files {
        let path = folder.join(name);
        let stage = |content: &String| {
            let mut file = AtomicFile::create(&path)?;
            file.write_all(content.as_bytes()).and_then(|()| file.flush()).map(|()| file)
        };
        match content {
            Some(content) => staged.push(stage(content).map_err(failed(&path))?),
            None => obsolete.push(path),
        }
    }
    // Keeps two runs from mixing their files, on the systems that can lock a folder.
    let _lock = std::fs::File::open(folder).inspect(|folder| drop(folder.lock()));
    AtomicFile::commit_all(staged, &obsolete).map_err(failed(folder))
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> Error {
    let path = path.to_owned();
    |source| Error::Write { path, source }
}
