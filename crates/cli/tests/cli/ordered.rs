//! Systems that tell the first text from the second.

use serde_json::Value;

use crate::scratch::{Scratch, column, numbers, rows};

const DETAILED: &str = "A tired painter is lifting a ladder.";
const PLAIN: &str = "A painter is lifting a ladder.";
const NOTE: &str = "the labels name entailment";

/// `train.tsv` has each pair both ways, and only the detailed sentence entails the other. So has `both.tsv`, of one new pair.
fn scratch([yes, no]: [&str; 2]) -> Scratch {
    let mut file = String::from("premise\thypothesis\tlabel\n");
    for who in ["man", "woman", "child", "farmer", "doctor", "cat"] {
        for (detail, act) in [
            ("young", "eating an apple"),
            ("tall", "crossing the road"),
            ("happy", "watching a bird"),
            ("small", "climbing a tree"),
            ("big", "opening the door"),
        ] {
            let (detailed, plain) = (format!("A {detail} {who} is {act}."), format!("A {who} is {act}."));
            file += &format!("{detailed}\t{plain}\t{yes}\n{plain}\t{detailed}\t{no}\n");
        }
    }
    let scratch = Scratch::new();
    scratch.write("train.tsv", file);
    scratch.write_pairs("both.tsv", &[(DETAILED, PLAIN), (PLAIN, DETAILED)]);
    scratch
}

/// Standard error of training `m`.
fn train(scratch: &Scratch, flags: &[&str]) -> String {
    scratch.exits(0, &[&["train", "train.tsv", "-o", "m", "--language", "en"], flags].concat()).1
}

/// The probabilities that `m` gives in the two directions.
fn both_ways(scratch: &Scratch) -> [f64; 2] {
    numbers(&rows(&scratch.ok(&["predict", "both.tsv", "--model", "m"])), "probability").try_into().unwrap()
}

fn assert_directed(scratch: &Scratch) {
    let [forward, backward] = both_ways(scratch);
    assert!(forward > 0.8 && backward < 0.2, "{forward}, {backward}");
}

#[test]
fn entailment_labels_make_a_model_ordered_unless_that_is_turned_off() {
    let scratch = scratch(["entailment", "not_entailment"]);
    let notes = train(&scratch, &[]);
    assert!(notes.contains(NOTE) && notes.contains("--unordered"), "{notes}");
    assert_directed(&scratch);

    assert!(!train(&scratch, &["--unordered"]).contains(NOTE));
    let [forward, backward] = both_ways(&scratch);
    assert_eq!(forward, backward);
}

#[test]
fn the_flag_orders_any_labels_and_both_stages_of_a_cascade() {
    let scratch = scratch(["1", "0"]);
    assert!(!train(&scratch, &["--ordered", "--cascade", "1"]).contains(NOTE));
    assert_eq!(column(&rows(&scratch.ok(&["predict", "both.tsv", "--model", "m"])), "stage"), ["fast"; 2]);
    assert_directed(&scratch);
    scratch.exits(2, &["train", "train.tsv", "-o", "m", "--ordered", "--unordered"]);
}

#[test]
fn columns_and_explanations_name_their_side() {
    let scratch = scratch(["1", "0"]);
    train(&scratch, &["--ordered"]);
    let table = rows(&scratch.ok(&["features", "both.tsv", "--model", "m", "--set", "align,shallow,mt"]));
    // Only `tired` is unmatched, and it is one word of seven.
    for name in ["align.left.content", "align.idf.left", "shallow.rest.content_lemmas"] {
        assert_eq!(numbers(&table, &format!("{name}.first")), [1.0, 0.0]);
        assert_eq!(numbers(&table, &format!("{name}.second")), [0.0, 1.0]);
    }
    assert!((numbers(&table, "mt.bleu1.first")[0] - 6.0 / 7.0).abs() < 1e-6);

    let why: Value =
        serde_json::from_str(&scratch.ok(&["compare", DETAILED, PLAIN, "--model", "m", "--format", "json"])).unwrap();
    assert!(why.to_string().contains("unmatched content words, for the first sentence"), "{why}");
}

fn write_config(scratch: &Scratch, systems: &str) {
    let data = "data = { train = 'train.tsv', language = 'en' }";
    scratch.write("c.toml", format!("name = 'c'\n{data}\ncompare.folds = 3\nsystem = [{systems}]"));
}

#[test]
fn a_config_overrides_the_symmetry_of_a_preset_but_not_its_own() {
    let scratch = scratch(["ENTAILMENT", "NEUTRAL"]);
    write_config(
        &scratch,
        "{ name = 'by labels', features = ['shallow'], only = ['*.first'] },
         { name = 'by choice', preset = 'fast', ordered = true },
         { name = 'turned off', preset = 'fast', ordered = false },
         { name = 'symmetric', features = ['shallow'], symmetric = true }",
    );
    let notes = scratch.exits(0, &["run", "c.toml", "--out", "out"]).1;
    assert!(notes.contains(NOTE) && notes.contains("`ordered = false`"), "{notes}");
    assert_eq!(numbers(&rows(&scratch.read("out/results.csv")), "accuracy")[..4], [100.0, 100.0, 50.0, 50.0]);

    scratch.ok(&["train", "c.toml", "--system", "symmetric", "-o", "m"]);
    let [forward, backward] = both_ways(&scratch);
    assert_eq!(forward, backward);

    write_config(&scratch, "{ name = 'both', preset = 'fast', ordered = true, symmetric = true }");
    scratch.fails(&["run", "c.toml"], &["both `ordered` and `symmetric`"]);
    write_config(&scratch, "{ name = 'no sides', features = ['shallow'], only = ['*.min'] }");
    scratch.fails(&["run", "c.toml"], &["*.min"]);
}
