//! The built-in feature sets, one to a file.

mod dep;
mod init;

use crate::FeatureSet;

pub(crate) fn built_in() -> Vec<FeatureSet> {
    vec![init::set(), dep::set()]
}

/// Maps a similarity from [0, 1] to the first paper's range, [-1, 1].
fn signed(similarity: f64) -> f32 {
    (2.0 * similarity - 1.0) as f32
}
