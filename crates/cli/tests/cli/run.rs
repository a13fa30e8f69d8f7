use crate::scratch::{Scratch, column, committed, numbers, rows};

const SMALL: &str = r#"name = "small"

[data]
corpus = "sample"

[[system]]
name = "words"
features = ["init"]
only = ["tokens.*"]
learner = "maxent"
"#;

#[test]
fn the_quickstart_writes_the_same_tables_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let config = committed("configs/quickstart.toml");
    let table = scratch.ok(&["run", &config, "--threads", "2"]);
    scratch.ok(&["run", &config, "--threads", "1", "--out", "single", "--no-cache"]);
    assert!(table.contains("INIT+WN+DEP+FBS") && table.contains("model-written"), "{table}");
    let read = |name: &str| scratch.read(&format!("results/quickstart/{name}"));
    for name in
        "results.csv results.md results.tex folds.csv ttests.csv selection.csv lock.toml predictions.csv".split(' ')
    {
        assert_eq!(read(name), scratch.read(&format!("single/{name}")), "{name}");
    }

    let results = rows(&read("results.csv"));
    assert_eq!(column(&results, "features")[..4], ["1", "133", "133", "136"]);
    let accuracy = numbers(&results, "accuracy");
    assert!(accuracy[3] > accuracy[6] + 10.0, "learning beats always-positive: {accuracy:?}");
    // The two systems with selection are in McNemar's tests, but not in the fold tests.
    assert_eq!((rows(&read("ttests.csv")).len(), rows(&read("mcnemar.csv")).len()), (6, 15));
    assert!(!read("folds.csv").contains("FBS"));
}

#[test]
fn mistakes_point_at_their_line_and_list_the_choices() {
    let scratch = Scratch::new();
    for (right, wrong, expected) in [
        ("features =", "feature =", ["c.toml:8:", "`features`"]),
        ("[\"init\"]", "[\"init\", \"deps\"]", ["c.toml:8:21", "init, dep"]),
        ("maxent", "svm", ["c.toml:10:", "maxent"]),
        ("sample", "mrpc", ["c.toml:4:", "msrp"]),
        ("tokens.*", "token.*", ["c.toml:6:", "`token.*`"]),
        ("\"small\"", "\"../small\"", ["c.toml:1:", "plain file name"]),
        ("[data]", "[text]\ncase = \"lower\"\n[data]", ["c.toml:4:", "`fold`"]),
    ] {
        scratch.write("c.toml", SMALL.replace(right, wrong));
        scratch.fails(&["run", "c.toml"], &expected);
    }
}

#[test]
fn a_single_file_is_scored_out_of_fold() {
    let scratch = Scratch::new();
    scratch.write("study/pairs.tsv", samesay_data_sample::TEST);
    scratch.write("study/c.toml", SMALL.replace("corpus = \"sample\"", "train = \"pairs.tsv\""));
    assert!(scratch.ok(&["run", "study/c.toml"]).contains("out of fold"));
    let predictions = rows(&scratch.read("results/small/predictions.csv"));
    assert_eq!(predictions.len(), samesay_data_sample::TEST.lines().count() - 1);
}

#[test]
fn a_failed_run_leaves_the_previous_results() {
    let scratch = Scratch::new();
    scratch.write("c.toml", SMALL);
    scratch.ok(&["run", "c.toml"]);
    let before = scratch.read("results/small/results.csv");
    scratch.write("c.toml", format!("{SMALL}[compare]\nfolds = 200"));
    scratch.fails(&["run", "c.toml"], &["class", "200 folds"]);
    assert_eq!(scratch.read("results/small/results.csv"), before);
}

#[test]
fn systems_inherit_the_text_options_that_they_do_not_set() {
    let scratch = Scratch::new();
    scratch.write("c.toml", format!("{SMALL}text.case = \"keep\"\n[text]\npunctuation = \"keep\"\ncase = \"fold\""));
    scratch.ok(&["run", "c.toml"]);
    let lock = scratch.read("results/small/lock.toml");
    assert!(lock.contains("case = \"keep\"\npunctuation = \"keep\""), "{lock}");
}
