//! The built-in feature sets, one to a file.

mod align;
mod contrast;
mod cosine;
mod dep;
mod distrib;
mod init;
mod mt;
mod phenomena;
mod pos;
mod semantic;
mod shallow;
mod tfkld;

use crate::{Column, FeatureSet, Need};

pub(crate) fn built_in() -> Vec<FeatureSet> {
    vec![
        init::set(),
        dep::set(),
        shallow::set(),
        pos::set(),
        semantic::set(),
        distrib::set(),
        cosine::set(),
        cosine::extended_set(),
        mt::set(),
        align::set(),
        contrast::set(),
        tfkld::set(),
        phenomena::set(),
    ]
}

/// Maps a similarity from [0, 1] to the first paper's range, [-1, 1].
fn signed(similarity: f64) -> f32 {
    (2.0 * similarity - 1.0) as f32
}

/// A column's name within its set, its meaning, and how it is computed.
type Definition<Measure> = (&'static str, &'static str, Measure);

/// The columns that a table of definitions describes.
fn table<Measure>(set: &str, definitions: &[Definition<Measure>], needs: &[Need]) -> Vec<Column> {
    let column = |(name, meaning, _): &Definition<Measure>| Column::new(format!("{set}.{name}"), *meaning);
    definitions.iter().map(column).map(|column| column.needing(needs.iter().copied())).collect()
}

/// The columns of a measure that has a value for each sentence. Its values go through [`ordered`].
pub fn min_and_max(name: &str, meaning: &str) -> [Column; 2] {
    [("min", "lower"), ("max", "higher")]
        .map(|(end, side)| Column::new(format!("{name}.{end}"), format!("{meaning}, on the {side} side")))
}

/// The smaller value first, so that the order of the sentences makes no difference.
pub fn ordered([a, b]: [f64; 2]) -> [f64; 2] {
    [a.min(b), a.max(b)]
}
