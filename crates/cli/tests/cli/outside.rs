//! Systems that are scored as they are, and models that are scored on their own training pairs.

use serde_json::Value;

use crate::scratch::{Rows, Scratch, column, numbers, rows};

const DATA: &str = "data = { train = 'train.tsv', test = 'test.tsv' }";
const FITTED: &str = "[[system]]\nname = 'fitted'\nfeatures = ['shallow']\n";
const FILE: &str = "[[system]]\nname = 'llm'\npredictions = 'llm.csv'\n";
const RUN: [&str; 4] = ["run", "c.toml", "--out", "out"];

fn study(data: &str, systems: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("train.tsv", samesay_data_sample::TRAIN);
    scratch.write("test.tsv", samesay_data_sample::TEST);
    configure(&scratch, data, systems);
    scratch
}

fn configure(scratch: &Scratch, data: &str, systems: &str) {
    scratch.write("c.toml", format!("name = 'study'\ncompare.folds = 4\n{data}\n{systems}"));
}

fn model(name: &str) -> String {
    format!("[[system]]\nname = 'saved'\nmodel = '{name}'\n")
}

fn table(scratch: &Scratch, name: &str) -> Rows {
    rows(&scratch.read(&format!("out/{name}.csv")))
}

fn accuracies(scratch: &Scratch) -> Vec<f64> {
    scratch.ok(&RUN);
    numbers(&table(scratch, "results"), "accuracy")
}

fn evaluate(scratch: &Scratch, pairs: &str, model: &str) -> Value {
    serde_json::from_str(&scratch.ok(&["evaluate", pairs, "--model", model, "--format", "json"])).unwrap()
}

/// The id of each pair of these parts, last first, with an answer that is wrong for one pair in five.
fn answers(scratch: &Scratch, parts: &[&str]) -> Vec<(String, bool)> {
    let pairs = rows(&scratch.ok(&["pairs", "c.toml"]));
    let chosen = pairs.iter().rev().filter(|pair| parts.contains(&&*pair["part"]));
    chosen.enumerate().map(|(at, pair)| (pair["id"].clone(), (pair["label"] == "1") != (at % 5 == 0))).collect()
}

/// A table with the cells `no` or `yes` after each id.
fn csv(answers: &[(String, bool)], header: &str, [no, yes]: [&str; 2]) -> String {
    let lines: String = answers.iter().map(|(id, same)| format!("{id},{}\n", if *same { yes } else { no })).collect();
    format!("id,{header}\n{lines}")
}

#[test]
fn a_file_that_is_right_four_times_in_five_scores_80_however_it_is_spelt() {
    let scratch = study(DATA, FILE);
    let answers = answers(&scratch, &["test"]);
    for (header, cells) in [
        ("predicted", ["0", "1"]),
        ("Predicted", ["No", "YES"]),
        ("predicted", ["not_paraphrase", "paraphrase"]),
        ("predicted", ["-1", "1.0"]),
        ("probability", ["0.2", "0.9"]),
        ("p_yes,p_no", ["0.3,0.7", "0.6,0.4"]),
        ("predicted,probability", ["false,0.1", "true,0.3"]),
    ] {
        scratch.write("llm.csv", csv(&answers, header, cells));
        assert_eq!(accuracies(&scratch)[0], 80.0, "{header}: {cells:?}");
    }
    let lines = answers.iter().map(|(id, same)| format!("{{\"id\": \"{id}\", \"predicted\": {same}}}\n"));
    scratch.write("llm.csv", lines.collect::<String>());
    assert_eq!(accuracies(&scratch)[0], 80.0);
    assert_eq!(column(&table(&scratch, "predictions"), "probability"), [""; 80]);
}

#[test]
fn a_file_is_tested_on_the_test_set_and_in_folds_only_if_it_has_the_training_pairs() {
    let scratch = study(DATA, &[FILE, FITTED].concat());
    for (parts, fold_tests) in [(&["test"][..], 0), (&["train", "test"], 1)] {
        scratch.write("llm.csv", csv(&answers(&scratch, parts), "predicted", ["0", "1"]));
        scratch.ok(&[&RUN[..], &["--override", "system.*.learner=maxent"]].concat());
        assert_eq!(column(&table(&scratch, "bootstrap"), "system_a"), ["llm"]);
        assert_eq!(table(&scratch, "ttests").len(), fold_tests);
    }
    assert!((table(&scratch, "results")[0]["folds_mean"].parse::<f64>().unwrap() - 80.0).abs() < 0.5);
    assert_eq!(rows(&scratch.ok(&["errors", "c.toml", "--system", "llm"])).len(), 16);
}

#[test]
fn only_a_file_with_probabilities_has_a_roc_auc() {
    let scratch = study(DATA, FILE);
    let answers = answers(&scratch, &["test"]);
    scratch.write("llm.csv", csv(&answers, "predicted", ["0", "1"]));
    scratch.ok(&RUN);
    let row = &table(&scratch, "results")[0];
    assert_eq!([&row["roc_auc"], &row["features"]], ["", ""]);
    assert!(!scratch.path("out/calibration.svg").exists());
    scratch.fails(&[&RUN[..], &["--override", "compare.metric=roc_auc"]].concat(), &["has no probabilities"]);

    // With two scores and classes of one size, the area is the accuracy.
    scratch.write("llm.csv", csv(&answers, "probability", ["0.1", "0.2"]));
    scratch.ok(&RUN);
    assert_eq!(table(&scratch, "results")[0]["roc_auc"], "80.00");
}

#[test]
fn grades_are_correlated_on_their_own_scale() {
    let scratch = study("data = { test = 'graded.csv', id = 'id', language = 'en', task = 'regression' }", FILE);
    scratch.write("graded.csv", "id,text_a,text_b,label\na,Go.,Sit.,1\nb,Go.,Run.,2\nc,Go.,Leave.,3\nd,Go.,Go!,4\n");
    // Two neighbours change places, so both correlations are 1 - 6 × 2 / (4 × 15).
    for answers in
        ["id,predicted\na,10\nb,30\nc,20\nd,40\n", "id,predicted,probability\na,0,.1\nb,0,.3\nc,0,.2\nd,0,.4\n"]
    {
        scratch.write("llm.csv", answers);
        scratch.ok(&RUN);
        let row = &table(&scratch, "results")[0];
        assert_eq!([&row["pearson"], &row["spearman"]], ["80.00"; 2]);
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_fault() {
    let scratch = study(DATA, FILE);
    let answers = answers(&scratch, &["test"]);
    let (sound, last) = (csv(&answers, "predicted", ["no", "yes"]), &answers[79].0);
    let short = csv(&answers[..79], "predicted", ["no", "yes"]);
    for (content, expected) in [
        (short.clone(), &["no row for 1 of the 80", last][..]),
        (format!("{sound}{last},no\n"), &["twice, on lines 81 and 82"]),
        (format!("{sound}other,no\n"), &["`other` on line 82"]),
        (format!("{short}{last},maybe\n"), &["line 81: `maybe` under `predicted`"]),
        (format!("{short}{last},\n"), &["line 81: `` under `predicted`"]),
        (csv(&answers, "probability", ["0.5", "87"]), &["`87` under `probability`", "from 0 to 1"]),
        (csv(&answers, "p_0,p_1", ["0.5,0.1", "0.1,0.5"]), &["add up to 0.600"]),
        (csv(&answers, "p_1", ["0.1", "0.9"]), &["not one for each class"]),
        (csv(&answers, "answer", ["0", "1"]), &["give `predicted`, or `probability`"]),
    ] {
        scratch.write("llm.csv", content);
        scratch.fails(&RUN, &[expected, &["predictions = 'llm.csv'"]].concat());
    }
}

#[test]
fn the_keys_of_a_fitted_system_do_not_mix_with_those_of_an_outside_one() {
    let scratch = study(DATA, "");
    for (systems, expected) in [
        (format!("{FILE}features = ['init']"), "cannot have `features`"),
        (model("fast") + "learner = 'gbt'", "cannot have `learner`"),
        (format!("{FILE}model = 'fast'"), "not both"),
        (model("fastest"), "no model called `fastest`"),
    ] {
        configure(&scratch, DATA, &systems);
        scratch.fails(&RUN, &[expected, "c.toml:"]);
    }
    configure(&scratch, DATA, &model("fast"));
    scratch.fails(&["train", "c.toml", "--system", "saved", "-o", "m"], &["nothing to train"]);
}

#[test]
fn an_earlier_runs_predictions_are_scored_locked_and_guarded() {
    let scratch = study(DATA, &[FITTED, &model("fast")].concat());
    let earlier = accuracies(&scratch);
    let again = "[[system]]\nname = 'then'\npredictions = 'out/predictions.csv'\n";
    configure(&scratch, DATA, again);
    scratch.fails(&RUN, &["set `from_system` to one of fitted, saved"]);
    configure(&scratch, DATA, &format!("{again}from_system = 'saved'\n{}", again.replace("then", "fitted")));
    scratch.fails(&RUN, &["predictions.csv", "input"]);

    scratch.write("child/c.toml", "name = 'child'\nextends = '../c.toml'");
    scratch.ok(&["run", "child/c.toml"]);
    assert_eq!(numbers(&rows(&scratch.read("results/child/results.csv")), "accuracy")[..2], [earlier[1], earlier[0]]);
    scratch.write("out/predictions.csv", scratch.read("out/predictions.csv") + "\n");
    scratch.fails(&["run", "child/c.toml", "--locked"], &["system: then"]);
}

#[test]
fn the_output_of_predict_is_joined_by_ids_that_the_training_file_uses_too() {
    let scratch =
        study("data = { train = 'train.tsv', test = 'test.tsv', id = 'Key' }", &[FILE, &model("fast")].concat());
    for name in ["train.tsv", "test.tsv"] {
        let key = |at: usize| if at == 0 { "Key".into() } else { at.to_string() };
        let lines: String =
            scratch.read(name).lines().zip(0..).map(|(line, at)| format!("{}\t{line}\n", key(at))).collect();
        scratch.write(name, lines);
    }
    scratch.ok(&["predict", "test.tsv", "--id", "Key", "-o", "llm.csv"]);
    let expected = evaluate(&scratch, "test.tsv", "fast")["accuracy"].as_f64().unwrap();
    assert_eq!(accuracies(&scratch)[..2], [expected; 2]);

    configure(&scratch, "data = { test = 'test.tsv', id = 'Key' }", &[FILE, &model("fast")].concat());
    assert_eq!(accuracies(&scratch)[..2], [expected; 2]);
    assert_eq!(table(&scratch, "bootstrap").len(), 1);
}

#[test]
fn a_saved_model_is_matched_by_meaning_and_says_what_it_was_trained_on() {
    let scratch = study("data.test = 'mixed.tsv'", &model("fast"));
    scratch
        .write("named.tsv", samesay_data_sample::TRAIN.replace("\n1\t", "\nduplicate\t").replace("\n0\t", "\nother\t"));
    // A file wins over the ready-made model of its name.
    scratch.ok(&["train", "named.tsv", "-o", "fast"]);
    let disguised = samesay_data_sample::TRAIN.lines().skip(1).take(20).map(|line| {
        let cells: Vec<_> = line.split('\t').collect();
        format!("{}\t{}\t{}\n", cells[0], cells[2].to_uppercase(), cells[1].replace(' ', "  "))
    });
    scratch.write("mixed.tsv", samesay_data_sample::TEST.to_owned() + &disguised.collect::<String>());

    let scores = evaluate(&scratch, "mixed.tsv", "fast");
    assert_eq!((&scores["labels"][1], &scores["pairs_trained_on"]), (&"duplicate".into(), &20.into()));
    assert!(scratch.ok(&["evaluate", "mixed.tsv", "--model", "fast"]).contains("pairs trained on   20"));
    assert_eq!(accuracies(&scratch)[0], scores["accuracy"].as_f64().unwrap().round());
    assert!(scratch.read("out/results.md").contains("saved was trained on 20 of these pairs"));

    scratch.fails(&["run", "c.toml", "--language", "ru"], &["the model is for `en`"]);
    scratch.write("mixed.tsv", "a\tb\tlabel\nМост закрыли на три дня.\tМост закрыт.\t1\nОн ушёл.\tОна пришла.\t0\n");
    scratch.fails(&RUN, &["the model is for English"]);
}

#[test]
fn three_classes_take_a_probability_for_each_and_refuse_a_model_of_two() {
    let data = "data = { test = 'three.csv', id = 'id', language = 'en' }";
    let scratch = study(data, FILE);
    scratch
        .write("three.csv", "id,text_a,text_b,label\na,Go.,Go!,Same\nb,Go.,Run.,Near\nc,Go.,Sit.,Far\nd,Up.,No.,Far\n");
    scratch.write("llm.csv", "id,p_same,p_far,p_near\na,.8,.1,.1\nb,.2,.2,.6\nc,0,1,0\nd,.33,.33,.34\n");
    assert_eq!(accuracies(&scratch)[0], 75.0);
    configure(&scratch, data, &model("fast"));
    scratch.fails(&RUN, &["the model's classes are 0, 1, but the data's are Far, Near, Same"]);
}

#[test]
fn fast_names_the_built_in_model_in_every_command() {
    let scratch = study(DATA, "");
    scratch.write("fast/a folder is no model", "");
    scratch.write("list.txt", "The shop opens at noon.\nIt rained all week.\nAt noon the shop opens.\n");
    for command in [&["predict", "test.tsv"][..], &["compare", "It is open.", "It is shut."], &["mine", "list.txt"]] {
        assert_eq!(scratch.ok(&[command, &["--model", "fast"]].concat()), scratch.ok(command));
    }
    assert_eq!(evaluate(&scratch, "test.tsv", "fast")["pairs_trained_on"], 0);
    assert!(scratch.ok(&["features", "test.tsv", "--model", "fast"]).contains("align."));
    scratch.fails(&["predict", "test.tsv", "--model", "fast", "--vectors", "none"], &["its own parser"]);
}

#[test]
fn the_built_in_model_knows_its_training_pairs() {
    let scratch = Scratch::new();
    // The Russian recipe pairs `12:30` with itself.
    scratch.write("t.csv", "text_a,text_b,label\n12:30,12:30,1\n12:30,Мост закрыли на три дня.,0\n");
    assert!(scratch.ok(&["evaluate", "t.csv", "--language", "ru"]).contains("pairs trained on   1 "));
}
