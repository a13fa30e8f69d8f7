use samesay_abstractions::TokenId;

use super::terms::{Term, Vocabulary, of_lemmas};
use super::*;

type Labelled<'a> = (&'a str, &'a str, usize);

fn evidence(a: &str, b: &str) -> Evidence {
    let lemmas = |text: &str| text.split_whitespace().map(|word| TokenId::of(word).0).collect::<Vec<_>>().into_iter();
    Evidence { values: Vec::new(), terms: of_lemmas([a, b].map(lemmas)) }
}

fn with_examples<T>(pairs: &[Labelled<'_>], classes: usize, learn: impl Fn(Examples<'_>) -> T) -> T {
    let (evidence, labels): (Vec<_>, Vec<_>) = pairs.iter().map(|&(a, b, label)| (evidence(a, b), label)).unzip();
    learn(Examples { evidence: &evidence.iter().collect::<Vec<_>>(), labels: &labels, classes, seed: 1 })
}

fn fit(pairs: &[Labelled<'_>], classes: usize) -> Arc<dyn State> {
    with_examples(pairs, classes, |examples| TfKld.fit(examples))
}

fn weights_of_xyz(pairs: &[Labelled<'_>], classes: usize) -> [f32; 3] {
    with_examples(pairs, classes, |examples| {
        let vocabulary = Vocabulary::count(examples.evidence);
        let weights = weights::learn(examples, &vocabulary);
        ["x", "y", "z"].map(|word| weights[vocabulary.number(Term(evidence(word, "").terms[0]))])
    })
}

fn row(state: &dyn State, a: &str, b: &str) -> Vec<f32> {
    let mut row = Vec::new();
    state.compute(&evidence(a, b), &mut row);
    set().sort_sides(&mut row);
    row
}

#[track_caller]
fn assert_close(actual: &[f32], expected: &[f32]) {
    assert_eq!(actual.len(), expected.len());
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{actual:?} is not {expected:?}");
}

/// Paraphrases always share x, and other pairs never do.
const PAIRS: [Labelled<'_>; 8] = [
    ("x", "x", 1),
    ("x", "x", 1),
    ("y", "z", 1),
    ("z", "y", 1),
    ("x", "y", 0),
    ("z", "x", 0),
    ("y", "y", 0),
    ("y", "z", 0),
];

#[test]
fn weights_agree_with_scipy() {
    // Counted by hand, with the divergences from scipy.stats.entropy.
    assert_close(&weights_of_xyz(&PAIRS, 2), &[2.31656, 0.05112, 0.44848]);
}

#[test]
fn with_more_classes_their_numbering_does_not_matter() {
    let pairs = [&PAIRS[..], &[("x", "z", 2), ("y", "x", 2)]].concat();
    let renumbered: Vec<_> = pairs.iter().map(|&(a, b, label)| (a, b, [3, 0, 1][label])).collect();
    let [x, y, z] = weights_of_xyz(&pairs, 3);
    assert!(x > y && x > z);
    assert_eq!(weights_of_xyz(&renumbered, 4), [x, y, z]);
}

#[test]
fn one_class_gives_plain_overlap() {
    // Every weight is 1, and the axes span both known words, so the projection keeps their geometry.
    let state = fit(&[("x", "y", 0), ("y", "x", 0)], 2);
    let (half_root, root) = (0.5_f32.sqrt(), 2.0_f32.sqrt());
    let lemmas = [1.0 / 3.0_f32.sqrt(), 1.0 / 3.0, 1.0, 0.0, root];
    let expected = [&lemmas[..], &[0.0, 0.0, 0.0, 0.0, root], &[half_root, std::f32::consts::LN_2]].concat();
    assert_close(&row(&*state, "x y new", "x")[..12], &expected);
}

#[test]
fn values_are_finite_and_symmetric() {
    for state in [fit(&[], 2), fit(&[("", "", 0), ("", "", 1)], 2), fit(&PAIRS, 2)] {
        for (a, b) in [("", ""), ("", "x"), ("x", "x"), ("x y z x", "new z x")] {
            let values = row(&*state, a, b);
            assert!(values.len() == set().columns.len() && values.iter().all(|value| value.is_finite()));
            assert_eq!(values, row(&*state, b, a));
        }
    }
}

#[test]
fn a_state_is_restored_unless_it_is_damaged() {
    let state = fit(&PAIRS, 2);
    let bytes = state.to_bytes();
    assert_eq!(bytes, fit(&PAIRS, 2).to_bytes());
    assert_eq!(row(&*TfKld.restore(&bytes).unwrap(), "x y", "x z"), row(&*state, "x y", "x z"));
    assert!((0..bytes.len()).all(|length| TfKld.restore(&bytes[..length]).is_none()));
    assert!(TfKld.restore(&[&bytes[..], &[0; 4]].concat()).is_none());
    // The count, the first weight and the last coordinate.
    for at in [0, 4 + 3 * 8, bytes.len() - 4] {
        for number in [f32::NAN, f32::MAX, -2.0] {
            let mut damaged = bytes.clone();
            damaged[at..at + 4].copy_from_slice(&number.to_le_bytes());
            assert!(TfKld.restore(&damaged).is_none(), "{number} at {at}");
        }
    }
}
