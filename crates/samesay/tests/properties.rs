//! What holds for every feature set and the default preset, whatever the text.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use samesay::{Corpus, Environment, Extractor, Model, Setup, System, TextPair, Trainer};
use samesay_engine::Pipeline;

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let rows = samesay_data_sample::TRAIN.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let corpus = Corpus::from_rows(rows.map(|cells| (cells[1], cells[2], cells[0])), &Default::default()).unwrap();
    let mut model = Trainer::default().train(&corpus).unwrap();
    model.accept_any_language();
    model
});

/// Words, signs and any characters at all, in any order.
fn text() -> impl Strategy<Value = String> {
    let pieces =
        "the|not|cat|cats|bought|Paris|and|from|to|38|three|-5|4%|\\$|May|n't|'|\\.|,|C\\+\\+|ёж|не|中文|\\PC{1,4}";
    prop::collection::vec(prop::string::string_regex(pieces).unwrap(), 1..14).prop_map(|words| words.join(" ") + ".")
}

fn features(language: &str, sets: &[&str], a: &str, b: &str) -> Vec<f32> {
    let mut setup = Setup::new(language);
    setup.lexicon.thesaurus = Some(vec!["wordnet".into()]);
    let environment = Environment::default();
    let pipeline = Pipeline::new(setup, &environment).unwrap();
    let features = sets.iter().map(|&set| set.into()).collect();
    let system = System { features, skip_unavailable: true, ..System::default() };
    let extractor = Extractor::of_system(&system, pipeline, &environment).unwrap();
    let pair = TextPair { a: a.into(), b: b.into(), ..TextPair::default() };
    extractor.extract(&[pair], &*environment.progress).unwrap().values().to_vec()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_first_papers_features_stay_in_range(a in text(), b in text(), language in "en|ru|zh") {
        prop_assert!(features(&language, &["init", "dep"], &a, &b).iter().all(|value| (-1.0..=1.0).contains(value)));
        let same = features(&language, &["init"], &a, &a);
        prop_assert!(same[..same.len() - 3].iter().all(|&value| value == 1.0));
    }

    #[test]
    fn the_second_papers_features_are_symmetric(a in text(), b in text(), language in "en|ru|zh") {
        let [forward, backward] = [(&a, &b), (&b, &a)].map(|(a, b)| features(&language, &["shallow", "pos"], a, b));
        prop_assert!(forward.iter().zip(backward).all(|(one, other)| (one - other).abs() < 1e-6));
    }

    #[test]
    fn the_default_preset_is_symmetric_and_explains_any_text(a in text(), b in text()) {
        let predictions = MODEL.predict([(&a, &b), (&b, &a)]).unwrap();
        prop_assert_eq!(&predictions[0], &predictions[1]);
        prop_assert_eq!(MODEL.compare(&a, &b).unwrap().probability, predictions[0].probability());
    }
}

#[test]
fn a_model_predicts_the_same_after_saving() {
    let pairs = [("The shop opens at noon.", "At noon the store opens."), ("It rained.", "Prices fell by 4%.")];
    let opened = Model::from_bytes(&MODEL.to_bytes(), "copy", &Environment::default(), |_| {}).unwrap();
    assert_eq!(opened.predict(pairs).unwrap(), MODEL.predict(pairs).unwrap());
}
