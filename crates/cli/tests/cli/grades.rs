//! Regression on graded labels, and the metrics that read scores.

use samesay_learn::{operating_points, roc_auc, spearman};
use serde_json::Value;

use crate::scratch::{Scratch, column, numbers, rows};

/// Pairs whose grade is the number of words that they share, of five.
fn graded(range: std::ops::Range<usize>) -> String {
    let words = ["red", "ship", "stone", "river", "cloud", "bread", "horse", "lamp", "field", "coat", "bell"];
    let line = |at: usize| {
        let (shared, word) = (at % 6, |place: usize| words[(at + place) % words.len()]);
        let a: Vec<_> = (0..5).map(word).collect();
        let b: Vec<_> = (0..5).map(|place| word(if place < shared { place } else { place + 5 })).collect();
        format!("the {} {at}\tthe {} {at}\t{shared}\n", a.join(" "), b.join(" "))
    };
    format!("text_a\ttext_b\tscore\n{}", range.map(line).collect::<String>())
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("train.tsv", graded(0..120));
    scratch.write("test.tsv", graded(120..150));
    scratch
}

#[test]
fn a_model_learns_predicts_and_explains_grades() {
    let scratch = scratch();
    scratch.fails(&["train", "train.tsv", "-o", "m"], &["--task regression"]);
    let scores = scratch.ok(&["train", "train.tsv", "-o", "m", "--task", "regression", "--language", "en"]);
    assert!(scores.contains("spearman") && !scores.contains("accuracy"), "{scores}");

    let predictions = scratch.ok(&["predict", "test.tsv", "--model", "m", "--language", "en"]);
    assert!(predictions.starts_with("row,predicted\n"));
    let grades = numbers(&rows(&predictions), "predicted");
    assert!(
        grades.iter().zip((0..6).cycle()).all(|(grade, truth)| (grade - f64::from(truth)).abs() < 0.5),
        "{grades:?}"
    );

    let json = |arguments: &[&str]| -> Value {
        serde_json::from_str(
            &scratch.ok(&[arguments, &["--model", "m", "--language", "en", "--format", "json"]].concat()),
        )
        .unwrap()
    };
    let scores = json(&["evaluate", "test.tsv"]);
    assert!(scores["pearson"].as_f64().unwrap() > 98.0 && scores.get("f1").is_none(), "{scores}");
    let why = json(&["compare", "the red ship stone river cloud 1", "the red ship horse lamp field 1"]);
    assert!((why["grade"].as_f64().unwrap() - why["score"].as_f64().unwrap()).abs() < 1e-4, "{why}");
    scratch.fails(&["predict", "test.tsv", "--model", "m", "--review", "0.1"], &["regression"]);
    scratch.fails(&["evaluate", "test.tsv", "--model", "m", "--cutoff", "3"], &["cannot have a cutoff"]);
}

const CONFIG: &str = r#"name = "c"
data = { train = "train.tsv", test = "test.tsv", language = "en", task = "regression" }
compare = { folds = 4, bootstrap = 200 }
system = [
  { name = "chosen", features = ["init"], only = ["tokens.*", "tags.*"], select = { width = 2, folds = 3 } },
  { name = "trees", features = ["init"], only = ["tokens.*"], learner = { kind = "forest", trees = 5 } },
  { name = "tags", features = ["init"], only = ["tags.*"] },
]"#;

#[test]
fn an_experiment_scores_selects_and_tests_by_correlation() {
    let scratch = scratch();
    scratch.write("c.toml", CONFIG);
    scratch.ok(&["run", "c.toml", "--out", "out"]);
    let results = rows(&scratch.read("out/results.csv"));
    assert_eq!(column(&results, "system"), ["chosen", "trees", "tags", "mean"]);
    let answers = &rows(&scratch.read("out/predictions.csv"))[60..].to_vec();
    let expected = 100.0 * spearman(&numbers(answers, "label"), &numbers(answers, "predicted")).unwrap();
    let [low, found, high] = ["spearman_low", "spearman", "spearman_high"].map(|name| numbers(&results, name));
    assert!((found[2] - expected).abs() < 0.006 && low[2] < found[2] && found[2] < high[2] && found[0] > 95.0);
    for file in ["out/ttests.csv", "out/bootstrap.csv"] {
        assert!(column(&rows(&scratch.read(file)), "metric").contains(&"spearman"));
    }
    assert!(!scratch.path("out/mcnemar.csv").exists() && !scratch.read("out/results.md").contains("Accuracy"));
    scratch.fails(&["check", "c.toml", "--override", "compare.metric=recall"], &["`pearson` or `spearman`"]);
}

#[test]
fn roc_auc_is_a_column_and_a_metric_of_classes() {
    let scratch = scratch();
    scratch.write(
        "c.toml",
        CONFIG.replace(r#"task = "regression""#, "cutoff = 3").replace("folds = 3", r#"folds = 3, metric = "roc_auc""#),
    );
    scratch.ok(&["run", "c.toml", "--out", "out", "--override", "compare.metric=roc_auc"]);
    let answers = &rows(&scratch.read("out/predictions.csv"))[60..].to_vec();
    let is_positive = column(answers, "label").into_iter().map(|label| label == "1");
    let expected = roc_auc(&operating_points(numbers(answers, "probability").into_iter().zip(is_positive))).unwrap();
    let results = rows(&scratch.read("out/results.csv"));
    assert!((numbers(&results, "roc_auc")[2] - 100.0 * expected).abs() < 0.006);
    assert_eq!([numbers(&results, "roc_auc")[3], numbers(&results, "macro_f1")[3]], [50.0, 33.33]);
    scratch.fails(&["check", "c.toml", "--override", "compare.metric=pearson"], &["regression"]);
}

#[test]
fn outside_grades_and_saved_models_are_scored_as_they_are() {
    let scratch = scratch();
    scratch.write("c.toml", CONFIG);
    scratch.ok(&["run", "c.toml", "--out", "out"]);
    scratch.ok(&["train", "train.tsv", "-o", "m", "--task", "regression", "--language", "en"]);
    let outside = r#"name = "o"
data = { test = "test.tsv", language = "en", task = "regression" }
system = [{ name = "tags", predictions = "out/predictions.csv" }, { name = "saved", model = "m" }]"#;
    scratch.write("o.toml", outside);
    scratch.ok(&["run", "o.toml", "--out", "again"]);
    let [fitted, read] = ["out", "again"].map(|run| rows(&scratch.read(&format!("{run}/results.csv"))));
    assert_eq!(numbers(&read, "pearson")[0], numbers(&fitted, "pearson")[2]);
    assert!(numbers(&read, "pearson")[1] > 98.0);

    scratch.write(
        "o.toml",
        outside
            .replace(r#"task = "regression""#, "cutoff = 3")
            .replace("{ name = \"tags\", predictions = \"out/predictions.csv\" }, ", ""),
    );
    scratch.fails(&["check", "o.toml"], &["gives grades"]);
}

#[test]
fn majority_joins_the_table_where_most_pairs_are_negative() {
    let scratch = scratch();
    scratch.write("c.toml", CONFIG.replace(r#"task = "regression""#, "cutoff = 4"));
    scratch.ok(&["run", "c.toml", "--out", "out"]);
    let results = rows(&scratch.read("out/results.csv"));
    assert_eq!(column(&results, "system")[3..], ["majority", "always-positive"]);
    assert_eq!(numbers(&results, "accuracy")[3..], [66.67, 33.33]);
}
