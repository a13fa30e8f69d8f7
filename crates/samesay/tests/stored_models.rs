//! Models saved by earlier releases open, and give the probabilities that they gave then.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use samesay::judging::{Cells, Judging, Rows};
use samesay::{Environment, Error, Model, Progress, Setup, TextPair};
use samesay_engine::Asset;

/// Each stored model's name, and the pairs that its answers are for.
const STORED: &[(&str, &str)] = &[
    ("format-1-en", "en"),
    ("format-1-ru", "ru"),
    ("format-1-fast", "pairs"),
    ("format-1-three", "pairs"),
    ("format-1-selected", "pairs"),
    ("format-1-threshold", "pairs"),
    ("format-1-trees", "pairs"),
    ("format-2-selected", "pairs"),
    #[cfg(feature = "encoder")]
    ("format-2-cascade", "pairs"),
    #[cfg(feature = "encoder")]
    ("format-1-accurate", "pairs"),
    #[cfg(feature = "encoder")]
    ("format-1-tuned-features", "pairs"),
    #[cfg(feature = "encoder")]
    ("format-1-tuned-encoder", "pairs"),
    #[cfg(feature = "encoder")]
    ("format-1-cascade", "pairs"),
];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Points the paths of the machine that trained a model to the files of the same names here.
fn relocate(setup: &mut Setup) {
    let here = |source: String| match source.strip_prefix("/tmp/fixtures/") {
        Some(name) => fixture(name).to_str().unwrap().to_owned(),
        None => source,
    };
    for asset in Asset::ALL {
        if let Some(sources) = setup.sources(asset) {
            setup.set_sources(asset, sources.into_iter().map(here).collect());
        }
    }
}

fn open(bytes: &[u8]) -> Result<Model, Error> {
    Model::from_bytes(bytes, "m", &Environment::default(), relocate)
}

/// Checks every cell that `samesay predict --review 0.3` wrote when the model was saved.
fn assert_old_answers(model: &Model, name: &str, pairs: &str) {
    let read = |name: String| std::fs::read_to_string(fixture(&name)).unwrap();
    let pair = |line: &str| {
        let [.., a, b] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        TextPair { a: a.into(), b: b.into(), ..TextPair::default() }
    };
    let rows = Rows { pairs: read(format!("{pairs}.tsv")).lines().skip(1).map(pair).collect(), ..Rows::default() };
    let judging = Judging { review: Some(0.3), ..Judging::default() };
    let answers = model.judge(&rows, judging, &samesay_resources::Silent).unwrap();
    // A transformer's last digits depend on the processor's vector instructions.
    let tolerance = if model.files().iter().any(|file| file.is_dir()) { 1e-3 } else { 0.0 };

    let expected = read(format!("{name}.csv"));
    let expected: Vec<Vec<_>> = expected.lines().map(|line| line.split(',').skip(1).collect()).collect();
    assert_eq!(expected.len(), rows.pairs.len() + 1);
    for (row, cells) in expected[1..].iter().enumerate() {
        for (column, &cell) in expected[0].iter().zip(cells) {
            let is_same = match &answers.iter().find(|(name, _)| name == column).unwrap().1 {
                Cells::Classes(classes) => model.labels().names()[classes[row].unwrap()] == cell,
                Cells::Numbers(numbers) => (numbers[row].unwrap() - cell.parse::<f64>().unwrap()).abs() <= tolerance,
                Cells::Texts(texts) => texts[row].as_deref() == Some(cell),
                Cells::Flags(flags) => flags[row] == cell.parse().ok(),
            };
            assert!(is_same, "{name}, row {row}, {column}: {answers:?}");
        }
    }
}

#[test]
fn every_stored_model_answers_as_when_it_was_saved_and_after_saving_again() {
    for (name, pairs) in STORED {
        let model = open(&std::fs::read(fixture(&format!("{name}.model"))).unwrap()).unwrap();
        assert_old_answers(&model, name, pairs);
        let saved = model.to_bytes();
        assert!(saved.starts_with(b"samesay model, format 2\n"));
        let reopened = open(&saved).unwrap();
        assert_old_answers(&reopened, name, pairs);
        assert!(reopened.to_bytes() == saved, "{name}");
    }
}

#[test]
fn format_1_opens_whatever_its_line_ends() {
    let original = std::fs::read_to_string(fixture("format-1-fast.model")).unwrap();
    for line_end in ["\r\n", "\r"] {
        let converted = original.replace('\n', line_end);
        assert_old_answers(&open(converted.as_bytes()).unwrap(), "format-1-fast", "pairs");
        let error = open(converted.replace("\"en\"", "\"ru\"").as_bytes()).err().unwrap();
        assert!(error.to_string().contains("checksum"), "{error}");
    }
}

#[test]
fn a_model_outlives_changes_to_what_is_bundled_but_not_the_loss_of_a_column() {
    let original = std::fs::read_to_string(fixture("format-1-fast.model")).unwrap();
    let altered = |from: &str, to: &str| {
        let body = original.splitn(3, '\n').nth(2).unwrap();
        assert!(body.contains(from));
        let body = body.replace(from, to);
        open(format!("samesay model, format 1\n{}\n{body}", samesay_resources::sha256(&body)).as_bytes())
    };
    for version in [r#""parser":""#, r#""thesaurus":""#, r#""feature set `align`":""#] {
        assert_old_answers(&altered(version, &format!("{version}0")).unwrap(), "format-1-fast", "pairs");
    }
    let error = altered("\"dep.f\"", "\"dep.gone\"").err().unwrap();
    assert!(error.to_string().contains("the column `dep.gone`"), "{error}");
}

#[test]
fn a_change_to_the_users_thesaurus_is_noticed() {
    #[derive(Default)]
    struct Notes(Mutex<String>);
    impl Progress for Notes {
        fn note(&self, text: &str) {
            self.0.lock().unwrap().push_str(text);
        }
    }
    let (folder, notes) = (tempfile::tempdir().unwrap(), Arc::new(Notes::default()));
    let other = folder.path().join("synonyms.txt");
    std::fs::write(&other, "врач, лекарь\n").unwrap();
    let open_with_other = |bytes: &[u8]| {
        Model::from_bytes(bytes, "m", &Environment::new(notes.clone()), |setup| {
            relocate(setup);
            setup.lexicon.thesaurus = Some(vec![other.to_str().unwrap().into()]);
        })
    };
    // Format 1 cannot tell a changed file from a mended reader.
    let old = std::fs::read(fixture("format-1-ru.model")).unwrap();
    open_with_other(&old).unwrap();
    assert!(notes.0.lock().unwrap().contains("has changed since training"));
    let error = open_with_other(&open(&old).unwrap().to_bytes()).err().unwrap();
    assert!(error.to_string().contains("another thesaurus"), "{error}");
}

#[test]
fn every_default_hub_model_has_a_commit_without_the_hub() {
    let cache = tempfile::tempdir().unwrap();
    let store = samesay_resources::Store::new(None, cache.path()).offline();
    for code in ["en", "ru", "de"] {
        let language = samesay_abstractions::Language::new(code).unwrap();
        for name in language.encoders.values().chain(&language.vectors).filter(|&name| name != "navec") {
            store.hub_model(name).unwrap();
        }
    }
}
