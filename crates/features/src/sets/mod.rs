//! The built-in feature sets, one to a file.

mod align;
mod contrast;
mod cosine;
mod definition;
mod dep;
mod distrib;
mod init;
mod mt;
mod phenomena;
mod pos;
mod semantic;
mod shallow;
mod tfkld;

use crate::FeatureSet;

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
