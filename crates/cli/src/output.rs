//! Where a command's data goes.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use samesay_resources::AtomicFile;

/// How a single result is printed.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

impl Format {
    pub fn print(self, result: &(impl Display + serde::Serialize)) -> Result<()> {
        let text = match self {
            Self::Text => result.to_string(),
            Self::Json => serde_json::to_string_pretty(result)?,
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

/// Lets `write` fill the file at `path`, which appears only once it is whole, or else standard output.
pub fn write_to(path: Option<&Path>, inputs: &[&Path], write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        write(&mut out)?;
        return Ok(out.flush()?);
    };
    let same_file = |input: &&Path| same_file::is_same_file(input, path).unwrap_or(false);
    ensure!(!inputs.iter().any(same_file), "{} is also an input; choose another name for the output", path.display());
    let cannot_write = |error: io::Error| anyhow!("cannot write {}: {error}", path.display());
    let is_protected = std::fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().readonly());
    ensure!(!is_protected, "{} is write-protected; remove it or choose another name", path.display());
    let mut file = AtomicFile::create(path).map_err(cannot_write)?;
    write(&mut file).map_err(|error| error.downcast().map_or_else(|other| other, cannot_write))?;
    file.commit().map_err(cannot_write)
}

/// For a file that is there to be edited, since an earlier one may hold somebody's work.
pub fn keep_existing(output: Option<&Path>) -> Result<()> {
    let existing = output.filter(|path| path.exists());
    existing.map_or(Ok(()), |path| anyhow::bail!("{} exists already; remove it or choose another name", path.display()))
}
