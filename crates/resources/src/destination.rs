//! Where an output goes, and what its path leads to.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

/// As on Linux, a longer chain of links is taken for a circle.
const MOST_LINKS: usize = 40;

/// Where an output goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination<'a> {
    /// Standard output, wherever the shell has sent it.
    StandardOutput,
    /// A file, a device or a pipe.
    Path(&'a Path),
}

impl<'a> Destination<'a> {
    /// What a command's argument means: without one, and for `-` or `/dev/stdout`, it is standard output.
    pub fn of_argument(path: Option<&'a Path>) -> Self {
        match path {
            Some(path) if path != Path::new("-") && descriptor(path) != Some(1) => Self::Path(path),
            _ => Self::StandardOutput,
        }
    }

    /// The path of the ordinary file that the output will create or replace. A stream has none.
    pub fn file(self) -> Option<&'a Path> {
        let Self::Path(path) = self else { return None };
        let is_stream = descriptor(path).is_some() || fs::metadata(path).is_ok_and(|found| !found.is_file());
        // Windows has no metadata for its devices.
        let is_null = cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul");
        if is_stream || is_null { None } else { Some(path) }
    }
}

impl fmt::Display for Destination<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandardOutput => formatter.write_str("standard output"),
            Self::Path(path) => path.display().fmt(formatter),
        }
    }
}

/// `path`, then each path that its links lead to.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(std::path::absolute(path).ok(), next).take(MOST_LINKS)
}

/// The number of the open file that a path such as `/dev/stderr` or `/dev/fd/63` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_among_them = |link: &PathBuf| link.parent().is_some_and(|folder| resolved(folder) == descriptors);
    link_chain(path).find(is_among_them)?.file_name()?.to_str()?.parse().ok()
}

/// Where writing to `path` lands, even if the last link leads to no file yet.
pub(crate) fn link_target(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_else(|| path.into())
}

/// Like [`fs::canonicalize`], but the file and its folders need not exist yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in link_target(path).components() {
        let longer = resolved.join(component);
        match fs::canonicalize(&longer) {
            Ok(real) => resolved = real,
            Err(_) if component == std::path::Component::ParentDir => drop(resolved.pop()),
            Err(_) => resolved = longer,
        }
    }
    resolved
}
