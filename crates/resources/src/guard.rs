//! The one check that no output destroys an input or another output.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

use crate::Destination;
use crate::destination::resolved;

/// Why an output was refused or could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// It is the same file as an input.
    #[error("{output} is also an input ({input}); choose another name for the output")]
    IsInput {
        /// What the user calls the output.
        output: String,
        /// What the user calls the input.
        input: String,
    },
    /// It is in a folder that is read as a whole.
    #[error("{output} is part of the folder {}, which is also an input; write the output elsewhere", folder.display())]
    InsideInput {
        /// What the user calls the output.
        output: String,
        /// The input.
        folder: PathBuf,
    },
    /// Two outputs are one file.
    #[error("{0} and {1} are the same file; the outputs must be different files")]
    Shared(String, String),
    /// The user has marked the file as one to keep.
    #[error("{} is write-protected; remove it or choose another name", .0.display())]
    Protected(PathBuf),
    /// A file, device or pipe could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The output.
        path: PathBuf,
        /// The reason.
        source: io::Error,
    },
    /// Standard output could not be written.
    #[error("cannot write to standard output: {0}")]
    StandardOutput(io::Error),
}

/// Refuses `outputs` if one is write-protected, or is the same file as another or as one of `inputs`.
///
/// Files are compared by identity, so links, other spellings of a path and redirected standard streams are
/// seen through. The input `-` is standard input, and an input that is a folder stands for all that is in it.
/// Devices and pipes hold nothing that could be lost, and always pass.
pub fn guard_outputs(inputs: &[PathBuf], outputs: &[Destination<'_>]) -> Result<(), OutputError> {
    let targets: Vec<_> = outputs.iter().map(|&output| Target::of(output)).collect();
    for (position, target) in targets.iter().enumerate() {
        if let Some(earlier) = targets[..position].iter().find(|earlier| earlier.is_same_as(target)) {
            return Err(OutputError::Shared(earlier.output.to_string(), target.output.to_string()));
        }
    }
    for input in inputs {
        if input.is_dir() && input != Path::new("-") {
            guard_folder(input, &targets)?;
        } else {
            guard_file(input, &targets)?;
        }
    }
    let is_protected = |path: &&Path| fs::metadata(path).is_ok_and(|file| file.permissions().readonly());
    match outputs.iter().filter_map(|output| output.file()).find(is_protected) {
        Some(path) => Err(OutputError::Protected(path.into())),
        None => Ok(()),
    }
}

fn guard_file(input: &Path, targets: &[Target<'_>]) -> Result<(), OutputError> {
    let (file, name) = if input == Path::new("-") {
        (redirected(Handle::stdin()), "standard input".to_owned())
    } else {
        (ordinary_file(input), input.display().to_string())
    };
    match file.and_then(|file| target_that_is(&file, targets)) {
        Some(target) => Err(OutputError::IsInput { output: target.output.to_string(), input: name }),
        None => Ok(()),
    }
}

fn guard_folder(folder: &Path, targets: &[Target<'_>]) -> Result<(), OutputError> {
    let place = comparable(folder);
    let below = targets.iter().find(|target| target.place.as_ref().is_some_and(|own| own.starts_with(&place)));
    match below.or_else(|| target_among_files(folder, targets)) {
        Some(target) => Err(OutputError::InsideInput { output: target.output.to_string(), folder: folder.into() }),
        None => Ok(()),
    }
}

/// Finds what a path does not show: a redirection into the folder, or a file that the folder links to.
fn target_among_files<'t, 'a>(folder: &Path, targets: &'t [Target<'a>]) -> Option<&'t Target<'a>> {
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            target_among_files(&entry.path(), targets)
        } else {
            target_that_is(&ordinary_file(&entry.path())?, targets)
        }
    })
}

fn target_that_is<'t, 'a>(file: &Handle, targets: &'t [Target<'a>]) -> Option<&'t Target<'a>> {
    targets.iter().find(|target| target.existing.as_ref() == Some(file))
}

/// An output, and the ordinary file that it would change.
struct Target<'a> {
    output: Destination<'a>,
    /// Where the file is, or will be.
    place: Option<PathBuf>,
    existing: Option<Handle>,
}

impl<'a> Target<'a> {
    fn of(output: Destination<'a>) -> Self {
        let existing = match output {
            Destination::StandardOutput => redirected(Handle::stdout()),
            Destination::Path(path) => ordinary_file(path).or_else(|| ordinary_file(&resolved(path))),
        };
        Self { output, place: output.file().map(comparable), existing }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        [self.output, other.output] == [Destination::StandardOutput; 2]
            || (self.place.is_some() && self.place == other.place)
            || (self.existing.is_some() && self.existing == other.existing)
    }
}

/// The one spelling of a path. The usual file systems of Windows and macOS ignore letter case.
fn comparable(path: &Path) -> PathBuf {
    let path = resolved(path);
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path }
}

/// Nothing else is opened, since opening a pipe would wait for its other end.
fn ordinary_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// The ordinary file behind a standard stream.
fn redirected(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|found| found.is_file()))
}
