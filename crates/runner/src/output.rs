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
    let mut staged = Vec::new();
    for (name, content) in files {
        let path = folder.join(name);
        let stage = |content: &String| {
            let mut file = AtomicFile::create(&path)?;
            file.write_all(content.as_bytes()).and_then(|()| file.flush()).map(|()| file)
        };
        staged.push((content.as_ref().map(stage).transpose().map_err(failed(&path))?, path));
    }
    for (file, path) in staged {
        match file {
            Some(file) => file.commit().map_err(failed(&path))?,
            None if path.exists() => std::fs::remove_file(&path).map_err(failed(&path))?,
            None => {}
        }
    }
    Ok(())
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> Error {
    let path = path.to_owned();
    |source| Error::Write { path, source }
}
