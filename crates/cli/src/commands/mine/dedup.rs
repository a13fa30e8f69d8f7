//! The three outputs of `--dedup`: the rows that stay, the record of those that went, and the likely rewordings.

use std::path::{Path, PathBuf};

use anyhow::Result;
use samesay::mining::{Found, Goal};
use samesay_corpus::TableFormat;
use samesay_resources::{Destination, Output};

use super::write::Writer;
use crate::output::{complete, fill};
use crate::terminal;

/// The names of the files that account for a deduplication.
pub struct Records {
    removed: PathBuf,
    /// A record that goes to a stream has no file beside it.
    rewordings: Option<PathBuf>,
}

impl Records {
    /// Unless `removed` is given, they stand beside the output, or else here under the input's name.
    pub fn new(removed: Option<PathBuf>, input: &Path, output: Destination<'_>, goal: Goal) -> Self {
        let here = input.file_name().filter(|&name| name != "-").unwrap_or("input".as_ref());
        let usual = output.file().unwrap_or(here.as_ref());
        let rewordings = match &removed {
            Some(given) => {
                Destination::of_argument(Some(given)).file().map(|file| file.with_extension("rewordings.csv"))
            }
            None => Some(usual.with_added_extension("rewordings.csv")),
        };
        Self {
            removed: removed.unwrap_or_else(|| usual.with_added_extension("removed.csv")),
            rewordings: rewordings.filter(|_| goal == Goal::RemoveRepeats),
        }
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.removed].into_iter().chain(&self.rewordings).map(PathBuf::as_path)
    }

    pub fn destinations(&self) -> impl Iterator<Item = Destination<'_>> {
        self.paths().map(|path| Destination::of_argument(Some(path)))
    }

    /// Files appear together or not at all. A stream gets no row until the records are safe.
    pub fn write(
        &self,
        found: &Found,
        writer: &Writer<'_>,
        (mut kept, name): (Output, Option<&Path>),
        mut records: Vec<Output>,
    ) -> Result<()> {
        let (removed, reworded) = (found.removals(), found.rewordings());
        for ((record, path), members) in records.iter_mut().zip(self.paths()).zip([&removed, &reworded]) {
            let recorder = Writer { format: TableFormat::of_name(path)?, ..*writer };
            fill(record, |out| recorder.record(out, members))?;
        }
        let positions: Vec<_> = removed.iter().map(|member| member.position).collect();
        let copy = |out: &mut dyn std::io::Write| Ok(writer.sides[0].write_without(&positions, name, out)?);
        if kept.is_stream() {
            Output::commit_all(records)?;
            complete(kept, copy)?;
        } else {
            fill(&mut kept, copy)?;
            Output::commit_all(records.into_iter().chain([kept]))?;
        }

        terminal::say(&format!("removed {} rows; {} says which and why", removed.len(), self.removed.display()));
        if !reworded.is_empty() {
            let list = self.rewordings.as_ref().map(|path| format!(", listed in {}", path.display()));
            terminal::say(&format!(
                "kept {} likely rewordings{}; the model deletes only with --threshold",
                reworded.len(),
                list.unwrap_or_default()
            ));
        }
        Ok(())
    }
}
