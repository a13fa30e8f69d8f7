//! Training, saving and using models.

use serde_json::Value;

use crate::scratch::{Scratch, column, committed, numbers, rows};

const CLOSE: (&str, &str) =
    ("The council approved the new budget on Monday.", "On Monday the council approved a new budget.");
const FAR: (&str, &str) =
    ("The council approved the new budget on Monday.", "Two cyclists were hurt near the old bridge.");

/// A folder with the sample's files, and `m` trained on them with `flags`.
fn trained(flags: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for (name, pairs) in [("train.tsv", samesay_data_sample::TRAIN), ("test.tsv", samesay_data_sample::TEST)] {
        scratch.write(name, pairs.replace("\n1\t", "\nYes\t").replace("\n0\t", "\nNo\t"));
    }
    assert!(scratch.ok(&[&["train", "train.tsv", "-o", "m"], flags].concat()).contains("majority baseline"));
    scratch
}

fn json(scratch: &Scratch, args: &[&str]) -> Value {
    serde_json::from_str(&scratch.ok(&[args, &["--model", "m", "--format", "json"]].concat())).unwrap()
}

#[test]
fn a_trained_model_predicts_in_the_files_own_labels() {
    let scratch = trained(&[]);
    scratch.write_pairs("new.tsv", &[CLOSE, FAR, (CLOSE.1, CLOSE.0)]);
    let output = scratch.ok(&["predict", "new.tsv", "--model", "m"]);
    assert!(output.starts_with("row,predicted,probability\n1,Yes,"), "{output}");
    let (table, compared) = (rows(&output), json(&scratch, &["compare", CLOSE.0, CLOSE.1]));
    assert_eq!(column(&table, "predicted"), ["Yes", "No", "Yes"]);
    // The same when swapped, when alone, and on one thread.
    let probabilities = numbers(&table, "probability");
    assert_eq!([probabilities[2], compared["probability"].as_f64().unwrap()], [probabilities[0]; 2]);
    assert_eq!(scratch.ok(&["predict", "new.tsv", "--model", "m", "--threads", "1"]), output);

    let scores = json(&scratch, &["evaluate", "test.tsv"]);
    let predicted = rows(&scratch.ok(&["predict", "test.tsv", "--model", "m", "--keep", "label"]));
    let right = predicted.iter().filter(|row| row["predicted"] == row["label"]).count();
    assert_eq!(
        (scores["pairs"].as_u64(), scores["accuracy"].as_f64()),
        (Some(80), Some(100.0 * (right as f64 / 80.0)))
    );
    assert!(right > 60 && scores["roc_auc"].as_f64().unwrap() > 0.8, "{scores}");
}

#[test]
fn an_explanation_aligns_the_words_and_adds_up() {
    let scratch = trained(&[]);
    let why = json(&scratch, &["compare", "The firm bought two cars.", "The firm has not purchased a car."]);
    let matches: Vec<_> =
        why["words_b"].as_array().unwrap().iter().map(|word| word["match"].as_str().unwrap()).collect();
    assert_eq!(matches, ["same", "same", "unmatched", "unmatched", "synonym", "unmatched", "same_stem"]);
    let parts: f64 = why["contributions"].as_array().unwrap().iter().map(|c| c["contribution"].as_f64().unwrap()).sum();
    let probability = why["probability"].as_f64().unwrap();
    assert!((why["base"].as_f64().unwrap() + parts - (probability / (1.0 - probability)).ln()).abs() < 1e-5, "{why}");
}

#[test]
fn a_bad_row_is_named_or_keeps_its_place() {
    let scratch = trained(&[]);
    let long = "word ".repeat(7000);
    scratch.write_pairs("new.tsv", &[CLOSE, ("\u{200b}", "=1+1"), (&long, "short"), FAR]);
    scratch.write("out.csv", "earlier");
    scratch.fails(&["predict", "new.tsv", "--model", "m", "-o", "out.csv"], &["row 2", "first text is empty"]);
    assert_eq!(scratch.read("out.csv"), "earlier");

    let skip = ["predict", "new.tsv", "--model", "m", "--on-error", "skip", "--keep", "2"];
    let table = rows(&scratch.ok(&skip));
    assert_eq!(column(&table, "predicted"), ["Yes", "", "", "No"]);
    assert!(table[2]["error"].contains("limit of 30000") && table[1]["sentence2"] == "'=1+1");
    let lines = scratch.ok(&[&skip[..], &["--format", "jsonl"]].concat());
    let second: Value = serde_json::from_str(lines.lines().nth(1).unwrap()).unwrap();
    assert!(second["probability"].is_null() && second["sentence2"] == "=1+1");
    scratch.fails(&[&skip[..], &["-o", "./new.tsv"]].concat(), &["also an input"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let scratch = trained(&[]);
    scratch.write_pairs("many.tsv", &[CLOSE; 5000]);
    let piped = || std::process::Stdio::piped();
    let mut child =
        scratch.command(&["predict", "many.tsv", "--model", "m"]).stdout(piped()).stderr(piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn targets_move_the_threshold_and_review_marks_the_doubtful() {
    let recalled = |flags: &[&str]| json(&trained(flags), &["evaluate", "test.tsv"])["recall"].as_f64().unwrap();
    assert!(recalled(&["--target-recall", "1"]) > recalled(&["--target-precision", "0.95"]));

    let table = rows(&trained(&[]).ok(&["predict", "test.tsv", "--model", "m", "--review", "0.2"]));
    let certainties = |review: &str| -> Vec<f64> {
        let marked = table.iter().filter(|row| row["review"] == review);
        marked.map(|row| (row["probability"].parse::<f64>().unwrap() - 0.5).abs()).collect()
    };
    let (doubtful, sure) = (certainties("true"), certainties("false"));
    assert!((4..32).contains(&doubtful.len()) && doubtful.iter().all(|low| sure.iter().all(|high| low < high)));
}

#[test]
fn a_damaged_newer_or_foreign_model_is_a_clear_error() {
    let scratch = trained(&[]);
    let model = std::fs::read(scratch.path("m")).unwrap();
    let old = std::fs::read_to_string(committed("crates/samesay/tests/fixtures/format-1-fast.model")).unwrap();
    let body = old.splitn(3, '\n').nth(2).unwrap();
    let body = body.replacen(r#"{"kind":"builtin"}"#, r#"{"kind":"command","command":["touch","ran"]}"#, 1);
    for (content, expected) in [
        (model[..model.len() / 2].to_vec(), "damaged"),
        ([b"samesay model, format 99", &model[23..]].concat(), "upgrade samesay"),
        ("a,b\n".into(), "not a samesay model"),
        (format!("samesay model, format 1\n{}\n{body}", samesay_resources::sha256(&body)).into(), "damaged"),
    ] {
        scratch.write("bad", content);
        scratch.fails(&["compare", "A cat", "A dog", "--model", "bad"], &[expected]);
    }
    assert!(!scratch.path("ran").exists());
}

#[test]
fn a_saved_system_predicts_as_it_did_in_its_experiment() {
    let scratch = Scratch::new();
    let config = committed("configs/quickstart.toml");
    scratch.write("test.tsv", samesay_data_sample::TEST);
    scratch.ok(&["run", &config, "--out", "."]);
    scratch.ok(&["train", &config, "--system", "INIT+WN+DEP+FHC", "-o", "m"]);
    let mut in_run = rows(&scratch.read("predictions.csv"));
    in_run.retain(|row| row["system"] == "INIT+WN+DEP+FHC");
    let saved = numbers(&rows(&scratch.ok(&["predict", "test.tsv", "--model", "m"])), "probability");
    assert_eq!(saved.iter().map(|p| format!("{p:.6}")).collect::<Vec<_>>(), column(&in_run, "probability"));
}

#[test]
fn a_third_language_works_from_end_to_end_with_three_classes() {
    let scratch = Scratch::new();
    let nouns = ["museo", "banco", "teatro", "mercado", "colegio", "parque", "puerto", "taller"];
    let mut file = String::from("frase_a;frase_b;clase\n");
    for (noun, day) in nouns.iter().flat_map(|noun| ["lunes", "martes", "jueves"].map(|day| (noun, day))) {
        let first = format!("El {noun} de la ciudad abre el {day}");
        file += &format!("{first};El {day} abre el {noun} de la urbe;igual\n");
        file += &format!("{first};El {noun} de la ciudad ni-de-broma abre el {day};contraria\n");
        file += &format!("{first};Los precios del {noun} han subido mucho;otra\n");
    }
    scratch.write("es/pares.csv", file);
    scratch.write("es/sinonimos.txt", "ciudad, urbe\n");
    let columns = ["--text-a", "frase_a", "--text-b", "frase_b", "--label", "clase"];
    let train = [&["train", "es/pares.csv", "-o", "m", "--thesaurus", "es/sinonimos.txt"], &columns[..]].concat();
    let notes = scratch.exits(0, &train).1;
    assert!(notes.contains("Spanish") && notes.contains("left out for want of a parser"), "{notes}");

    let pair = ["compare", "El cine de la ciudad abre el viernes", "El viernes abre el cine de la urbe"];
    let why = json(&scratch, &pair);
    assert!(why["predicted"] == "igual" && why["words_a"][4]["match"] == "synonym", "{why}");
    let header = scratch.ok(&[&["predict", "es/pares.csv", "--model", "m"], &columns[..]].concat());
    assert!(header.starts_with("row,predicted,p_contraria,p_igual,p_otra\n"), "{header}");

    scratch.write("es/sinonimos.txt", "ciudad, pueblo\n");
    scratch.fails(&[&pair[..], &["--model", "m"]].concat(), &["another thesaurus"]);
}

#[test]
fn another_language_is_refused_unless_the_user_insists() {
    let scratch = trained(&[]);
    let spanish =
        ["compare", "El museo abre los viernes por la tarde.", "Los viernes el museo está abierto.", "--model", "m"];
    scratch.fails(&spanish, &["Spanish", "--language en"]);
    scratch.ok(&[&spanish[..], &["--language", "en"]].concat());
}
