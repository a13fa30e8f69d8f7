//! The translation metrics against sacreBLEU and NLTK. Each pair of numbers has the first sentence as the
//! candidate, and then the second.

use samesay_abstractions::{Symbols, TokenId};

use super::{bleu, chrf, meteor, ngram_overlaps, nist, ter};

const PAIRS: [(&str, &str); 6] = [
    ("the cat sat on the mat today", "the cat is on the mat"),
    ("last week the board fired its chief", "the board fired its chief last week"),
    ("on friday anna gave the keys to the old porter", "the old porter got the keys from anna on friday night"),
    ("a b a b c a d e a b", "b a d e a c a b b"),
    ("вчера в городе выпал первый снег", "первый снег выпал в нашем городе вчера"),
    ("one two three four five", "six seven eight nine ten eleven"),
];

fn words(a: &str, b: &str) -> Symbols {
    let [a, b] = [a, b].map(|text| text.split_whitespace().map(|word| TokenId::of(word).0));
    Symbols::new(a, b)
}

fn chrf_of(a: &str, b: &str) -> [f64; 2] {
    let [a, b] = [a, b].map(|text| text.replace(' ', "").chars().map(u32::from).collect::<Vec<_>>());
    chrf([&a, &b])
}

#[track_caller]
fn assert_close(actual: [f64; 2], expected: [f64; 2]) {
    assert!((0..2).all(|side| (actual[side] - expected[side]).abs() < 1e-6), "{actual:?} is not {expected:?}");
}

#[track_caller]
fn check(metric: impl Fn(&str, &str) -> [f64; 2], expected: [[f64; 2]; 6]) {
    PAIRS.into_iter().zip(expected).for_each(|((a, b), expected)| assert_close(metric(a, b), expected));
}

#[test]
fn bleu_of_each_order_agrees_with_sacrebleu() {
    let up_to = |orders: usize| {
        move |a: &str, b: &str| [0, 1].map(|side| bleu(&ngram_overlaps::<4>(&words(a, b))[..orders], side))
    };
    check(
        up_to(1),
        [
            [0.714286, 0.705401],
            [1.000000, 1.000000],
            [0.723870, 0.727273],
            [0.900000, 0.894839],
            [0.846482, 0.857143],
            [0.000000, 0.000000],
        ],
    );
    check(
        up_to(2),
        [
            [0.597614, 0.598553],
            [0.912871, 0.912871],
            [0.539541, 0.539360],
            [0.774597, 0.774954],
            [0.378558, 0.377964],
            [0.000000, 0.000000],
        ],
    );
    check(
        up_to(3),
        [
            [0.414913, 0.423241],
            [0.793701, 0.793701],
            [0.320511, 0.318546],
            [0.531329, 0.535479],
            [0.247513, 0.242643],
            [0.000000, 0.000000],
        ],
    );
    check(
        up_to(4),
        [
            [0.307394, 0.321594],
            [0.5_f64.sqrt(); 2],
            [0.214780, 0.212006],
            [0.382603, 0.389005],
            [0.180845, 0.172860],
            [0.000000, 0.000000],
        ],
    );
}

#[test]
fn chrf_agrees_with_sacrebleu() {
    check(
        chrf_of,
        [
            [0.602914, 0.486562],
            [0.901082, 0.901082],
            [0.548365, 0.602991],
            [0.358185, 0.333952],
            [0.584203, 0.651612],
            [0.096313, 0.116533],
        ],
    );
    assert_close(chrf_of("cat", "a cat sat"), [0.371051, 0.702364]);
}

#[test]
fn nist_agrees_with_nltk() {
    check(
        |a, b| nist(&words(a, b)),
        [
            [1.894021, 2.176750],
            [2.807355, 2.807355],
            [2.684940, 2.434130],
            [2.430276, 2.506825],
            [2.539726, 2.215682],
            [0.000000, 0.000000],
        ],
    );
}

#[test]
fn ter_agrees_with_sacrebleu() {
    check(
        |a, b| ter(&words(a, b)),
        [
            [0.333333, 0.285714],
            [0.142857, 0.142857],
            [0.545455, 0.700000],
            [0.333333, 0.300000],
            [0.571429, 0.666667],
            [1.000000, 1.200000],
        ],
    );
}

#[test]
fn meteor_agrees_with_nltk() {
    // "yesterday dogs chased cats" and "dogs chased three cats home yesterday".
    assert_close(meteor([(0, 5), (1, 0), (2, 1), (3, 3)].into_iter(), [4, 6]), [0.544181, 0.751488]);
}

#[test]
fn ter_shifts_up_to_64_words_and_no_further() {
    let rotated = |length: u64| Symbols::new(0..length, (3..length).chain(0..3));
    let swapped =
        |length: u64| Symbols::new(0..length, (0..length - 6).chain(length - 3..length).chain(length - 6..length - 3));
    assert_close(ter(&swapped(64)), [1.0 / 64.0; 2]);
    assert_close(ter(&swapped(65)), [6.0 / 65.0; 2]);
    // Tercom moves nothing by more than 50 words.
    assert_close(ter(&rotated(53)), [1.0 / 53.0; 2]);
    assert_close(ter(&rotated(64)), [6.0 / 64.0; 2]);
}

#[test]
fn empty_and_one_word_texts_have_values() {
    for (a, b, letters, edits) in [
        ("", "", 0.0, 0.0),
        ("", "go", 0.0, 1.0),
        ("go on", "", 0.0, 1.0),
        ("go", "go", 1.0, 0.0),
        ("a", "b", 0.0, 1.0),
    ] {
        assert_close(chrf_of(a, b), [letters; 2]);
        assert_close(ter(&words(a, b)), [edits; 2]);
        assert_close(nist(&words(a, b)), [0.0; 2]);
    }
    assert_close(meteor(std::iter::empty(), [0, 0]), [0.0; 2]);
    assert_close(meteor([(0, 0)].into_iter(), [1, 1]), [0.5; 2]);
}
