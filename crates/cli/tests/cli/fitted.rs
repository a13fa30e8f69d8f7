//! Feature sets that learn from the training pairs.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::scratch::{Scratch, column, numbers, rows};

const STUDY: &str = r#"name = "study"
data = { train = "train.tsv", test = "test.tsv", language = "en" }
compare = { folds = 3, nested = true }

[[system]]
name = "plain"
features = ["tfkld"]
learner = { kind = "maxent", standardize = true }

[[system]]
name = "selected"
features = ["tfkld"]
learner = { kind = "maxent", standardize = true }
select = { search = "hill-climbing", folds = 3 }
"#;

/// Pairs of made-up words, each so rare that weights fitted to a pair would give its label away.
/// The labels alternate, and have nothing to do with the words.
fn noise(pairs: std::ops::Range<usize>) -> String {
    let word = |pair: usize, at: usize| {
        let mut hasher = DefaultHasher::new();
        (pair, at).hash(&mut hasher);
        let number = hasher.finish() % 1000;
        [1, 10, 100]
            .map(|digit| ["ba", "do", "fi", "gu", "ka", "lo", "mi", "nu", "po", "ta"][(number / digit % 10) as usize])
            .concat()
    };
    let sentence = |pair, start: usize| (start..start + 8).map(|at| word(pair, at)).collect::<Vec<_>>().join(" ");
    let lines: String =
        pairs.map(|pair| format!("{}\t{}\t{}\n", pair % 2, sentence(pair, 0), sentence(pair, 4))).collect();
    format!("label\tsentence1\tsentence2\n{lines}")
}

#[test]
fn random_labels_leave_a_fitted_system_at_chance() {
    let scratch = Scratch::new();
    scratch.write("train.tsv", noise(0..600));
    scratch.write("test.tsv", noise(600..1200));
    scratch.write("c.toml", STUDY);
    scratch.ok(&["run", "c.toml", "--out", "out"]);
    let results = rows(&scratch.read("out/results.csv"))[..2].to_vec();
    assert_eq!(column(&results, "system"), ["plain", "selected"]);
    // Chance is 50, with a standard error of 2.
    for scored_on in ["accuracy", "folds_mean"] {
        let scores = numbers(&results, scored_on);
        assert!(scores.iter().all(|score| (score - 50.0).abs() < 7.0), "{scored_on}: {scores:?}");
    }
    // A learner that had seen leaking values would be at chance too, but sure of itself.
    let probabilities = numbers(&rows(&scratch.read("out/predictions.csv")), "probability");
    let sureness = probabilities.iter().map(|p| (p - 0.5).abs()).sum::<f64>() / probabilities.len() as f64;
    assert!(sureness < 0.1, "{sureness}");
}

#[test]
fn a_fitted_set_is_exported_only_with_a_model() {
    let scratch = Scratch::new();
    scratch.write("train.tsv", samesay_data_sample::TRAIN);
    scratch.write("test.tsv", samesay_data_sample::TEST);
    scratch.write("c.toml", STUDY);
    let sentence = "The museum opens at nine.";
    scratch.write_pairs("new.tsv", &[(sentence, sentence), (sentence, "Our dog hates rain.")]);
    let export = ["features", "new.tsv", "--set", "tfkld"];
    scratch.fails(&export, &["`tfkld`", "--model"]);

    scratch.ok(&["train", "c.toml", "--system", "plain", "-o", "m"]);
    let exported = rows(&scratch.ok(&[&export[..], &["--model", "m"]].concat()));
    assert_eq!(numbers(&exported, "tfkld.lemmas.coverage.min"), [1.0, 0.0]);
    assert!(matches!(numbers(&exported, "tfkld.latent.euclidean")[..], [0.0, far] if far > 0.0));
}
