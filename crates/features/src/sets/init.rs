//! INIT: the 133 features of Malakasiotis 2009, section 2.1.

use samesay_abstractions::{Pair, Part, View};

use super::definition::signed;
use crate::measures::{Comparison, MEASURES, ratio};
use crate::{Column, FeatureSet, Need};

// The measures choose the best window together, so one more would change columns that saved models read.
const _: () = assert!(MEASURES.len() == 9, "INIT has the paper's nine measures; put a new one in a set of its own");

pub(super) fn set() -> FeatureSet {
    let description = "Nine string similarity measures on ten abstractions, best windows, negation and length";
    FeatureSet::fixed("init", description, columns(), compute)
}

fn columns() -> Vec<Column> {
    let measures = || MEASURES.iter().map(|measure| (measure.name, measure.meaning));
    let mut columns = Vec::new();
    let mut add = |view: &View, name: String, meaning: String| {
        columns.push(Column::new(name, meaning).needing(view.needs_tags().then_some(Need::Tags)));
    };
    for view in &View::ALL {
        for (name, meaning) in measures() {
            add(view, format!("{}.{name}", view.name), format!("{meaning} of the {}", view.meaning));
        }
    }
    for view in View::ALL.iter().filter(|view| view.part == Part::All) {
        for (name, meaning) in measures().chain([("average", "average similarity")]) {
            let meaning = format!("{meaning} of the {} in the best-matching stretch", view.meaning);
            add(view, format!("{}.window.{name}", view.name), meaning);
        }
    }
    columns.push(Column::new("negation.a", "the first sentence is negated"));
    columns.push(Column::new("negation.b", "the second sentence is negated"));
    columns.push(Column::new("length.ratio", "similarity of length"));
    columns
}

fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let terms = pair.terms();
    let mut windows = Vec::with_capacity(4);
    for view in &View::ALL {
        let symbols = view.of(terms);
        let comparison = Comparison::new(&symbols);
        let whole = comparison.similarities();
        row.extend(whole.map(signed));
        if view.part == Part::All {
            let same_length = symbols.a().len() == symbols.b().len();
            windows.push(if same_length { whole } else { comparison.best_window() });
        }
    }
    for window in windows {
        row.extend(window.map(signed));
        row.push(signed(window.iter().sum::<f64>() / window.len() as f64));
    }
    row.extend(pair.sides.map(|side| if side.is_negated() { 1.0 } else { -1.0 }));
    let [a, b] = terms.each_ref().map(Vec::len);
    row.push(signed(if a == b { 1.0 } else { ratio(a.min(b), a.max(b)) }));
}
