//! A run replaces and removes only what a run wrote.

use std::fs;

use crate::scratch::{Scratch, committed};

const PLAIN: &str = r#"name = "plain"
[data]
train = "pairs.tsv"
[[system]]
name = "words"
features = ["init"]
only = ["tokens.*"]
"#;

/// Makes a run write the files that `PLAIN` does not.
const FULL: &str = r#"name = "full"
seeds = [1, 2]
[data]
train = "pairs.tsv"
test_share = 0.3
cutoff = 0.5
[compare]
folds = 2
bootstrap = 10
nested = true
[report]
learning_curve = [0.5, 1.0]
[[system]]
name = "words"
features = ["init"]
only = ["tokens.*"]
[[system]]
name = "chosen"
features = ["init"]
only = ["*.jaccard"]
select = { search = "beam", width = 1, folds = 2 }
"#;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("pairs.tsv", samesay_data_sample::TEST);
    scratch.write("plain.toml", PLAIN);
    scratch.write("full.toml", FULL);
    scratch
}

fn run(config: &str) -> [&str; 4] {
    ["run", config, "--out", "out"]
}

#[test]
fn an_input_in_the_folder_is_refused() {
    let scratch = scratch();
    scratch.write("predictions.csv", samesay_data_sample::TEST);
    scratch.write("curve.csv", "mine");
    for folder in [".", "new/.."] {
        let arguments = ["run", "plain.toml", "--override", "data.train=predictions.csv", "--out", folder];
        scratch.fails(&arguments, &["predictions.csv is also an input"]);
    }
    assert_eq!([scratch.read("predictions.csv"), scratch.read("curve.csv")], [samesay_data_sample::TEST, "mine"]);
}

#[test]
fn the_users_files_stay_whatever_is_known_of_the_earlier_run() {
    let scratch = scratch();
    scratch.write("out/curve.csv", "mine");
    for has_record in [true, false] {
        scratch.ok(&run("plain.toml"));
        if !has_record {
            fs::remove_file(scratch.path("out/run.json")).unwrap();
        }
        scratch.write("out/predictions.csv", "mine");
        scratch.fails(&run("plain.toml"), &["no run wrote", ": predictions.csv;"]);
        scratch.fails(&run("full.toml"), &["curve.csv"]);
        assert_eq!([scratch.read("out/predictions.csv"), scratch.read("out/curve.csv")], ["mine"; 2]);
        fs::remove_file(scratch.path("out/predictions.csv")).unwrap();
    }
}

#[test]
fn an_edited_result_is_the_users() {
    let scratch = scratch();
    scratch.ok(&run("plain.toml"));
    scratch.write("out/results.md", scratch.read("out/results.md") + "My notes.\n");
    scratch.fails(&run("plain.toml"), &["results.md"]);
    assert!(scratch.read("out/results.md").ends_with("My notes.\n"));
}

#[test]
fn every_file_of_a_run_is_known_with_or_without_its_checksum() {
    let scratch = scratch();
    let count = || fs::read_dir(scratch.path("out")).unwrap().count();
    for record in [None, Some(r#"{"version": "0.1.0", "subsets_scored": 0}"#)] {
        scratch.ok(&run("full.toml"));
        assert_eq!(count(), 25);
        if let Some(record) = record {
            scratch.write("out/run.json", record);
        }
        scratch.ok(&run("plain.toml"));
        assert_eq!(count(), 14);
    }
}

#[test]
fn committed_tables_may_be_checked_out_over_a_run() {
    let scratch = scratch();
    for _ in ["into an empty folder", "over the earlier run"] {
        for file in fs::read_dir(committed("results/msr")).unwrap().map(Result::unwrap) {
            if file.file_name() != "run.json" {
                scratch.write(&format!("out/{}", file.file_name().display()), fs::read(file.path()).unwrap());
            }
        }
        scratch.ok(&run("plain.toml"));
        assert!(scratch.read("out/results.md").starts_with("# plain") && !scratch.path("out/selected.csv").exists());
    }
}
