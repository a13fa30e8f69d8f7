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
