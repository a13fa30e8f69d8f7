//! The outputs of `samesay mine`. Positions from 0 become line numbers from 1.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use samesay::mining::{Match, Member};
use samesay_corpus::Texts;

use crate::output::{keep_existing, write_to};
use crate::records::{Field, Records, RowFormat};
use crate::terminal;

pub struct Writer<'a> {
    /// The list that was mined, and the one that it was matched against, which may be the same.
    pub sides: [&'a Texts; 2],
    pub inputs: Vec<&'a Path>,
    pub format: RowFormat,
}

/// Where `--dedup` keeps its record unless told otherwise.
pub fn record_path(input: &Path, output: Option<&Path>) -> PathBuf {
    let here = input.file_name().filter(|&name| name != "-").unwrap_or("input".as_ref());
    output.filter(|path| path.as_os_str() != "-").unwrap_or(here.as_ref()).with_added_extension("removed.csv")
}

impl Writer<'_> {
    /// Opens the output before `write` starts the work, so that a wrong path fails at once.
    pub fn to(
        &self,
        path: Option<&Path>,
        record: Option<&Path>,
        is_for_editing: bool,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let absolute = |path: Option<&Path>| path.and_then(|path| std::path::absolute(path).ok());
        ensure!(
            record.is_none() || absolute(record) != absolute(path),
            "--removed and --output must be different files"
        );
        keep_existing(path.filter(|_| is_for_editing))?;
        write_to(path, &self.inputs, write)
    }

    pub fn pairs(&self, out: &mut dyn Write, matches: &[Match]) -> Result<()> {
        let rows = matches.iter().map(|found| ([found.a, found.b], [Field::Number(found.probability)]));
        self.table(out, ["_a", "_b"].map(|side| ("", side)), ["probability"], rows)
    }

    pub fn sample(&self, out: &mut dyn Write, drawn: &[(Match, f64)]) -> Result<()> {
        let rows = drawn.iter().map(|(one, weight)| {
            ([one.a, one.b], [Field::Number(one.probability), Field::Number(*weight), Field::Missing])
        });
        self.table(out, ["_a", "_b"].map(|side| ("", side)), ["probability", "weight", "label"], rows)
    }

    pub fn clusters(&self, out: &mut dyn Write, groups: &[Vec<Member>]) -> Result<()> {
        let rows = groups.iter().zip(1..).flat_map(|(group, cluster)| {
            let fields = move |one: &Member| [Field::Count(cluster), Field::Number(one.probability)];
            group.iter().map(move |one| ([one.position, one.representative], fields(one)))
        });
        self.table(out, [("", ""), ("representative_", "")], ["cluster", "probability"], rows)
    }

    /// Nothing goes without a record, and an output file that cannot be written leaves the earlier record alone.
    pub fn deduplicated(&self, out: &mut dyn Write, is_file: bool, record: &Path, removed: &[Member]) -> Result<()> {
        let reason = |one: &Member| Field::Text(if one.is_repeat { "repeat" } else { "paraphrase" });
        let rows = removed
            .iter()
            .map(|one| ([one.position, one.representative], [Field::Number(one.probability), reason(one)]));
        if is_file {
            self.kept_rows(out, removed).and_then(|()| Ok(out.flush()?))?;
        }
        write_to(Some(record), &self.inputs, |out| {
            self.table(out, [("", ""), ("kept_", "")], ["probability", "reason"], rows)
        })?;
        terminal::say(&format!("removed {} rows; {} says which and why", removed.len(), record.display()));
        if is_file { Ok(()) } else { self.kept_rows(out, removed) }
    }

    fn kept_rows(&self, out: &mut dyn Write, removed: &[Member]) -> Result<()> {
        let (file, positions) = (self.sides[0], removed.iter().map(|one| one.position).collect::<Vec<_>>());
        Ok(file.write_without(&positions, None, out)?)
    }

    /// Two line numbers, the `middle` columns, any ids, and the two texts. Each side's columns are named
    /// by a prefix and a suffix.
    fn table<'f, const N: usize>(
        &self,
        out: &mut dyn Write,
        affixes: [(&str, &str); 2],
        middle: [&str; N],
        rows: impl Iterator<Item = ([usize; 2], [Field<'f>; N])>,
    ) -> Result<()> {
        let both = |name: &str| affixes.map(|(before, after)| format!("{before}{name}{after}"));
        let ids = both("id").into_iter().filter(|_| self.sides[0].id(0).is_some());
        let columns = both("line").into_iter().chain(middle.map(String::from)).chain(ids).chain(both("text"));
        let mut records = Records::new(out, self.format, columns.collect())?;
        for (positions, middle) in rows {
            let ids = (0..2).filter_map(|side| self.sides[side].id(positions[side]));
            let texts = ids.chain((0..2).map(|side| self.sides[side].text(positions[side]))).map(Field::Text);
            records
                .write(positions.map(|position| Field::Count(position + 1)).into_iter().chain(middle).chain(texts))?;
        }
        Ok(())
    }
}
