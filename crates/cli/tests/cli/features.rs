use crate::scratch::{Rows, Scratch, numbers, rows};

fn features(pairs: &[(&str, &str)], flags: &[&str]) -> Rows {
    let scratch = Scratch::new();
    scratch.write_pairs("pairs.tsv", pairs);
    rows(&scratch.ok(&[&["features", "pairs.tsv"], flags].concat()))
}

#[test]
fn there_are_136_and_all_are_in_range() {
    let table =
        features(&[("The cat sat.", "A dog barked twice at 4 p.m."), ("?", "Москва 38")], &["--set", "init,dep"]);
    assert_eq!((table.len(), table[0].len()), (2, 136));
    assert!(table.iter().flat_map(|row| row.values()).all(|cell| (-1.0..=1.0).contains(&cell.parse::<f64>().unwrap())));
}

#[test]
fn synonyms_are_one_token_in_every_view() {
    let pair = [("They bought the car.", "They purchased the automobile.")];
    assert_eq!(numbers(&features(&pair, &[]), "tokens.levenshtein"), [0.0]);
    let merged = features(&pair, &["--set", "init,dep", "--synonyms"]);
    for name in ["tokens.levenshtein", "stems.jaccard", "nouns.soundex.dice", "verbs.cosine", "dep.f"] {
        assert_eq!(numbers(&merged, name), [1.0], "{name}");
    }
}

#[test]
fn typography_makes_no_difference() {
    let other = "They do know the café";
    let forms = [
        "They don't know the café",
        "They don’t know the\u{a0}cafe\u{301}",
        "They do n't  know the café",
        "They don 't know the café",
    ];
    let table = features(&forms.map(|form| (form, other)), &["--set", "init,dep"]);
    assert!(table.iter().all(|row| row == &table[0]));
    assert_eq!((numbers(&table, "negation.a")[0], numbers(&table, "negation.b")[0]), (1.0, -1.0));
}

#[test]
fn annotating_its_own_output_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("text.txt", "The committee approved the plans.\n");
    let conllu = scratch.ok(&["annotate", "text.txt"]);
    let subject: Vec<_> = conllu.lines().find(|line| line.starts_with("2\t")).unwrap().split('\t').collect();
    assert_eq!([subject[1], subject[3], subject[6], subject[7]], ["committee", "NOUN", "3", "nsubj"]);
    scratch.write("text.conllu", conllu.replace("nsubj", "obj"));
    assert_eq!(scratch.ok(&["annotate", "text.conllu"]), conllu);
}

#[test]
fn list_shows_what_exists_and_wrong_usage_exits_with_2() {
    let scratch = Scratch::new();
    assert!(scratch.ok(&["list"]).contains("maxent"));
    assert!(scratch.ok(&["list", "init"]).contains("tokens.window.levenshtein"));
    scratch.exits(2, &["features"]);
}
