//! Tables in which a column's name stands beside the way to compute it.

use crate::{Column, Need};

/// A measure's name within its set, its meaning, and how it is computed.
pub(super) type Definition<Measure> = (&'static str, &'static str, Measure);

/// How a measure is read from what its set has found out about a pair.
pub(super) enum Formula<Whole, EachSide> {
    /// One value for the pair, in one column.
    Whole(Whole),
    /// A value for each sentence, in the two columns of [`Column::two_sided`].
    EachSide(EachSide),
}

/// The columns of a table whose measures have one value each.
pub(super) fn table<Measure>(set: &str, definitions: &[Definition<Measure>], needs: &[Need]) -> Vec<Column> {
    let column = |(name, meaning, _): &Definition<Measure>| Column::new(format!("{set}.{name}"), *meaning);
    definitions.iter().map(column).map(|column| column.needing(needs.iter().copied())).collect()
}

/// The columns of a table of formulas, in the order in which [`push_values`] fills them.
pub(super) fn formula_columns<Whole, EachSide>(
    set: &str,
    definitions: &[Definition<Formula<Whole, EachSide>>],
    needs: &[Need],
) -> Vec<Column> {
    let mut columns = Vec::new();
    for (name, meaning, formula) in definitions {
        let name = format!("{set}.{name}");
        match formula {
            Formula::Whole(_) => columns.push(Column::new(name, *meaning)),
            Formula::EachSide(_) => columns.extend(Column::two_sided(&name, meaning)),
        }
    }
    columns.into_iter().map(|column| column.needing(needs.iter().copied())).collect()
}

/// Appends to `row` what each formula reads from `found`.
pub(super) fn push_values<Found, Whole, EachSide>(
    definitions: &[Definition<Formula<Whole, EachSide>>],
    found: &Found,
    row: &mut Vec<f32>,
) where
    Whole: Fn(&Found) -> f64,
    EachSide: Fn(&Found, usize) -> f64,
{
    for (.., formula) in definitions {
        match formula {
            Formula::Whole(measure) => row.push(measure(found) as f32),
            Formula::EachSide(measure) => row.extend([0, 1].map(|side| measure(found, side) as f32)),
        }
    }
}

/// Maps a similarity from [0, 1] to the first paper's range, [-1, 1].
pub(super) fn signed(similarity: f64) -> f32 {
    (2.0 * similarity - 1.0) as f32
}

/// Keeps a count in a long text from swamping a linear model.
pub(super) fn damped(count: usize) -> f64 {
    (count as f64).sqrt()
}
