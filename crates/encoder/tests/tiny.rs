//! A tiny model, generated here, through every use of the crate.

mod model;

use std::sync::Mutex;

use samesay_encoder::{Checkpoint, Entailment, PairOrder, Schedule, SentenceEncoder, Tuned, feature_sets, fine_tune};
use samesay_features::{BatchMeasure, ModelSource, Precision};
use samesay_resources::{Progress, Silent, Store};

const PAIRS: [[&str; 2]; 3] = [["the cat sat", "a dog ran"], ["a cat", "the big cat sat not"], ["dog", "dog"]];

fn source(folder: &tempfile::TempDir, kind: &str, precision: Precision) -> ModelSource {
    model::write(folder.path(), kind);
    let store = Store::new(None, folder.path()).offline();
    ModelSource { name: ".".into(), folder: folder.path().into(), precision, store }
}

#[test]
fn outputs_match_pytorchs() {
    // From transformers' BertForSequenceClassification and RobertaForSequenceClassification.
    for (kind, expected) in [
        ("bert", [0.429050, 0.387307, 0.492345, 0.343509, 0.239868, 0.468309]),
        ("roberta", [0.632976, 0.218578, 0.608050, 0.232903, 0.487612, 0.321150]),
    ] {
        for (precision, tolerance) in [(Precision::F32, 1e-5), (Precision::Auto, 0.03)] {
            let folder = tempfile::tempdir().unwrap();
            let model = Entailment::new(Checkpoint::open(&source(&folder, kind, precision)).unwrap()).unwrap();
            for (actual, expected) in model.judge(&PAIRS).unwrap().concat().into_iter().zip(expected) {
                assert!((actual - expected).abs() < tolerance, "{kind} in {precision:?}: {actual} is not {expected}");
            }
        }
    }
}

#[test]
fn a_pair_measures_the_same_swapped_alone_and_in_a_batch() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::open(&source(&folder, "bert", Precision::Auto)).unwrap();
    let (embed, nli) = (SentenceEncoder::new(checkpoint.clone()).unwrap(), Entailment::new(checkpoint).unwrap());
    for (model, set) in [&embed as &dyn BatchMeasure, &nli].into_iter().zip(feature_sets()) {
        let mut alone = PAIRS.map(|[a, b]| model.measure(&[[b, a]]).unwrap()).concat();
        let mut together = model.measure(&PAIRS).unwrap();
        assert_ne!(together, alone, "each side follows its text");
        for values in [&mut alone, &mut together] {
            values.chunks_mut(set.columns.len()).for_each(|row| set.sort_sides(row));
        }
        assert_eq!(together, alone);
    }
    assert!((embed.measure(&PAIRS[2..]).unwrap()[0] - 1.0).abs() < 1e-6);
}

#[test]
fn fine_tuning_learns_three_classes_and_its_weights_restore_it() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::open(&source(&folder, "roberta", Precision::Auto)).unwrap();
    let schedule = Schedule { layers: 1, epochs: 60, batch: 3, rate: 0.01, seed: 1 };
    let train =
        || fine_tune(checkpoint.clone(), &PAIRS, &[2, 0, 1], 3, PairOrder::ShorterFirst, schedule, &Silent).unwrap();
    let logits = train().logits(&PAIRS).unwrap();
    let best = |row: &[f32]| (0..3).max_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap();
    assert_eq!(logits.chunks(3).map(best).collect::<Vec<_>>(), [2, 0, 1]);

    let weights = train().weights().to_vec();
    let restored = Tuned::restore(checkpoint.clone(), 1, 3, PairOrder::ShorterFirst, weights.clone()).unwrap();
    assert_eq!(restored.logits(&PAIRS.map(|[a, b]| [b, a])).unwrap(), logits);
    assert!(Tuned::restore(checkpoint, 2, 3, PairOrder::ShorterFirst, weights).is_err());
}

#[test]
fn text_that_is_cut_is_reported() {
    struct Notes(Mutex<String>);
    impl Progress for Notes {
        fn note(&self, text: &str) {
            self.0.lock().unwrap().push_str(text);
        }
    }
    let (folder, notes) = (tempfile::tempdir().unwrap(), Notes(Mutex::default()));
    let checkpoint = Checkpoint::open(&source(&folder, "bert", Precision::Auto)).unwrap();
    Entailment::new(checkpoint.clone()).unwrap().judge(&[[&"cat ".repeat(50), "dog"], ["cat", "dog"]]).unwrap();
    checkpoint.report_cuts(&notes);
    assert!(notes.0.lock().unwrap().contains("only 40 tokens, so 1 inputs were cut"));
}

#[test]
fn damaged_and_foreign_models_are_errors() {
    for (file, from, to, expected) in [
        ("config.json", "\"bert\"", "\"gpt2\"", "`gpt2` model"),
        ("config.json", "\"hidden_size\":16", "\"hidden_size\":32", "width 32"),
        ("tokenizer.json", "WordPiece", "Other", "tokenizer.json"),
        ("model.safetensors", "F32", "F64", "damaged"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (source, path) = (source(&folder, "bert", Precision::Auto), folder.path().join(file));
        let mut bytes = std::fs::read(&path).unwrap();
        let at = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
        bytes.splice(at..at + from.len(), to.bytes());
        std::fs::write(path, bytes).unwrap();
        let message = Checkpoint::open(&source).and_then(Entailment::new).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
