//! DEP: the overlap of grammatical relations (Malakasiotis 2009, section 2.3).

use samesay_abstractions::{Arc, Symbols};

use super::definition::signed;
use crate::measures::{Overlap, harmonic_mean, ratio};
use crate::{Column, FeatureSet, Need};

pub(super) fn set() -> FeatureSet {
    let columns = [
        ("dep.r1", "share of the first sentence's grammatical relations that the second has"),
        ("dep.r2", "share of the second sentence's grammatical relations that the first has"),
        ("dep.f", "overlap of grammatical relations"),
    ];
    let columns = columns.map(|(name, meaning)| Column::new(name, meaning).needing([Need::Parse]));
    FeatureSet::fixed("dep", "Dependency recall of each sentence, and their F-measure", columns.into(), |pair, row| {
        let [a, b] = pair.arcs();
        row.extend(dependency_recall(&a, &b).map(signed));
    })
}

/// R1, R2 and their F-measure. A sentence without relations has a recall of 0.
fn dependency_recall(a: &[Arc], b: &[Arc]) -> [f64; 3] {
    let key = |arc: &Arc| arc.0.0;
    let common = Overlap::of(&Symbols::new(a.iter().map(key), b.iter().map(key))).shared;
    let (r1, r2) = (ratio(common, a.len()), ratio(common, b.len()));
    [r1, r2, harmonic_mean(r1, r2)]
}

#[cfg(test)]
mod tests {
    use samesay_abstractions::TokenId;
    use samesay_depparse::Relation;

    use super::*;

    fn recall(first: &str, second: &str) -> [String; 3] {
        let arc = |text: &str| {
            let [label, head, dependent] = text.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{text}") };
            Arc::new(Relation::from_label(label).top_level(), TokenId::of(head), TokenId::of(dependent))
        };
        let arcs = |list: &str| list.split(',').map(arc).collect::<Vec<_>>();
        dependency_recall(&arcs(first), &arcs(second)).map(|value| format!("{value:.2}"))
    }

    #[test]
    fn figure_1() {
        let first = "mod heizler gyorgy, arg said heizler, mod heizler head, mod head of, mod unit the, \
            mod unit local, mod unit disaster, arg of unit, mod coach the, arg carrying coach, \
            aux carrying was, arg said carrying, mod passengers 38, arg carrying passengers";
        let second = "mod head the, arg said head, mod head of, mod unit the, mod unit local, \
            mod unit disaster, arg of unit, mod heizler gyorgy, mod unit heizler, mod driver the, \
            mod driver coach, arg failed driver, aux failed had, arg said failed, aux heed to, \
            arg failed heed, mod lights red, mod lights stop, arg heed lights";
        assert_eq!(recall(first, second), ["0.43", "0.32", "0.36"]);
    }

    #[test]
    fn figure_2() {
        let first = "arg accused amrozi, mod brother his, arg accused brother, arg called whom, \
            arg called he, mod brother called, mod witness the, dep called witness, mod brother of, \
            mod distorting deliberately, arg of distorting, mod evidence his, arg distorting evidence";
        let second = "dep accused referring, mod referring to, arg to him, cc him as, dep as only, \
            mod witness the, conj him witness, arg accused amrozi, mod brother his, arg accused brother, \
            mod brother of, mod distorting deliberately, arg of distorting, mod evidence his, \
            arg distorting evidence";
        assert_eq!(recall(first, second), ["0.69", "0.60", "0.64"]);
    }

    #[test]
    fn direction_is_ignored_and_the_label_is_not() {
        assert_eq!(recall("mod cat black", "mod black cat"), ["1.00"; 3]);
        assert_eq!(recall("mod cat black", "arg cat black"), ["0.00"; 3]);
    }
}
