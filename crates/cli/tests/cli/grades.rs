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

/// `graded` with each grade rewritten.
fn regraded(range: std::ops::Range<usize>, grade: impl Fn(f64) -> String) -> String {
    let line = |line: &str| match line.rsplit_once('\t').map(|(texts, score)| (texts, score.parse())) {
        Some((texts, Ok(score))) => format!("{texts}\t{}\n", grade(score)),
        _ => format!("{line}\n"),
    };
    graded(range).lines().map(line).collect()
}

#[test]
fn the_scale_of_the_grades_does_not_matter() {
    let scratch = scratch();
    scratch.write("narrow.tsv", regraded(0..120, |grade| (0.9 + grade / 1000.0).to_string()));
    let [wide, narrow] = ["train.tsv", "narrow.tsv"].map(|file| {
        scratch.ok(&["train", file, "-o", "m", "--task", "regression", "--language", "en"]);
        numbers(&rows(&scratch.ok(&["predict", "test.tsv", "--model", "m", "--language", "en"])), "predicted")
    });
    for (wide, narrow) in wide.into_iter().zip(narrow) {
        assert!(((narrow - 0.9) * 1000.0 - wide).abs() < 0.01, "{wide} and {narrow}");
    }
}

#[test]
fn unusable_grades_and_learners_are_named() {
    let scratch = scratch();
    scratch.write("commas.tsv", regraded(0..120, |grade| if grade < 3.0 { "725".into() } else { "1,750".into() }));
    scratch.fails(&["train", "commas.tsv", "-o", "m", "--task", "regression"], &["`1,750` may mark thousands"]);
    scratch.write("c.toml", CONFIG);
    scratch.fails(&["check", "c.toml", "--override", "system.tags.learner=adaboost"], &["cannot learn grades"]);
    scratch.fails(&["run", "c.toml", "--out", "out", "--override", "compare.folds=70"], &["a low grade", "only 60"]);
}

/// Scores a semicolon-separated file whose cells after the id come from each test pair's grade.
fn write_answers(scratch: &Scratch, task: &str, header: &str, cells: impl Fn(usize) -> String) {
    let data = format!("name = 'o'\ndata = {{ test = 'test.tsv', language = 'en', {task} }}\n");
    scratch.write("o.toml", format!("{data}system = [{{ name = 'x', model = 'fast' }}]"));
    let pairs = rows(&scratch.ok(&["pairs", "o.toml"]));
    let lines = column(&pairs, "id").into_iter().zip((0..6).cycle()).map(|(id, at)| format!("{id};{}\n", cells(at)));
    scratch.write("x.csv", format!("id;{header}\n{}", lines.collect::<String>()));
    scratch.write("o.toml", format!("{data}system = [{{ name = 'x', predictions = 'x.csv' }}]"));
}

#[test]
fn outside_grades_may_have_any_scale_and_a_decimal_comma() {
    let scratch = scratch();
    write_answers(&scratch, "task = 'regression'", "predicted", |grade| format!("{},5", 100 + 20 * grade));
    scratch.ok(&["run", "o.toml", "--out", "out"]);
    assert_eq!(numbers(&rows(&scratch.read("out/results.csv")), "pearson")[0], 100.0);
    assert_eq!(numbers(&rows(&scratch.read("out/correlations.csv")), "pearson")[0], 1.0);
}

#[test]
fn a_confidence_in_the_predicted_class_is_not_taken_for_a_probability() {
    let scratch = scratch();
    let answer = |probabilities: [f64; 6]| move |grade: usize| format!("{};{}", grade / 3, probabilities[grade]);
    write_answers(&scratch, "cutoff = 3", "predicted;probability", answer([0.9, 0.8, 0.6, 0.6, 0.8, 0.9]));
    scratch.fails(&["check", "o.toml"], &["contradict `predicted`"]);
    // A threshold above a half is no contradiction.
    write_answers(&scratch, "cutoff = 3", "predicted;probability", answer([0.6, 0.7, 0.8, 0.9, 0.95, 1.0]));
    scratch.ok(&["check", "o.toml"]);
}
