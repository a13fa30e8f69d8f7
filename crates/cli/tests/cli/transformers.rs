//! The presets `accurate` and `tuned`, on a tiny generated model.

#[path = "../../../encoder/tests/model/mod.rs"]
mod model;

use serde_json::Value;

use crate::scratch::{Scratch, column, numbers, rows};

const MODELS: [&str; 6] = ["--embed-model", "tiny", "--nli-model", "tiny", "--finetune-model", "tiny"];

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("tiny")).unwrap();
    model::write(&scratch.path("tiny"), "bert");
    scratch.write("train.tsv", samesay_data_sample::TRAIN);
    scratch.write("test.tsv", samesay_data_sample::TEST);
    scratch
}

/// Standard error of training `m`.
fn train(scratch: &Scratch, flags: &[&str]) -> String {
    scratch.exits(0, &[&["train", "train.tsv", "-o", "m"], flags, &MODELS].concat()).1
}

fn explain(scratch: &Scratch, a: &str, b: &str) -> Value {
    serde_json::from_str(&scratch.ok(&["compare", a, b, "--model", "m", "--format", "json"])).unwrap()
}

#[test]
fn accurate_uses_both_models_and_notices_a_changed_one() {
    let scratch = scratch();
    train(&scratch, &["--preset", "accurate"]);
    let why = explain(&scratch, "The cat sat.", "A big dog ran.");
    assert!(["embed.cosine", "nli.entailment.min"].iter().all(|name| why.to_string().contains(name)), "{why}");
    assert_eq!(why["probability"], explain(&scratch, "A big dog ran.", "The cat sat.")["probability"]);

    model::write(&scratch.path("tiny"), "roberta");
    scratch.fails(&["predict", "test.tsv", "--model", "m"], &["embed model"]);
}

#[test]
fn tuned_keeps_the_features_when_they_beat_the_encoder() {
    let scratch = scratch();
    // The tiny model knows almost none of the sample's words.
    assert!(train(&scratch, &["--preset", "tuned"]).contains("keeping the features"));
    assert!(explain(&scratch, "The cat sat.", "A dog ran.").to_string().contains("align."));
}

#[test]
fn a_fine_tuned_system_is_saved_as_the_run_trains_it() {
    let scratch = scratch();
    let words = ["cat", "dog", "big", "sat", "ran", "the", "a"];
    let pair = |at: usize| {
        let (a, b, label) = (words[at % 7], words[at / 7 % 7], at % 2);
        format!("{a} {b} {at}\t{b} {} {at}\t{label}\n", ["not", "sat"][label])
    };
    for (name, range) in [("train.tsv", 0..200), ("test.tsv", 200..240)] {
        scratch.write(name, format!("text_a\ttext_b\tlabel\n{}", range.map(pair).collect::<String>()));
    }
    let config = r#"name = "c"
data = { train = "train.tsv", test = "test.tsv", language = "en" }
encoders.finetune = "tiny"
system = [{ name = "encoder", finetune = { epochs = 20, rate = 0.01 } }]"#;
    scratch.write("c.toml", config);
    scratch.ok(&["run", "c.toml", "--out", "out"]);
    assert!(numbers(&rows(&scratch.read("out/results.csv")), "accuracy")[0] >= 95.0);

    scratch.ok(&["train", "c.toml", "--system", "encoder", "-o", "m"]);
    let saved = numbers(&rows(&scratch.ok(&["predict", "test.tsv", "--model", "m"])), "probability");
    let run = numbers(&rows(&scratch.read("out/predictions.csv"))[..40].to_vec(), "probability");
    assert!(saved.iter().zip(&run).all(|(saved, run)| (saved - run).abs() < 1e-4), "{saved:?} {run:?}");
}

#[test]
fn an_ordered_system_keeps_each_direction_of_its_transformers() {
    let scratch = scratch();
    train(&scratch, &["--preset", "accurate", "--ordered"]);
    scratch.write_pairs("both.tsv", &[("the big cat sat", "a dog"), ("a dog", "the big cat sat")]);
    let table = rows(&scratch.ok(&["features", "both.tsv", "--model", "m"]));
    for name in ["nli.entailment", "embed.match"] {
        let [first, second] = ["first", "second"].map(|side| numbers(&table, &format!("{name}.{side}")));
        assert_ne!(first[0], first[1]);
        assert_eq!(first, [second[1], second[0]]);
    }
}

#[test]
fn an_ordered_encoder_is_tuned_and_saved_with_the_texts_as_given() {
    let scratch = scratch();
    let pairs = |at: usize| format!("the big cat {at}\tdog {at}\tentails\ndog {at}\tthe big cat {at}\tneutral\n");
    scratch.write("train.tsv", format!("text_a\ttext_b\tlabel\n{}", (0..100).map(pairs).collect::<String>()));
    scratch.write_pairs("both.tsv", &[("the big cat 500", "dog 500"), ("dog 500", "the big cat 500")]);
    let config = r#"name = "c"
data = { train = "train.tsv", language = "en" }
encoders.finetune = "tiny"
system = [{ name = "encoder", finetune = { epochs = 20, rate = 0.01 } }]"#;
    scratch.write("c.toml", config);
    scratch.ok(&["train", "c.toml", "--system", "encoder", "-o", "m"]);
    let answers = rows(&scratch.ok(&["predict", "both.tsv", "--model", "m"]));
    assert_eq!(column(&answers, "predicted"), ["entails", "neutral"]);
}

#[test]
fn a_cascade_says_which_stage_answered() {
    let scratch = scratch();
    train(&scratch, &["--preset", "accurate", "--cascade", "0"]);
    let cascade = rows(&scratch.ok(&["predict", "test.tsv", "--model", "m"]));
    assert!(column(&cascade, "stage").contains(&"fast"));
    for (stage, preset) in [("fast", "fast"), ("full", "accurate")] {
        train(&scratch, &["--preset", preset]);
        let alone = rows(&scratch.ok(&["predict", "test.tsv", "--model", "m"]));
        for (row, alone) in cascade.iter().zip(&alone).filter(|(row, _)| row["stage"] == stage) {
            assert_eq!(row["probability"], alone["probability"]);
        }
    }
}

#[test]
fn a_saved_model_takes_hub_vectors_from_the_commit_that_it_was_trained_on() {
    let scratch = scratch();
    let publish = |commit: &str, kind: &str| {
        let folder = scratch.path(&format!("cache/huggingface/toy--model/{commit}"));
        std::fs::create_dir_all(&folder).unwrap();
        model::write(&folder, kind);
        let tokenizer = std::fs::read_to_string(folder.join("tokenizer.json")).unwrap();
        std::fs::write(folder.join("tokenizer.json"), tokenizer.replace("big", kind)).unwrap();
        scratch.write("cache/huggingface/toy--model/refs/main", commit);
    };
    let pairs: String =
        (0..40).map(|at| format!("the cat {at}\t{} {at}\t{}\n", ["a dog", "a cat"][at % 2], at % 2)).collect();
    scratch.write("train.tsv", format!("text_a\ttext_b\tlabel\n{pairs}"));
    publish(&"a".repeat(40), "bert");
    train(&scratch, &["--vectors", "toy/model"]);
    let before = scratch.ok(&["predict", "test.tsv", "--model", "m"]);
    publish(&"b".repeat(40), "roberta");
    assert_eq!(scratch.ok(&["predict", "test.tsv", "--model", "m"]), before);
    scratch.fails(&["predict", "test.tsv", "--model", "m", "--vectors", "toy/model@main"], &["another vectors"]);
}
