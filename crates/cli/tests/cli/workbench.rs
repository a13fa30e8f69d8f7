//! Ablations, inheritance, imports, the cache and error analysis.

use crate::scratch::{Rows, Scratch, column, numbers, rows};

const STUDY: &str = r#"name = "study"
data = { train = "train.tsv", test = "test.tsv" }
compare.folds = 4
sets.words = { features = ["init"], only = ["tokens.*"] }

[[system]]
name = "A"
features = ["words", "shallow"]

[[system]]
name = "B"
features = ["pos"]
"#;

fn study(config: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("train.tsv", samesay_data_sample::TRAIN);
    scratch.write("test.tsv", samesay_data_sample::TEST);
    scratch.write("c.toml", config);
    scratch
}

/// Runs `c.toml` with each of `overrides`, into `out`.
fn run(scratch: &Scratch, overrides: &[&str]) -> String {
    let flags = overrides.iter().flat_map(|assignment| ["--override", assignment]);
    scratch.ok(&["run", "c.toml", "--out", "out"].into_iter().chain(flags).collect::<Vec<_>>())
}

fn table(scratch: &Scratch, name: &str) -> Rows {
    rows(&scratch.read(&format!("out/{name}.csv")))
}

#[test]
fn one_line_gives_an_ablation_and_a_baseline_limits_the_comparisons() {
    let scratch = study(STUDY);
    run(&scratch, &["system.A.ablate=leave-one-out", "compare.baseline=A", "compare.repeats=2"]);
    let results = table(&scratch, "results");
    assert_eq!(column(&results, "system")[..3], ["A", "A without words", "A without shallow"]);
    assert_eq!(column(&results, "features")[..3], ["43", "24", "19"]);
    for tests in ["ttests", "mcnemar", "bootstrap"] {
        assert_eq!(column(&table(&scratch, tests), "system_b"), ["A"; 3]);
    }
    assert_eq!(table(&scratch, "folds").len(), 4 * 2 * 4);
    scratch.exits(2, &["run", "c.toml", "--override", "seed=2"]);
    scratch.fails(&["check", "c.toml", "--override", "compare.fold=3"], &["--override", "`folds`"]);
}

/// What each row of a table of tests compares, as `a / b`.
fn compared(scratch: &Scratch, tests: &str) -> Vec<String> {
    table(scratch, tests).iter().map(|row| format!("{} / {}", row["system_a"], row["system_b"])).collect()
}

#[test]
fn each_ablation_is_compared_with_its_whole_system_unless_every_pair_is_asked_for() {
    let scratch = study(&STUDY.replace(r#"["pos"]"#, r#"["pos", "words"]"#));
    let ablations = ["system.A.ablate=leave-one-out", "system.B.ablate=add-one"];
    run(&scratch, &ablations);
    for tests in ["ttests", "mcnemar", "bootstrap"] {
        assert_eq!(compared(&scratch, tests), ["A without words / A", "A without shallow / A", "B: pos / B", "A / B"]);
    }
    run(&scratch, &[ablations[0], ablations[1], "compare.baseline=*"]);
    assert_eq!(compared(&scratch, "ttests").len(), 10);
}

#[test]
fn a_constant_answer_is_a_baseline_in_every_test() {
    let scratch = study(STUDY);
    let file = |part: &str, classes: usize| {
        let row =
            |n: usize| format!("{part} cat {n} sat\t{part} dog {n} ran\t{}\n", if n % 4 < classes { n % 4 } else { 0 });
        let pairs: String = (0..80).map(row).collect();
        scratch.write(&format!("{part}.tsv"), format!("text_a\ttext_b\tlabel\n{pairs}"));
    };
    file("train", 2);
    file("test", 2);
    // A quarter of the pairs are paraphrases, in every fold too.
    for (row, baseline, accuracy) in [(2, "majority", 75.0), (3, "always-positive", 25.0)] {
        run(&scratch, &["data.language=en", &format!("compare.baseline={baseline}")]);
        for tests in ["ttests", "mcnemar", "bootstrap"] {
            assert_eq!(compared(&scratch, tests), [format!("A / {baseline}"), format!("B / {baseline}")]);
        }
        assert_eq!(numbers(&table(&scratch, "folds"), "score")[8..], [accuracy; 4]);
        let results = table(&scratch, "results");
        assert_eq!((column(&results, "system")[row], numbers(&results, "accuracy")[row]), (baseline, accuracy));
        let lead = numbers(&results, "accuracy")[0] - accuracy;
        assert_eq!(numbers(&table(&scratch, "bootstrap"), "difference")[0], lead);
    }
    file("train", 3);
    let check = ["check", "c.toml", "--override", "data.language=en", "--override", "compare.baseline=always-positive"];
    scratch.fails(&check, &["use `majority`"]);
}

#[test]
fn copies_of_a_test_pair_are_no_further_evidence() {
    let scratch = study(STUDY);
    run(&scratch, &[]);
    let once = table(&scratch, "mcnemar");
    let (_, pairs) = samesay_data_sample::TEST.split_once('\n').unwrap();
    scratch.write("test.tsv", format!("{}{pairs}{pairs}", samesay_data_sample::TEST));
    run(&scratch, &[]);
    let thrice = table(&scratch, "mcnemar");
    assert_eq!(numbers(&thrice, "only_a_right")[0], 3.0 * numbers(&once, "only_a_right")[0]);
    assert_eq!(column(&thrice, "p"), column(&once, "p"));
}

#[test]
fn a_child_config_inherits_everything_but_the_name() {
    let scratch = study(STUDY);
    scratch.write("sub/child.toml", "extends = '../c.toml'\ncompare.metric = 'f1'");
    scratch.fails(&["run", "sub/child.toml"], &["child.toml:1", "`name` of its own"]);
    scratch.write("sub/child.toml", "name = 'child'\nextends = '../c.toml'\ncompare.metric = 'f1'");
    scratch.ok(&["run", "sub/child.toml", "--out", "out"]);
    assert_eq!(column(&table(&scratch, "folds"), "metric"), ["f1"; 8]);
    scratch.write("c.toml", STUDY.replace("\"pos\"", "\"poss\""));
    scratch.fails(&["check", "sub/child.toml"], &["c.toml:12:", "words"]);
    scratch.write("c.toml", format!("extends = 'sub/child.toml'\n{STUDY}"));
    scratch.fails(&["check", "c.toml"], &["circle"]);
}

#[test]
fn grids_seeds_curves_and_nested_selection_get_their_tables() {
    let scratch = study(STUDY);
    let grid = "system.A.learner={kind='maxent',l2=[1e9,1]}";
    let select = "system.B.select={search='hill-climbing',folds=3}";
    let data = "data={test_share=0.25}";
    run(&scratch, &[grid, select, data, "seeds=[1,2,3]", "compare.nested=true", "report.learning_curve=[0.1,1]"]);
    assert!(scratch.read("out/results.md").contains("l2 = 1.0,"), "a huge penalty loses");
    let (seeds, results) = (numbers(&table(&scratch, "seeds"), "accuracy"), table(&scratch, "results"));
    let mean: f64 = results[0]["accuracy_mean"].parse().unwrap();
    assert!((seeds[..3].iter().sum::<f64>() / 3.0 - mean).abs() < 0.02 && results[0]["accuracy_sd"] != "0.00");
    assert_eq!(column(&table(&scratch, "curve"), "score")[1], results[0]["accuracy"]);
    assert!(column(&table(&scratch, "selection-frequency"), "folds").iter().all(|&folds| folds == "4"));
    assert_eq!(table(&scratch, "ttests").len(), 1);
}

#[test]
fn a_fold_column_a_dev_set_and_grades_are_used() {
    let graded = |pairs: &str| {
        let row = |(n, line): (usize, &str)| {
            format!("{}.{}\t{}\t{}\n", if line.starts_with('1') { 4 } else { 1 }, n % 7, &line[2..], n % 3)
        };
        format!("score\tsentence1\tsentence2\tpart\n{}", pairs.lines().skip(1).enumerate().map(row).collect::<String>())
    };
    let scratch = study(&STUDY.replace("test = \"test.tsv\"", "dev = 'test.tsv', fold = 'part', cutoff = 3"));
    scratch.write("train.tsv", graded(samesay_data_sample::TRAIN));
    scratch.write("test.tsv", graded(samesay_data_sample::TEST));
    assert!(run(&scratch, &[]).contains("out of fold on the 240"));
    assert_eq!(column(&table(&scratch, "folds"), "fold")[..4], ["1", "2", "3", "1"]);
    assert!(table(&scratch, "results")[0]["dev"].parse::<f64>().unwrap() > 70.0);
    let correlations = table(&scratch, "correlations");
    assert!(correlations.len() == 2 + 48 && numbers(&correlations[..3].to_vec(), "pearson")[0] > 0.5);
}

#[test]
fn imported_columns_join_by_id_and_must_be_complete() {
    let scratch = study(&format!("import.mine = 'mine.csv'\n{}", STUDY.replace("\"pos\"", "\"mine\"")));
    let pairs = rows(&scratch.ok(&["pairs", "c.toml"]));
    let mut lines: Vec<_> = pairs.iter().rev().map(|pair| format!("{},{}\n", pair["id"], pair["label"])).collect();
    let import = |lines: &[String]| scratch.write("mine.csv", format!("id,oracle\n{}", lines.concat()));
    import(&lines);
    run(&scratch, &[]);
    assert_eq!(column(&table(&scratch, "results"), "accuracy")[1], "100.00");
    scratch.fails(&["train", "c.toml", "--system", "B", "-o", "m"], &["imported columns"]);

    import(&lines[1..]);
    scratch.fails(&["check", "c.toml"], &["no row for the pair", &pairs[319]["id"]]);
    import(&[&lines[..], &lines[..1]].concat());
    scratch.fails(&["check", "c.toml"], &["twice"]);
    lines[0] = format!("{},NaN\n", pairs[319]["id"]);
    import(&lines);
    scratch.fails(&["check", "c.toml"], &["line 2", "not a finite number"]);
}

#[test]
fn only_what_changed_is_run_again_and_locked_notices() {
    let scratch = study(STUDY);
    let cached = |overrides: &[&str]| {
        run(&scratch, overrides);
        serde_json::from_str::<serde_json::Value>(&scratch.read("out/run.json")).unwrap()["cached"].to_string()
    };
    assert_eq!(cached(&[]), "[]");
    let fresh = scratch.read("out/results.md");
    assert_eq!((cached(&[]), scratch.read("out/results.md")), (r#"["A","B"]"#.into(), fresh));
    scratch.ok(&["run", "c.toml", "--out", "out", "--locked"]);
    scratch
        .fails(&["run", "c.toml", "--out", "out", "--locked", "--override", "seed=2"], &["config.seed: was 1, is 2"]);
    assert_eq!(cached(&["system.B.learner.l2=3"]), r#"["A"]"#);

    scratch.write("test.tsv", samesay_data_sample::TEST.replacen(" the ", " a ", 1));
    scratch.fails(&["run", "c.toml", "--out", "out", "--locked"], &["test.tsv"]);
    assert_eq!(cached(&[]), "[]");
}

#[test]
fn init_writes_a_config_that_check_audits() {
    let scratch = Scratch::new();
    let repeats = "1\tThe cat sat.\tA cat was sitting.\n0\ta cat was sitting\tthe cat sat\n";
    scratch.write("my pairs.tsv", format!("{}{repeats}", samesay_data_sample::TEST));
    scratch.ok(&["init", "my pairs.tsv", "-o", "c.toml"]);
    scratch.fails(&["init", "my pairs.tsv", "-o", "c.toml"], &["exists already"]);
    let plan = scratch.ok(&["check", "c.toml"]);
    let train: Vec<_> = plan.lines().find(|line| line.starts_with("train")).unwrap().split_whitespace().collect();
    assert_eq!(train, ["train", "82", "41", "41", "1", "1"]);
    assert!(run(&scratch, &["data.test_corpus=sample"]).contains("80 are training pairs too"));
}

#[test]
fn errors_are_exported_tagged_and_read_back() {
    let scratch = study(STUDY);
    let export = ["errors", "c.toml", "--system", "B", "--sample", "5"];
    let sample = scratch.ok(&export);
    assert_eq!(scratch.ok(&export), sample);
    assert!(rows(&sample).len() == 5 && rows(&sample).iter().all(|row| row["label"] != row["predicted by B"]));
    scratch.write("tagged.csv", sample.replacen(",,", ",Metaphor; numeral,", 2));
    run(&scratch, &["report.tags=tagged.csv"]);
    let phenomena = table(&scratch, "phenomena");
    let row = phenomena.iter().find(|row| row["system"] == "B" && row["phenomenon"] == "metaphor").unwrap();
    assert_eq!(
        ["source", "pairs", "error_rate", "share_of_errors"].map(|name| &row[name]),
        ["tagged", "2", "", "40.0"]
    );
    assert_eq!(scratch.read("out/results.md").matches("metaphor").count(), 1, "a sample of errors has no error rate");
    assert!(table(&scratch, "disagreements").iter().all(|row| row["A"] != row["B"]));
}

#[test]
fn each_detector_finds_its_phenomenon() {
    let first = "The council approved 3 big plans on Monday.";
    let cases = [
        ("different_content", "The council approved 3 big plans on Monday despite angry protests."),
        ("numeral", "The council approved 4 big plans on Monday."),
        ("different_time", "The council approved 3 big plans on Friday."),
        ("reordering", "On Monday the council approved 3 big plans."),
        ("synonymy", "The council approved 3 large plans on Monday."),
        ("negation", "The council never approved 3 big plans on Monday."),
        ("voice", "3 big plans were approved by the council on Monday."),
    ];
    let scratch = Scratch::new();
    scratch.write_pairs("pairs.tsv", &cases.map(|(_, second)| (first, second)));
    for (row, (name, _)) in rows(&scratch.ok(&["features", "pairs.tsv", "--set", "phenomena"])).iter().zip(cases) {
        let mut found: Vec<_> =
            row.iter().filter(|(_, value)| *value == "1.0").map(|(key, _)| &key["phenomena.".len()..]).collect();
        found.retain(|other| name != "voice" || !["reordering", "syntactic_synonymy"].contains(other));
        assert_eq!(found, [name]);
    }
}

#[cfg(unix)]
#[test]
fn an_external_annotator_is_asked_about_each_text_once() {
    let scratch = study(&format!("annotator = {{ kind = 'command', command = ['sh', 'parse.sh'] }}\n{STUDY}"));
    scratch
        .write("parse.sh", format!("tee -a asked.txt | '{}' annotate - --language en", env!("CARGO_BIN_EXE_samesay")));
    run(&scratch, &[]);
    run(&scratch, &["system.B.features=['dep']"]);
    assert_eq!(scratch.read("asked.txt").lines().count(), 2 * 320);
}
