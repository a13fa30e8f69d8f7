//! Automatic detectors of the linguistic phenomena in Tables III and IV of Pronoza and Yagunova 2015.

mod facts;
mod synonyms;
mod syntax;
#[cfg(test)]
mod tests;

use samesay_abstractions::{Context, Pair};

use super::definition::{Definition, table};
use crate::{FeatureSet, Need};

/// A test of a pair, and what it needs besides lemmas.
type Detector = (fn(&Pair<'_>) -> bool, &'static [Need]);

#[rustfmt::skip]
const COLUMNS: &[Definition<Detector>] = &[
    ("different_content", "different content", (facts::different_content, &[])),
    ("numeral", "numeral", (facts::different_numeral, &[])),
    ("different_time", "different time", (facts::different_time, &[])),
    ("reordering", "reordering", (syntax::reordering, &[])),
    ("synonymy", "synonymy", (synonyms::synonymy, &[Need::Thesaurus])),
    ("negation", "negation", (facts::negation, &[])),
    ("voice", "change of voice", (syntax::change_of_voice, &[Need::Parse])),
    ("phrasal_synonymy", "phrasal synonymy", (synonyms::phrasal_synonymy, &[Need::Thesaurus])),
    ("syntactic_synonymy", "syntactic synonymy", (syntax::syntactic_synonymy, &[Need::Parse, Need::Thesaurus])),
];

pub(super) fn set() -> FeatureSet {
    let columns = table("phenomena", COLUMNS, &[Need::Lemmas]).into_iter().zip(COLUMNS);
    let columns = columns.map(|(column, (.., (_, needs)))| column.needing(needs.iter().copied())).collect();
    let mut set =
        FeatureSet::fixed("phenomena", "Automatic detectors for error analysis, each 1 or 0", columns, compute);
    set.version = 2;
    set
}

/// A detector that asks for no thesaurus sees none, so that its answer does not depend on what else is loaded.
fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let without_thesaurus = Pair::new(pair.sides, Context { thesaurus: None, ..pair.context });
    for (.., (detect, needs)) in COLUMNS {
        let seen = if needs.contains(&Need::Thesaurus) { pair } else { &without_thesaurus };
        row.push(f32::from(detect(seen)));
    }
}
