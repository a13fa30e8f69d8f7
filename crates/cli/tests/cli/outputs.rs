//! No output destroys an input or another output, and each has the format of its name.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::process::Command;

use crate::scratch::{Scratch, column, rows};

const PAIRS: &str = "text_a,text_b\n=The shop is open.,The shop is shut.\n";
const LINES: &str = "The shop is open.\nThe shop  is open.\nOur dog hates the rain.\n";
const SYSTEM: &str = "[[system]]\nname = \"w\"\nfeatures = [\"init\"]\nonly = [\"tokens.*\"]\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("pairs.csv", PAIRS);
    scratch.write("lines.txt", LINES);
    scratch.write("train.txt", samesay_data_sample::TEST);
    scratch.write("base.toml", format!("name = \"base\"\n[data]\ntrain = \"train.txt\"\n{SYSTEM}"));
    scratch.write("study.toml", "name = \"study\"\nextends = \"base.toml\"\n");
    scratch
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Runs a command that must be refused, and checks that `file` is as it was.
fn spares(scratch: &Scratch, file: &str, command: &mut Command) {
    let before = fs::read(scratch.path(file)).unwrap();
    let outcome = command.output().unwrap();
    let message = String::from_utf8_lossy(&outcome.stderr);
    assert!(outcome.status.code() == Some(1) && message.contains("also an input"), "{command:?}: {message}");
    assert_eq!(fs::read(scratch.path(file)).unwrap(), before);
}

fn gunzipped(scratch: &Scratch, name: &str) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(File::open(scratch.path(name)).unwrap()).read_to_string(&mut text).unwrap();
    text
}

#[test]
fn an_input_is_known_by_any_name() {
    let scratch = scratch();
    fs::create_dir(scratch.path("d")).unwrap();
    fs::hard_link(scratch.path("pairs.csv"), scratch.path("linked.csv")).unwrap();
    scratch.write("folder/part/rows.csv", PAIRS);
    for (file, line) in [
        ("pairs.csv", "predict pairs.csv -o d/../pairs.csv"),
        ("pairs.csv", "features pairs.csv -o linked.csv"),
        ("lines.txt", "annotate lines.txt -o lines.txt"),
        ("lines.txt", "vectors train lines.txt -o lines.txt"),
        ("lines.txt", "mine pairs.csv --dedup --against lines.txt --removed lines.txt"),
        ("lines.txt", "train train.txt --vectors lines.txt -o lines.txt"),
        ("train.txt", "train study.toml --system w -o train.txt"),
        ("base.toml", "train study.toml --system w -o base.toml"),
        ("folder/part/rows.csv", "predict folder -o folder/part/rows.csv"),
    ] {
        spares(&scratch, file, &mut scratch.command(&words(line)));
    }
}

#[test]
fn redirected_streams_are_files_too() {
    let scratch = scratch();
    for command in ["predict", "train", "mine", "features", "annotate", "vectors train"] {
        let mut command = scratch.command(&words(&format!("{command} - -o train.txt")));
        spares(&scratch, "train.txt", command.stdin(File::open(scratch.path("train.txt")).unwrap()));
    }
    for line in [
        "predict train.txt",
        "evaluate train.txt",
        "train train.txt -o m",
        "init train.txt",
        "parser evaluate train.txt",
        "check study.toml",
        "pairs study.toml",
        "errors study.toml",
        "run study.toml",
    ] {
        let appended = File::options().append(true).open(scratch.path("train.txt")).unwrap();
        spares(&scratch, "train.txt", scratch.command(&words(line)).stdout(appended));
    }
}

#[test]
fn the_files_that_a_model_names_are_inputs() {
    let scratch = scratch();
    let words_of_pairs: BTreeSet<_> = samesay_data_sample::TEST.split_whitespace().collect();
    scratch
        .write("own.vec", words_of_pairs.iter().map(|word| format!("{word} 1 {}\n", word.len())).collect::<String>());
    scratch.ok(&words("train train.txt --vectors own.vec -o m"));
    for (file, line) in [
        ("m", "predict pairs.csv --model m -o m"),
        ("own.vec", "predict pairs.csv --model m -o own.vec"),
        ("own.vec", "features pairs.csv --model m -o own.vec"),
        ("own.vec", "mine lines.txt --model m -o own.vec"),
    ] {
        spares(&scratch, file, &mut scratch.command(&words(line)));
    }
    let model = samesay::Model::open(scratch.path("m")).unwrap();
    for (name, cause) in [("own.vec", "also an input"), ("pairs.csv", "another ending"), ("m.gz", "another ending")] {
        assert!(model.save(scratch.path(name)).unwrap_err().to_string().contains(cause), "{name}");
    }
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let scratch = scratch();
    fs::create_dir(scratch.path("d")).unwrap();
    scratch.fails(&words("mine lines.txt --dedup -o u.txt --removed d/../u.txt"), &["the same file"]);
    scratch.fails(&words("mine lines.txt --dedup --removed -"), &["the same file"]);
    assert!(!scratch.path("u.txt").exists());
}

#[test]
fn the_format_follows_the_name() {
    let scratch = scratch();
    let csv = scratch.ok(&words("predict pairs.csv --keep text_a"));
    let jsonl = scratch.ok(&words("predict pairs.csv --keep text_a --format jsonl"));
    assert_eq!(column(&rows(&csv), "text_a"), ["'=The shop is open."]);
    for name in ["p.csv.gz", "p.JSONL", "p.json", "p.tsv", "p.parquet", "p.xlsx", "p.txt --format jsonl"] {
        scratch.ok(&words(&format!("predict pairs.csv --keep text_a -o {name}")));
    }
    assert_eq!(gunzipped(&scratch, "p.csv.gz"), csv);
    assert_eq!([scratch.read("p.JSONL"), scratch.read("p.txt")], [jsonl.as_str(); 2]);
    assert_eq!(scratch.read("p.json"), format!("[\n{jsonl}]\n"));
    assert_eq!(scratch.read("p.tsv"), csv.replace(',', "\t"));
    for (name, magic) in [("p.parquet", b"PAR1"), ("p.xlsx", b"PK\x03\x04")] {
        assert!(fs::read(scratch.path(name)).unwrap().starts_with(magic));
    }

    for line in ["features pairs.csv", "annotate lines.txt", "pairs study.toml", "mine lines.txt --dedup"] {
        scratch.ok(&words(&format!("{line} -o out.gz")));
        assert_eq!(gunzipped(&scratch, "out.gz"), scratch.ok(&words(line)), "{line}");
        fs::remove_file(scratch.path("out.gz")).unwrap();
    }
    scratch.ok(&words("vectors train lines.txt --min-count 1 --dimensions 2 -o v.vec.gz"));
    assert!(gunzipped(&scratch, "v.vec.gz").lines().next().unwrap().ends_with(" 2"));
}

#[test]
fn a_name_that_would_mislead_is_refused() {
    let scratch = scratch();
    for (line, cause) in [
        ("predict pairs.csv -o p.xls", "writes no .xls"),
        ("mine lines.txt -o p.csv.zst", "writes no .zst"),
        ("predict pairs.csv --format jsonl -o p.csv", "says CSV, but --format says JSON Lines"),
        ("train train.txt -o m.gz", "another ending"),
        ("annotate lines.txt -o a.parquet", "another ending"),
    ] {
        scratch.fails(&words(line), &[cause]);
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 5, "only the inputs are there");
}

#[cfg(unix)]
#[test]
fn devices_and_pipes_are_written_directly() {
    let scratch = scratch();
    let expected = scratch.ok(&words("predict pairs.csv"));
    assert_eq!(scratch.ok(&words("predict pairs.csv -o /dev/null")), "");
    assert_eq!(scratch.exits(0, &words("predict pairs.csv -o /dev/stderr")).1, expected);
    scratch.ok(&words("pairs study.toml -o /dev/null"));
    scratch.ok(&words("mine lines.txt --dedup -o /dev/null --removed /dev/null"));
    let model = scratch.command(&words("train study.toml --system w -o /dev/stdout")).output().unwrap().stdout;
    assert!(model.starts_with(b"samesay model"));

    scratch.write("log", "earlier\n");
    let log = File::options().append(true).open(scratch.path("log")).unwrap();
    assert!(scratch.command(&words("predict pairs.csv -o /dev/stdout")).stdout(log).status().unwrap().success());
    assert_eq!(scratch.read("log"), format!("earlier\n{expected}"));

    let pipe = scratch.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    scratch.ok(&words("predict pairs.csv -o pipe"));
    assert_eq!(reader.join().unwrap(), expected);
}

#[cfg(unix)]
#[test]
fn a_link_stands_for_its_file_before_that_exists() {
    let scratch = scratch();
    std::os::unix::fs::symlink("u.txt", scratch.path("link")).unwrap();
    scratch.fails(&words("mine lines.txt --dedup -o u.txt --removed link"), &["the same file"]);
    scratch.ok(&words("predict pairs.csv -o link"));
    assert!(scratch.path("link").is_symlink() && scratch.read("u.txt").starts_with("row,"));
}
