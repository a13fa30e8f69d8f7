//! The outputs of `samesay mine`. Positions from 0 become line numbers from 1.

use std::io::Write;

use anyhow::Result;
use samesay::mining::{Match, Member};
use samesay_corpus::{Field, FieldKind, TableFormat, TableWriter, Texts};

const PROBABILITY: (&str, FieldKind) = ("probability", FieldKind::Number);

pub struct Writer<'a> {
    /// The list that was mined, and the one that it was matched against, which may be the same.
    pub sides: [&'a Texts; 2],
    pub format: TableFormat,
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

    /// Each member with the row that is kept for it.
    pub fn record(&self, out: &mut dyn Write, members: &[Member]) -> Result<()> {
        let reason = |one: &Member| Field::Text(if one.is_repeat { "repeat" } else { "paraphrase" });
        let rows = members
            .iter()
            .map(|one| ([one.position, one.representative], [Field::Number(one.probability), reason(one)]));
        self.table(out, [("", ""), ("kept_", "")], [PROBABILITY, ("reason", FieldKind::Text)], rows)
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
