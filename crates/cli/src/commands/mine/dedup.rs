//! The three outputs of `--dedup`: the rows that stay, the record of those that went, and the likely rewordings.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use samesay::mining::{Found, Member};
use samesay_corpus::TableFormat;
use samesay_resources::{Destination, Output, guard_outputs};

use super::places::{Places, Stem};
use super::write::Writer;
use crate::output::{TableFlags, complete, fill};
use crate::terminal;

/// The files that account for a deduplication. Their names are settled once their content is known.
pub struct Records<'a> {
    stem: Stem<'a>,
    inputs: &'a [PathBuf],
    table: &'a TableFlags,
    /// That of the record of removals. The rewordings are always CSV.
    format: TableFormat,
}

impl<'a> Records<'a> {
    /// Fails at once if the record could not be written.
    pub fn new(stem: Stem<'a>, inputs: &'a [PathBuf], table: &'a TableFlags) -> Result<Self> {
        let records = Self { format: TableFormat::of_name(&stem.usual().removed)?, stem, inputs, table };
        let places = records.stem.vacant([&[]; 2], inputs);
        records.guard(&places)?;
        // A pipe must be opened only once.
        if let Some(file) = Destination::of_argument(Some(&places.removed)).file() {
            Output::open(inputs, Destination::Path(file))?;
        }
        Ok(records)
    }

    /// Files appear together or not at all. A stream gets no row until the records are safe.
    pub fn write(&self, found: &Found, writer: &Writer<'_>, mut kept: Output) -> Result<()> {
        let (removed, reworded) = (found.removals(), found.rewordings());
        let record = content(writer, self.format, &removed)?;
        let list = content(writer, TableFormat::default(), &reworded)?;
        let places = self.stem.vacant([&record, &list], self.inputs);
        self.guard(&places)?;

        let (mut records, mut stale) = (vec![self.filled(&places.removed, &record)?], Vec::new());
        match &places.rewordings {
            Some(path) if !reworded.is_empty() => records.push(self.filled(path, &list)?),
            Some(path) if path.exists() => stale.push(path.clone()),
            _ => {}
        }
        let positions: Vec<_> = removed.iter().map(|member| member.position).collect();
        let copy =
            |out: &mut dyn Write| Ok(writer.sides[0].write_without(&positions, self.table.copy_target(), out)?);
        if kept.is_stream() {
            Output::commit_all(records, &stale)?;
            complete(kept, copy)?;
        } else {
            fill(&mut kept, copy)?;
            Output::commit_all(records.into_iter().chain([kept]), &stale)?;
        }
        self.report(&places, removed.len(), reworded.len());
        Ok(())
    }

    fn guard(&self, places: &Places) -> Result<()> {
        let destinations: Vec<_> = [self.table.destination()].into_iter().chain(places.destinations()).collect();
        Ok(guard_outputs(self.inputs, &destinations)?)
    }

    fn filled(&self, path: &Path, content: &[u8]) -> Result<Output> {
        let mut output = Output::open(self.inputs, Destination::of_argument(Some(path)))?;
        fill(&mut output, |out| Ok(out.write_all(content)?))?;
        Ok(output)
    }

    fn report(&self, places: &Places, removed: usize, reworded: usize) {
        let usual = self.stem.usual();
        if usual.removed != places.removed || (usual != *places && reworded > 0) {
            let passed_over = usual.destinations().filter(|&one| places.destinations().all(|used| used != one));
            for taken in passed_over.filter(|one| matches!(one, Destination::Path(path) if path.exists())) {
                terminal::say(&format!("{taken} exists already and is left as it is, so this run takes another name"));
            }
        }
        terminal::say(&format!("removed {removed} rows; {} says which and why", places.removed.display()));
        if reworded > 0 {
            let list = places.rewordings.as_ref().map(|path| format!(", listed in {}", path.display()));
            let list = list.unwrap_or_default();
            terminal::say(&format!("kept {reworded} likely rewordings{list}; the model deletes only with --threshold"));
        }
    }
}

fn content(writer: &Writer<'_>, format: TableFormat, members: &[Member]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Writer { format, ..*writer }.record(&mut bytes, members)?;
    Ok(bytes)
}
