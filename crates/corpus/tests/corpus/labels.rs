//! From labels to classes.

use std::fs;

use samesay_corpus::{Corpus, LabelMap, LabelOptions, Labels, ReadOptions, Source, load, load_against};
use samesay_resources::{Advice, FrontEnd, Store};

fn load_texts(train: &str, test: Option<&str>, options: &LabelOptions) -> Result<Corpus, String> {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let source = Source::Files { train: save("a.tsv", train), test: test.map(|text| save("b.tsv", text)) };
    let store = Store::new(None, folder.path()).offline();
    load(&source, &ReadOptions::default(), options, &store, 0).map_err(|error| error.worded(FrontEnd::Command))
}

/// A file with one row for each of the labels, which are separated by `/`.
fn table(labels: &str) -> String {
    labels.split('/').fold("s1\ts2\tlabel\n".to_owned(), |text, label| text + "a b\tc d\t" + label + "\n")
}

fn options(positive: Option<&str>, cutoff: Option<f64>, map: &str) -> LabelOptions {
    LabelOptions { task: None, positive: positive.map(Into::into), cutoff, label_map: Some(map.parse().unwrap()) }
}

#[test]
fn labels_become_classes() {
    let plain = LabelOptions::default();
    for (labels, options, names, classes) in [
        ("1/1.0/TRUE/yes/0/No/false", &plain, "0/1", &[1, 1, 1, 1, 0, 0, 0][..]),
        ("0.0/０/#REF!/1.0", &plain, "0.0/1.0", &[0, 0, 1]),
        ("Duplicate/other/duplicate", &plain, "other/Duplicate", &[1, 0, 1]),
        ("paraphrase/non-paraphrase", &plain, "non-paraphrase/paraphrase", &[1, 0]),
        ("1/-1/0", &plain, "-1/0/1", &[2, 0, 1]),
        ("1/0", &options(Some("0.0"), None, ""), "1/0", &[0, 1]),
        ("x/y2/z", &options(Some("X"), None, ""), "not x/x", &[1, 0, 0]),
        ("3.9/4/4,5", &options(None, Some(4.0), ""), "0/1", &[0, 1, 1]),
        ("0/1/-1/x", &options(None, None, "0=yes,1=yes,-1=no,x="), "no/yes", &[1, 1, 0]),
    ] {
        let corpus = load_texts(&table(labels), None, options).unwrap();
        assert_eq!(corpus.labels.names().join("/"), names);
        assert_eq!(corpus.train.classes, classes, "{labels}");
    }
}

#[test]
fn what_is_unclear_is_an_error_with_the_fix() {
    let plain = LabelOptions::default();
    for (train, test, options, expected) in [
        (table("red/blue"), None, &plain, "--positive"),
        (table("1/2"), None, &plain, "--positive"),
        (table("0/-1"), None, &plain, "--positive"),
        (table("0/2.5/5"), None, &plain, "--cutoff"),
        (table("0/1/2/3/4/5"), None, &plain, "--cutoff"),
        (table("1/yes"), None, &plain, "all 2 labelled rows"),
        (table("1/2"), None, &options(None, Some(3.0), ""), "all 2 labelled rows"),
        (table("1/high"), None, &options(None, Some(3.0), ""), "row 2"),
        (table("1/0"), None, &options(Some("dup"), None, ""), "its labels are `0`, `1`"),
        (table("/"), None, &plain, "no labelled rows"),
        (table("1/0"), Some(table("1/2")), &plain, "row 2 (line 3): the label `2`"),
        (table("1/0") + "a\t \t1\n", None, &plain, "row 3 (line 4): the second text is empty"),
        ("s1,s2,label,score\na,b,1,4\n".to_owned(), None, &plain, "3 `label`, 4 `score`"),
    ] {
        let message = load_texts(&train, test.as_deref(), options).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn notes_account_for_every_row() {
    let corpus = load_texts(&table("1//yes/0/NA/x"), None, &options(None, None, "x=,z=1")).unwrap();
    let notes = corpus.notes.join("\n");
    for expected in [
        "3 pairs: 1 × `0`; 2 × `1` (positive) from 1 × `1`, 1 × `yes`",
        "2 unlabelled rows left out: rows 2, 5",
        "dropped by the label map: 1 × `x`",
        "`z`, which no row has",
    ] {
        assert!(notes.contains(expected), "{notes}");
    }
    let ids: Vec<_> = corpus.train.pairs.iter().map(|pair| pair.id.as_str()).collect();
    assert_eq!(ids, ["1", "3", "4"]);
    assert_eq!(corpus.files[0].0, "a.tsv");
}

#[test]
fn maps_and_labels_are_checked_when_parsed() {
    let table: LabelMap = toml::from_str("0 = 'yes'\n-1 = 0\nx = ''").unwrap();
    assert_eq!(table, "0.0=yes, -1=0, X=".parse().unwrap());
    for malformed in ["1", "=a", "1=a,true=b"] {
        assert!(malformed.parse::<LabelMap>().is_err(), "{malformed}");
    }
    assert!(toml::Value::from(vec!["only"]).try_into::<Labels>().is_err());
}

#[test]
fn the_sample_needs_no_files_and_other_names_are_listed() {
    let cache = tempfile::tempdir().unwrap();
    let store = Store::new(None, cache.path()).offline();
    let named = |name: &str| load(&Source::Named(name.into()), &Default::default(), &Default::default(), &store, 0);
    let sample = named("sample").unwrap();
    assert_eq!(sample.train.pairs.len(), samesay_data_sample::TRAIN.lines().count() - 1);
    assert_eq!(sample.test.pairs.len(), samesay_data_sample::TEST.lines().count() - 1);
    assert!(named("mrpc").unwrap_err().to_string().contains("msrp, msrp-tokenised, multiref, paraphraser, sample"));
}

#[test]
fn a_mistyped_label_is_no_class() {
    for labels in ["0/1/l".to_owned(), "O/0/1".to_owned(), "0/1/".repeat(10) + "11"] {
        assert!(load_texts(&table(&labels), None, &LabelOptions::default()).unwrap_err().contains("typing slip"));
    }
}

#[test]
fn a_file_is_read_against_the_classes_of_training() {
    let plain = LabelOptions::default();
    let graded = options(None, Some(3.0), "");
    let merged = options(None, None, "0=yes,1=yes,-1=no");
    let one_of_three = options(Some("x"), None, "");
    for (trained, trained_with, labels, given, expected) in [
        ("1/4", &graded, "2.5/3/1", &plain, Ok(&[0, 1, 0][..])),
        ("1/4", &graded, "0/1", &plain, Ok(&[0, 1])),
        ("1/4", &graded, "1/1", &plain, Ok(&[1, 1])),
        ("1/4", &graded, "0.2/0.9", &plain, Err("--cutoff")),
        ("1/4", &graded, "3/4", &options(None, Some(4.0), ""), Ok(&[0, 1])),
        ("-1/0/1", &merged, "-1/0/1", &plain, Ok(&[0, 1, 1])),
        ("-1/0/1", &merged, "no/yes", &plain, Ok(&[0, 1])),
        ("-1/0/1", &merged, "0/0", &plain, Err("cannot tell")),
        ("x/w/z", &one_of_three, "z/x/w", &plain, Ok(&[0, 1, 0])),
        ("x/w/z", &one_of_three, "0/1", &plain, Ok(&[0, 1])),
        ("0/1", &plain, "paraphrase/other", &plain, Ok(&[1, 0])),
        ("other/same", &plain, "yes/no", &plain, Ok(&[1, 0])),
        ("0/1", &plain, "1/maybe", &plain, Err("`0`, `1`")),
        ("0/1", &plain, "cat/dog", &plain, Err("--positive")),
        ("0/1", &plain, "-1/0/1", &plain, Err("--label-map")),
        ("0/1", &plain, "-1/0/1", &options(None, None, "0=1"), Ok(&[0, 1, 1])),
        ("-1/0/1", &plain, "0/1", &graded, Err("two classes")),
    ] {
        let rows = trained.split('/').map(|label| ("a", "b", label));
        let known = Corpus::from_rows(rows, trained_with).unwrap().labels;
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, table(labels)).unwrap();
        match (load_against(file.path(), &ReadOptions::default(), given, &known, trained_with), expected) {
            (Ok((pairs, _)), Ok(classes)) => assert_eq!(pairs.classes, classes, "{labels} after {trained}"),
            (Err(error), Err(part)) => assert!(error.worded(FrontEnd::Command).contains(part), "{error}"),
            (found, _) => panic!("{labels} after {trained}: {found:?}"),
        }
    }
}

#[test]
fn a_stray_label_is_named_with_its_row() {
    let plain = LabelOptions::default();
    let many = "0/1/".repeat(10);
    for (labels, place) in [
        ("0/l/1".to_owned(), "row 2 (line 3): the label `l`"),
        (format!("{many}10"), "row 21 (line 22): the label `10`"),
        (format!("{many}0.5"), "row 21 (line 22): the label `0.5`"),
        (format!("points/{}4", "1.5/3/".repeat(10)), "row 1 (line 2): the label `points`"),
    ] {
        let message = load_texts(&table(&labels), None, &plain).unwrap_err();
        assert!(message.contains(place), "{message}");
    }
    let notes = load_texts(&table(&("same/other/".repeat(10) + "smae")), None, &plain).unwrap().notes.join("\n");
    assert!(notes.contains("`smae` is only in row 21"), "{notes}");

    let known = load_texts(&table("0/1"), None, &plain).unwrap().labels;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, table(&format!("{many}10"))).unwrap();
    let error = load_against(file.path(), &ReadOptions::default(), &plain, &known, &plain).unwrap_err();
    assert!(error.to_string().contains("row 21"), "{error}");
}

#[test]
fn one_class_is_reported_with_the_unlabelled_rows() {
    for options in [LabelOptions::default(), options(None, Some(1.0), "")] {
        let message = load_texts(&table("1//1/NA"), None, &options).unwrap_err();
        assert!(message.contains("all 2 labelled rows") && message.contains("no label: rows 2, 4"), "{message}");
    }
}
