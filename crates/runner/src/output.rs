//! Writes the files of a run, so that a failure leaves the previous ones whole and nobody else's are touched.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use samesay_resources::{AtomicFile, Destination, guard_outputs};

use crate::lock::FILE as LOCK;
use crate::ownership::{EarlierRun, File, RECORD};
use crate::{Error, Plan, transfer};

/// Creates `folder`, and refuses it now if writing to it would be refused after the work.
pub(crate) fn prepare(plan: &Plan, folder: &Path) -> Result<(), Error> {
    let (expected, unexpected): (Vec<_>, Vec<_>) = EarlierRun::file_names().partition(|name| may_write(plan, name));
    guard(plan, expected.iter().map(|name| folder.join(name)))?;
    std::fs::create_dir_all(folder).and_then(|()| AtomicFile::scratch(folder)).map_err(failed(folder))?;
    let _lock = lock(folder);
    obsolete_files(plan, folder, &expected, &unexpected).map(drop)
}

/// Replaces no file until all of them have been written.
pub(crate) fn write(plan: &Plan, folder: &Path, files: &[File]) -> Result<(), Error> {
    let (mut staged, mut written, mut unwritten) = (Vec::new(), Vec::new(), Vec::new());
    for (name, content) in files {
        let Some(content) = content else {
            unwritten.push(*name);
            continue;
        };
        let path = folder.join(name);
        staged.push(stage(&path, content).map_err(failed(&path))?);
        written.push(*name);
    }
    let _lock = lock(folder);
    let obsolete = obsolete_files(plan, folder, &written, &unwritten)?;
    AtomicFile::commit_all(staged, &obsolete).map_err(|(path, source)| Error::Write { path, source })
}

/// Whether a run of `plan` might write the file, as far as its config tells.
fn may_write(plan: &Plan, name: &str) -> bool {
    match name {
        RECORD | LOCK => true,
        _ if plan.config.transfer.is_some() => transfer::FILES.contains(&name),
        transfer::MAIN_FILE => false,
        "curve.csv" | "learning-curves.svg" => !plan.config.report.learning_curve.is_empty(),
        "seeds.csv" => plan.trials.len() > 1,
        "correlations.csv" => plan.data().scored().cut_grades().is_some(),
        "disagreements.csv" | "mcnemar.csv" | "bootstrap.csv" => plan.entries.len() > 1,
        _ if name.starts_with("select") => plan.entries.iter().any(|entry| entry.system.select.is_some()),
        _ => true,
    }
}

/// The `unwritten` files that an earlier run left. Fails unless those may be removed and the `written` ones replaced.
fn obsolete_files(plan: &Plan, folder: &Path, written: &[&str], unwritten: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let earlier = EarlierRun::in_folder(folder);
    let obsolete: Vec<_> = unwritten.iter().filter(|name| earlier.wrote(name)).map(|name| folder.join(name)).collect();
    guard(plan, written.iter().map(|name| folder.join(name)).chain(obsolete.iter().cloned()))?;
    let foreign = written.iter().filter(|name| folder.join(name).exists() && !earlier.wrote(name));
    let names: Vec<_> = foreign.map(ToString::to_string).collect();
    if names.is_empty() { Ok(obsolete) } else { Err(Error::ForeignFiles { folder: folder.into(), names }) }
}

fn guard(plan: &Plan, changed: impl Iterator<Item = PathBuf>) -> Result<(), Error> {
    let changed: Vec<_> = changed.collect();
    let outputs: Vec<_> = changed.iter().map(|path| Destination::Path(path)).collect();
    Ok(guard_outputs(plan.inputs(), &outputs)?)
}

fn stage(path: &Path, content: &str) -> io::Result<AtomicFile> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(content.as_bytes())?;
    file.flush()?;
    Ok(file)
}

/// Keeps two runs from mixing their files, on the systems that can lock a folder.
fn lock(folder: &Path) -> Option<std::fs::File> {
    let folder = std::fs::File::open(folder).ok()?;
    folder.lock().ok()?;
    Some(folder)
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> Error {
    let path = path.to_owned();
    |source| Error::Write { path, source }
}
