//! Data that would give misleading scores or features, and what is said about it.

use crate::scratch::{Scratch, numbers, rows};

const FOREIGN_VECTORS: &str = "Katze 1 0\nHund 0 1\n";

/// Thirty pairs of two classes, whose first sentences come from `first`.
fn labelled(first: fn(usize) -> String) -> String {
    let line = |n: usize| {
        let second = [format!("A cat sleeps in box {n}"), format!("The ferry sails at {n} today")];
        format!("{},{},{}\n", first(n), second[n % 2], n % 2)
    };
    format!("text_a,text_b,label\n{}", (0..30).map(line).collect::<String>())
}

fn distinct_pairs() -> String {
    labelled(|n| format!("The ferry leaves at {n}"))
}

/// `count` pairs of each of two more classes. One odd label alone would be taken for a typing slip.
fn rare(count: usize) -> String {
    (0..count).map(|n| format!("Snow on day {n},Rain {n},rare\nFog on day {n},Hail {n},scarce\n")).collect()
}

fn study(rest: &str) -> String {
    format!(
        "name = 'study'\ndata = {{ train = 'pairs.csv', language = 'en' }}\n{rest}\n[[system]]\nname = 's'\nfeatures = ['cosine']\n"
    )
}

#[test]
fn train_and_check_say_when_folds_share_a_sentence() {
    let scratch = Scratch::new();
    let train = ["train", "pairs.csv", "-o", "m", "--language", "en"];
    scratch.write("pairs.csv", distinct_pairs());
    assert!(!scratch.exits(0, &train).1.contains("share a sentence"));

    scratch.write("pairs.csv", labelled(|_| "The ferry leaves today".into()));
    scratch.write("v.vec", "ferry 1 0\n");
    scratch.write("study.toml", study("compare.folds = 5\nlexicon.vectors = 'v.vec'"));
    let note = "5 folds, in which 30 pairs share a sentence with another fold";
    assert!(scratch.exits(0, &train).1.contains(note));
    assert!(scratch.ok(&["check", "study.toml"]).contains(note));
}

#[test]
fn fewer_folds_are_advised_only_where_they_would_help() {
    let scratch = Scratch::new();
    scratch.write("v.vec", "ferry 1 0\n");
    scratch.write("study.toml", study("lexicon.vectors = 'v.vec'"));

    scratch.write("pairs.csv", distinct_pairs() + &rare(1));
    for (command, setting) in [
        (&["train", "pairs.csv", "-o", "m"][..], "--label-map"),
        (&["check", "study.toml"], "`data.label_map`"),
        (&["run", "study.toml"], "`data.label_map`"),
    ] {
        let message = scratch.exits(1, command).1;
        assert!(message.contains("class `rare`") && message.trim_end().ends_with(setting), "{message}");
    }

    scratch.write("pairs.csv", distinct_pairs() + &rare(3));
    scratch.fails(&["check", "study.toml"], &["class `rare`", "set `folds` to 3"]);
    scratch.ok(&["check", "study.toml", "--override", "compare.folds=3"]);
}

#[test]
fn tagged_vectors_are_looked_up_by_lemma_and_tag_and_then_by_lemma() {
    let scratch = Scratch::new();
    scratch.write("v.vec", "book_NOUN 1 0\nbook_VERB 0 1\nreserve_VERB 0.6 0.8\nnovel_ADJ 0.6 0.8\n");
    scratch.write_pairs("pairs.tsv", &[("They booked it.", "They reserved it."), ("The books.", "The novels.")]);
    let table =
        rows(&scratch.ok(&["features", "pairs.tsv", "--set", "cosine", "--language", "en", "--vectors", "v.vec"]));
    let cosines = numbers(&table, "cosine");
    assert!((cosines[0] - 0.8).abs() < 1e-6 && (cosines[1] - 0.6).abs() < 1e-6, "{cosines:?}");
}

#[test]
fn vectors_without_the_words_of_the_data_are_refused() {
    let scratch = Scratch::new();
    scratch.write("pairs.csv", distinct_pairs());
    scratch.write("v.vec", FOREIGN_VECTORS);
    scratch.write("study.toml", study("lexicon.vectors = 'v.vec'"));
    let (lexicon, expected) = (["--language", "en", "--vectors", "v.vec"], ["v.vec` cover only 0 of"]);
    scratch.fails(&[&["features", "pairs.csv", "--set", "cosine"], &lexicon[..]].concat(), &expected);
    scratch.fails(&[&["train", "pairs.csv", "-o", "m"], &lexicon[..]].concat(), &expected);
    scratch.fails(&["run", "study.toml"], &expected);
}

#[test]
fn an_odd_pair_is_no_error_for_a_model_or_at_the_end_of_a_long_file() {
    let scratch = Scratch::new();
    scratch.write("pairs.csv", distinct_pairs());
    scratch.write("v.vec", "ferry 1 0\ncat 0 1\n");
    let (lexicon, odd) = (["--language", "en", "--vectors", "v.vec"], ("The owl hoots.", "An owl calls."));
    scratch.ok(&[&["train", "pairs.csv", "-o", "m"], &lexicon[..]].concat());
    scratch.write_pairs("odd.tsv", &[odd]);
    for command in ["predict", "features"] {
        assert_eq!(rows(&scratch.ok(&[command, "odd.tsv", "--model", "m"])).len(), 1);
    }

    // `features` reads 8,192 pairs at a time, so the odd one comes alone.
    scratch.write_pairs("long.tsv", &[vec![("A ferry", "A cat"); 8192], vec![odd]].concat());
    assert_eq!(rows(&scratch.ok(&[&["features", "long.tsv", "--set", "cosine"], &lexicon[..]].concat())).len(), 8193);
}
