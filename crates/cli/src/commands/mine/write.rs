//! The outputs of `samesay mine`. Positions from 0 become line numbers from 1.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use samesay::mining::{Match, Member};
use samesay_corpus::{Field, FieldKind, TableFormat, TableWriter, Texts};
use samesay_resources::{Destination, Output};

use crate::output::{complete, fill};

const PROBABILITY: (&str, FieldKind) = ("probability", FieldKind::Number);

pub struct Writer<'a> {
    /// The list that was mined, and the one that it was matched against, which may be the same.
    pub sides: [&'a Texts; 2],
    pub name: Option<&'a Path>,
    pub format: TableFormat,
}

/// Where `--dedup` keeps its record unless told otherwise.
pub fn record_path(input: &Path, output: Destination<'_>) -> PathBuf {
    let here = input.file_name().filter(|&name| name != "-").unwrap_or("input".as_ref());
    output.file().unwrap_or(here.as_ref()).with_added_extension("removed.csv")
}

impl Writer<'_> {
    pub fn pairs(&self, out: &mut dyn Write, matches: &[Match]) -> Result<()> {
        let rows = matches.iter().map(|found| ([found.a, found.b], [Field::Number(found.probability)]));
        self.table(out, ["_a", "_b"].map(|side| ("", side)), [PROBABILITY], rows)
    }

    pub fn sample(&self, out: &mut dyn Write, drawn: &[(Match, f64)]) -> Result<()> {
        let rows = drawn.iter().map(|(one, weight)| {
            ([one.a, one.b], [Field::Number(one.probability), Field::Number(*weight), Field::Missing])
        });
        let middle = [PROBABILITY, ("weight", FieldKind::Number), ("label", FieldKind::Text)];
        self.table(out, ["_a", "_b"].map(|side| ("", side)), middle, rows)
    }

    pub fn clusters(&self, out: &mut dyn Write, groups: &[Vec<Member>]) -> Result<()> {
        let rows = groups.iter().zip(1..).flat_map(|(group, cluster)| {
            let fields = move |one: &Member| [Field::Count(cluster), Field::Number(one.probability)];
            group.iter().map(move |one| ([one.position, one.representative], fields(one)))
        });
        self.table(out, [("", ""), ("representative_", "")], [("cluster", FieldKind::Count), PROBABILITY], rows)
    }

    /// Two files appear together or not at all. A stream gets no row until the record is safe.
    pub fn deduplicated(
        &self,
        mut kept: Output,
        mut record: Output,
        record_format: TableFormat,
        removed: &[Member],
    ) -> Result<()> {
        let reason = |one: &Member| Field::Text(if one.is_repeat { "repeat" } else { "paraphrase" });
        let rows = removed
            .iter()
            .map(|one| ([one.position, one.representative], [Field::Number(one.probability), reason(one)]));
        let (recorder, middle) = (Self { format: record_format, ..*self }, [PROBABILITY, ("reason", FieldKind::Text)]);
        fill(&mut record, |out| recorder.table(out, [("", ""), ("kept_", "")], middle, rows))?;
        if kept.is_stream() {
            record.commit()?;
            return complete(kept, |out| self.kept_rows(out, removed));
        }
        fill(&mut kept, |out| self.kept_rows(out, removed))?;
        Ok(Output::commit_all([kept, record])?)
    }

    fn kept_rows(&self, out: &mut dyn Write, removed: &[Member]) -> Result<()> {
        let (file, positions) = (self.sides[0], removed.iter().map(|one| one.position).collect::<Vec<_>>());
        Ok(file.write_without(&positions, self.name, out)?)
    }

    /// Two line numbers, the `middle` columns, any ids, and the two texts. Each side's columns are named
    /// by a prefix and a suffix.
    fn table<'f, const N: usize>(
        &self,
        out: &mut dyn Write,
        affixes: [(&str, &str); 2],
        middle: [(&str, FieldKind); N],
        rows: impl Iterator<Item = ([usize; 2], [Field<'f>; N])>,
    ) -> Result<()> {
        let both = |name, kind: FieldKind| affixes.map(|(before, after)| kind.column(format!("{before}{name}{after}")));
        let mut columns = Vec::from(both("line", FieldKind::Count));
        columns.extend(middle.map(|(name, kind)| kind.column(name)));
        if self.sides[0].id(0).is_some() {
            columns.extend(both("id", FieldKind::Text));
        }
        columns.extend(both("text", FieldKind::Text));
        let mut table = TableWriter::new(out, self.format, &columns)?;
        for (positions, middle) in rows {
            let ids = (0..2).filter_map(|side| self.sides[side].id(positions[side]));
            let texts = ids.chain((0..2).map(|side| self.sides[side].text(positions[side]))).map(Field::Text);
            table.write(positions.map(|position| Field::Count(position + 1)).into_iter().chain(middle).chain(texts))?;
        }
        Ok(table.finish()?)
    }
}
