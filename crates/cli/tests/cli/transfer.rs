//! Transfer between corpora.

use std::collections::HashMap;

use crate::scratch::{Rows, Scratch, column, numbers, rows};

const CORPORA: &str = r#"
[corpora.a]
train = "a-train.tsv"
test = "a-test.tsv"

[corpora.b]
train = "b-train.tsv"
test = "b-test.tsv"
positive = "alike"

[transfer]
train = ["a", "b", ["b", "a"]]
test = ["a", "b"]
"#;

/// The second has a fitted set, inner folds and a search, which would all show a leak between corpora.
const SYSTEMS: &str = r#"
[[system]]
name = "words"
features = ["init"]
only = ["tokens.*"]

[[system]]
name = "fitted"
features = ["shallow", "tfkld"]
select = { search = "beam", width = 1, folds = 2 }
"#;

/// The two texts and the label, `0` or `1`, of each pair in a file of the sample.
fn pairs(file: &str) -> Vec<[String; 3]> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_reader(file.as_bytes());
    let rows: Rows = reader.deserialize().collect::<Result<_, _>>().unwrap();
    rows.iter().map(|row| ["sentence1", "sentence2", "label"].map(|name| row[name].clone())).collect()
}

fn write(scratch: &Scratch, name: &str, pairs: &[[String; 3]], [negative, positive]: [&str; 2]) {
    let line = |[a, b, label]: &[String; 3]| format!("{a}\t{b}\t{}\n", if label == "1" { positive } else { negative });
    scratch.write(name, format!("sentence1\tsentence2\tlabel\n{}", pairs.iter().map(line).collect::<String>()));
}

/// The halves of the sample as two corpora. In `b`, the positive class is the first by the alphabet.
/// The files that start with `plain` have the same pairs under `0` and `1`.
fn study() -> Scratch {
    let scratch = Scratch::new();
    for (part, file) in [("train", samesay_data_sample::TRAIN), ("test", samesay_data_sample::TEST)] {
        let all = pairs(file);
        let (a, b) = all.split_at(all.len() / 2);
        write(&scratch, &format!("a-{part}.tsv"), a, ["0", "1"]);
        write(&scratch, &format!("b-{part}.tsv"), b, ["unlike", "alike"]);
        for (name, pairs) in [("a", a), ("b", b), ("b+a", &[b, a].concat())] {
            write(&scratch, &format!("plain-{name}-{part}.tsv"), pairs, ["0", "1"]);
        }
    }
    scratch.write("c.toml", format!("name = 'study'\n{CORPORA}{SYSTEMS}"));
    scratch
}

fn with<'a>(command: &[&'a str], overrides: &[&'a str]) -> Vec<&'a str> {
    command.iter().copied().chain(overrides.iter().flat_map(|&assignment| ["--override", assignment])).collect()
}

/// Runs `c.toml` with each of `overrides`, and gives `transfer.csv`.
fn run(scratch: &Scratch, overrides: &[&str]) -> Rows {
    scratch.ok(&with(&["run", "c.toml", "--out", "out"], overrides));
    rows(&scratch.read("out/transfer.csv"))
}

fn write_plain_config(scratch: &Scratch, train: &str, test: &str) {
    let data = format!("data = {{ train = 'plain-{train}-train.tsv', test = 'plain-{test}-test.tsv' }}");
    scratch.write("plain.toml", format!("name = 'plain'\n{data}\ncompare = {{ folds = 0, bootstrap = 0 }}\n{SYSTEMS}"));
}

fn matching(table: &Rows, keep: impl Fn(&HashMap<String, String>) -> bool) -> Rows {
    table.iter().filter(|row| keep(row)).cloned().collect()
}

#[test]
fn each_cell_is_what_a_plain_config_gives() {
    let scratch = study();
    let cells = run(&scratch, &[]);
    assert!(scratch.read("out/transfer.csv").starts_with("system,train,test,accuracy,f1,roc_auc,"));
    assert_eq!(cells.len(), 2 * 3 * 2);
    let answers = rows(&scratch.read("out/predictions.csv"));
    for (train, test) in ["a", "b", "b+a"].into_iter().flat_map(|train| [(train, "a"), (train, "b")]) {
        write_plain_config(&scratch, train, test);
        scratch.ok(&["run", "plain.toml", "--out", "plain"]);
        let is_own = |row: &HashMap<String, String>| row["train"] == train && row["test"] == test;
        let (own, plain) = (matching(&cells, is_own), rows(&scratch.read("plain/results.csv")));
        for name in ["system", "features", "accuracy", "f1", "roc_auc", "macro_f1", "accuracy_low", "roc_auc_high"] {
            assert_eq!(column(&own, name), column(&plain, name)[..2], "{name} from {train} to {test}");
        }
        assert_eq!(own[0]["trivial_accuracy"], plain.last().unwrap()["accuracy"]);
        let plain_answers = rows(&scratch.read("plain/predictions.csv"));
        assert_eq!(column(&matching(&answers, is_own), "probability"), column(&plain_answers, "probability"));
    }
    let first = &cells[0]["accuracy"];
    assert!(scratch.read("out/results.md").contains(first) && scratch.read("out/results.tex").contains(first));
}

#[test]
fn overlap_is_counted_for_each_training_set_and_a_test_file_needs_no_training_pairs() {
    let scratch = study();
    let [a, b, _] = pairs(samesay_data_sample::TRAIN).remove(0);
    let upper = a.to_uppercase();
    let new = "Zebras quietly juggle nine violins.";
    let lines = format!("{b}\t{upper}\tyes\n{a}\t{new}\tno\n{new}\tNobody has tuned them.\tno\n");
    scratch.write("leak.tsv", format!("sentence1\tsentence2\tlabel\n{lines}"));
    let overrides = ["corpora.leak.test=leak.tsv", "transfer.test=['leak']"];
    let cells = matching(&run(&scratch, &overrides), |row| row["system"] == "words");
    assert_eq!(column(&cells, "test_pairs"), ["3"; 3]);
    assert_eq!(column(&cells, "same_pairs"), ["1", "0", "1"]);
    assert_eq!(column(&cells, "shared_sentences"), ["2", "0", "2"]);
    assert_eq!(column(&cells, "trivial_accuracy"), ["33.33"; 3]);
    assert!(scratch.read("out/report.html").contains("of the 3 test pairs of leak, 1 are training pairs of a too"));

    let shown = scratch.ok(&with(&["check", "c.toml"], &overrides)).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(shown.contains("leak test 3 2 1 0 0"), "{shown}");
    assert!(shown.contains(&format!("b+a leak {} 3 1 2", cells[2]["training_pairs"])), "{shown}");
}

#[test]
fn several_seeds_give_a_mean_and_a_spread() {
    let scratch = study();
    let held_out = |seeds| run(&scratch, &["corpora.a.test_share=0.3", "transfer.test=['a']", seeds]);
    let [one, two, both] = ["seed=1", "seed=2", "seeds=[1, 2]"].map(held_out);
    let [first, second] = [&one, &two].map(|cells| numbers(cells, "roc_auc"));
    assert_ne!(first, second);
    assert_eq!(numbers(&both, "roc_auc"), first);
    for (at, mean) in numbers(&both, "roc_auc_mean").into_iter().enumerate() {
        assert!((mean - (first[at] + second[at]) / 2.0).abs() < 0.011);
    }
}

#[test]
fn the_cache_and_the_lock_follow_every_corpus() {
    let scratch = study();
    let (first, again) = (run(&scratch, &[]), ["run", "c.toml", "--out", "out", "--locked"]);
    assert!(scratch.exits(0, &again).1.contains("6 of 6 fits came from the cache"));
    assert_eq!(rows(&scratch.read("out/transfer.csv")), first);
    scratch.fails(&with(&again, &["transfer.train=['a', 'b']"]), &["config.transfer.train"]);

    scratch.write("b-train.tsv", scratch.read("b-train.tsv") + "It rains.\tIt is raining.\talike\n");
    scratch.fails(&again, &["b: b-train.tsv"]);
    assert!(scratch.exits(0, &again[..4]).1.contains("2 of 6 fits came from the cache"));
}

#[test]
fn a_folder_holds_the_files_of_one_run_and_spares_the_users() {
    let scratch = study();
    write_plain_config(&scratch, "a", "a");
    scratch.ok(&["run", "plain.toml", "--out", "out"]);
    run(&scratch, &[]);
    assert!(!scratch.path("out/results.csv").exists());
    // As in a folder from version control.
    std::fs::remove_file(scratch.path("out/run.json")).unwrap();
    run(&scratch, &[]);
    scratch.ok(&["run", "plain.toml", "--out", "out"]);
    assert!(!scratch.path("out/transfer.csv").exists());

    let own = scratch.read("b-test.tsv").replace(',', "").replace('\t', ",");
    scratch.write("out/transfer.csv", &own);
    scratch.fails(&["run", "c.toml", "--out", "out"], &["no run wrote", "transfer.csv"]);
    scratch.fails(&with(&["run", "c.toml", "--out", "out"], &["corpora.b.test=out/transfer.csv"]), &["transfer.csv"]);
    scratch.ok(&["run", "plain.toml", "--out", "out"]);
    assert_eq!(scratch.read("out/transfer.csv"), own);
}

#[test]
fn a_child_config_inherits_corpora_or_replaces_them() {
    let scratch = study();
    let check = |child: &str| {
        scratch.write("sub/child.toml", format!("name = 'child'\n{child}"));
        scratch.ok(&["check", "sub/child.toml"])
    };
    let parent = scratch.ok(&["check", "c.toml"]);
    assert_eq!(check("extends = '../c.toml'"), parent);
    assert_ne!(check("extends = '../c.toml'\ncorpora.a.corpus = 'sample'"), parent);
    assert!(!check("extends = '../c.toml'\ndata.corpus = 'sample'").contains("b+a"));
    write_plain_config(&scratch, "a", "a");
    let corpora = CORPORA.replace("train = \"", "train = \"../").replace("test = \"", "test = \"../");
    assert_eq!(check(&format!("extends = '../plain.toml'\n{corpora}")), parent);
}

#[test]
fn what_cannot_be_transferred_is_named() {
    let scratch = study();
    let three = |names: [&str; 3]| {
        let line = |(n, name)| format!("The train {n} is late.\tThe bus {n} has left.\t{name}\n");
        format!(
            "sentence1\tsentence2\tlabel\n{}",
            names.iter().cycle().take(9).enumerate().map(line).collect::<String>()
        )
    };
    scratch.write("three.tsv", three(["low", "mid", "high"]));
    scratch.write("capitals.tsv", three(["HIGH", "Low", "Mid"]));
    scratch.write("others.tsv", three(["x", "y", "z"]));
    let russian =
        "Мы не знаем, что он был в городе.\tОн был в городе, но мы это не знали.\t1\nЭто не так.\tОн уже здесь.\t0\n";
    scratch.write("ru.tsv", format!("sentence1\tsentence2\tlabel\n{}", russian.repeat(10)));
    let three_classes = ["corpora.c={train='three.tsv', test='three.tsv'}", "transfer={train=['c', 'd'], test=['c']}"];
    scratch.ok(&with(&["check", "c.toml", "--override", "corpora.d.train=capitals.tsv"], &three_classes));

    let cases: [(&[&str], &str); 12] = [
        (&["transfer.test=['a', 'c']"], "[corpora] has no `c`; choose from a, b"),
        (&["transfer.train=[['a', 'a']]"], "`a` is listed twice"),
        (&["transfer.train=[[]]"], "at least one corpus"),
        (&["transfer.train=[1]"], "a list of names to pool"),
        (&["data.corpus=sample"], "in place of [data]"),
        (&["corpora.a+b.corpus=sample"], "cannot be empty, or have `+`"),
        (&["corpora.a.test_share=2"], "from 0.01 to 0.99"),
        (&["corpora.c.train=a-train.tsv", "transfer.test=['c']"], "`c` has no test pairs"),
        (&["corpora.c.test=a-test.tsv", "transfer.train=['c']"], "`c` is trained on"),
        (&["corpora.c.train=three.tsv", "transfer.train=['a', 'c']"], "cannot be matched with those of `a`"),
        (&[three_classes[0], three_classes[1], "corpora.d.train=others.tsv"], "the classes of `d`"),
        (&["corpora.c.test=ru.tsv", "transfer.test=['c']"], "`c` is in Russian and `a` in English"),
    ];
    for (overrides, message) in cases {
        scratch.fails(&with(&["check", "c.toml"], overrides), &[message]);
    }
    scratch.ok(&with(&["check", "c.toml", "--language", "und"], cases[11].0));
}

#[test]
fn other_commands_take_a_transfer_or_say_why_not() {
    let scratch = study();
    let exported = rows(&scratch.ok(&["pairs", "c.toml"]));
    assert_eq!(exported.len(), pairs(samesay_data_sample::TRAIN).len() + pairs(samesay_data_sample::TEST).len());
    assert!(exported[0]["id"].starts_with("a:") && exported.last().unwrap()["id"].starts_with("b:"));
    scratch.fails(&["errors", "c.toml"], &["needs a config with [data]"]);

    let train = ["train", "c.toml", "--system", "words", "-o", "m", "--training-set", "b"];
    scratch.fails(&train[..6], &["--training-set", "a, b, b+a"]);
    scratch.fails(&[&train[..7], &["c"]].concat(), &["no training set is called `c`"]);
    scratch.ok(&train);
    let predicted = rows(&scratch.ok(&["predict", "b-test.tsv", "--model", "m"]));
    assert!(column(&predicted, "predicted").contains(&"alike"));
    run(&scratch, &[]);
    let is_own = |row: &HashMap<String, String>| [&row["system"], &row["train"], &row["test"]] == ["words", "b", "b"];
    let in_run = matching(&rows(&scratch.read("out/predictions.csv")), is_own);
    assert_eq!(predicted.len(), in_run.len());
    for (saved, own) in numbers(&predicted, "probability").into_iter().zip(numbers(&in_run, "probability")) {
        assert!((saved - own).abs() < 1e-4);
    }
}

#[test]
fn outside_systems_are_scored_once_on_each_test_set() {
    let scratch = study();
    scratch.ok(&["train", "c.toml", "--system", "words", "--training-set", "a", "-o", "m"]);
    let exported = matching(&rows(&scratch.ok(&["pairs", "c.toml"])), |row| row["part"] == "test");
    let answer = |row: &HashMap<String, String>| match row["id"].starts_with("a:") {
        true => format!("{},{}\n", row["id"], row["label"]),
        false => format!("{},1\n", row["id"]),
    };
    scratch.write("llm.csv", format!("id,predicted\n{}", exported.iter().map(answer).collect::<String>()));
    let outside = "[[system]]\nname = 'saved'\nmodel = 'm'\n";
    scratch.write("c.toml", scratch.read("c.toml") + outside + "[[system]]\nname = 'llm'\npredictions = 'llm.csv'\n");
    let cells = run(&scratch, &[]);
    let [saved, llm] = ["saved", "llm"].map(|name| matching(&cells, |row| row["system"] == name));
    assert_eq!(column(&saved, "train"), ["(not fitted)"; 2]);
    assert_eq!(column(&saved, "roc_auc"), column(&cells, "roc_auc")[..2]);
    assert_eq!(column(&llm, "accuracy"), ["100.00", &llm[1]["trivial_accuracy"]]);
    assert_eq!(column(&llm, "roc_auc"), [""; 2]);

    scratch.write("c.toml", format!("name = 'study'\n{CORPORA}{outside}"));
    let seen = run(&scratch, &["corpora.a.test=a-train.tsv"]);
    assert_eq!(column(&seen, "same_pairs"), [&seen[0]["test_pairs"], "0"]);
    assert!(scratch.read("out/results.md").contains("of the test pairs of a, so those scores are optimistic"));
}

#[test]
fn graded_corpora_are_scored_by_correlation() {
    let scratch = study();
    for (name, file) in [("train", samesay_data_sample::TRAIN), ("test", samesay_data_sample::TEST)] {
        let line = |(n, [a, b, label]): (usize, &[String; 3])| format!("{a}\t{b}\t{label}.{}\n", n % 7);
        let lines: String = pairs(file).iter().enumerate().map(line).collect();
        scratch.write(&format!("plain-graded-{name}.tsv"), format!("sentence1\tsentence2\tlabel\n{lines}"));
    }
    let graded = [
        "corpora.a={train='plain-graded-train.tsv', test='plain-graded-test.tsv', task='regression'}",
        "corpora.c.test=plain-graded-test.tsv",
        "transfer={train=['a'], test=['a', 'c']}",
    ];
    scratch.fails(&with(&["check", "c.toml"], &graded[..1]), &["`a` has `task = \"regression\"` and `b` does not"]);
    let cells = run(&scratch, &graded);
    assert!(scratch.read("out/transfer.csv").starts_with("system,train,test,pearson,spearman,"));
    write_plain_config(&scratch, "graded", "graded");
    scratch.ok(&with(&["run", "plain.toml", "--out", "plain"], &["data.task=regression"]));
    let plain = rows(&scratch.read("plain/results.csv"));
    for (test, metric) in [("a", "pearson"), ("c", "spearman")] {
        assert_eq!(column(&matching(&cells, |row| row["test"] == test), metric), column(&plain, metric)[..2]);
    }
}

#[test]
fn corpora_that_disagree_on_order_need_the_system_to_say() {
    let scratch = study();
    write(&scratch, "nli.tsv", &pairs(samesay_data_sample::TRAIN), ["neutral", "entailment"]);
    let mut overrides = vec!["corpora.nli.train=nli.tsv", "transfer.train=['a', 'nli']"];
    scratch.fails(&with(&["check", "c.toml"], &overrides), &["`nli` name entailment", "ordered = false"]);
    overrides.push("system.*.ordered=false");
    scratch.ok(&with(&["check", "c.toml"], &overrides));
}
