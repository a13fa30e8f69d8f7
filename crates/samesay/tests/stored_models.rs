//! Models saved by earlier releases open, and give the probabilities that they gave then.

use std::path::Path;

use samesay::{Environment, Model};

#[test]
fn every_stored_model_predicts_as_when_it_was_saved() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let read = |name: String| std::fs::read_to_string(folder.join(name)).unwrap();
    for (name, language) in [("format-1-en", "en"), ("format-1-ru", "ru")] {
        let model = Model::open_with(folder.join(format!("{name}.model")), Environment::default(), |setup| {
            setup.folder = folder.clone();
            setup.lexicon.vectors = Some("vectors.txt".into());
            setup.lexicon.thesaurus = (language == "ru").then(|| vec!["synonyms.txt".into()]);
        });
        let (pairs, expected) = (read(format!("{language}.tsv")), read(format!("{name}.csv")));
        let pairs = pairs.lines().skip(1).map(|line| line[2..].split_once('\t').unwrap());
        let predictions = model.unwrap().predict(pairs).unwrap();
        let expected: Vec<f64> =
            expected.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().parse().unwrap()).collect();
        assert_eq!(
            predictions.iter().map(|prediction| prediction.probability()).collect::<Vec<_>>(),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_model_opens_whatever_its_line_ends() {
    let original = String::from_utf8(Model::built_in("en").unwrap().to_bytes()).unwrap();
    let open = |text: String| Model::from_bytes(text.as_bytes(), "m", Environment::default(), |_| {});
    for line_end in ["\r\n", "\r"] {
        let converted = original.replace('\n', line_end);
        assert_eq!(open(converted.clone()).unwrap().to_bytes(), original.as_bytes());
        let error = open(converted.replace("\"en\"", "\"ru\"")).err().unwrap();
        assert!(error.to_string().contains("checksum"), "{error}");
    }
}

#[test]
fn a_model_keeps_the_reading_of_mythes_labels_that_it_was_trained_with() {
    // samesay 0.1.0 read this file as it read the stored model's list: as the same one group of synonyms.
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let folder = tempfile::tempdir().unwrap();
    let thesaurus = folder.path().join("mythes.dat");
    let open = |label: &str| {
        std::fs::write(&thesaurus, format!("UTF-8\nврач|1\n-|медик ({label})|доктор\nмедик|1\n-|доктор\n")).unwrap();
        Model::open_with(fixtures.join("format-1-ru.model"), Environment::default(), |setup| {
            setup.folder = fixtures.clone();
            setup.lexicon.vectors = Some("vectors.txt".into());
            setup.lexicon.thesaurus = Some(vec![thesaurus.to_str().unwrap().into()]);
        })
    };
    open("nadpomenka").unwrap();
    assert!(open("antonym").err().unwrap().to_string().contains("another thesaurus"));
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
