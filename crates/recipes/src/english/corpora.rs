//! The real pairs.

use anyhow::Result;
use samesay::{Corpus, Environment, Extractor, Setup, System};
use samesay_corpus::{LabelOptions, LabelledPairs, ReadOptions, Source, load};
use samesay_engine::Pipeline;
use samesay_resources::{Store, resource};

use crate::Row;
use crate::sampling::Random;

/// Translators often disagree on these, and then their sentences do not say the same.
const FLIPS: &[&str] = &[
    "polarity",
    "number",
    "unit",
    "date",
    "name",
    "modality",
    "quantifier",
    "question",
    "person",
    "exchanged",
    "direction",
    "subject_object",
];

/// A sample of the translations of one sentence that no flip sets apart, and of those of different sentences.
pub(super) fn multiref(store: &Store, random: &mut Random) -> Result<Vec<Row>> {
    let corpus = load(&Source::Named("multiref".into()), &ReadOptions::default(), &LabelOptions::default(), store, 1)?;
    let of_class = |class| corpus.train.pairs.iter().zip(&corpus.train.classes).filter(move |(_, own)| **own == class);
    let [different, same] = [(0, 1500), (1, 9000)]
        .map(|(class, count)| random.sample(of_class(class).map(|(pair, _)| pair.clone()), count));

    let environment = Environment::default();
    let pipeline = Pipeline::new(Setup::new("en"), &environment)?;
    let only = FLIPS.iter().map(|name| format!("contrast.{name}")).collect();
    let system = System { features: vec!["contrast".into()], only, ..System::default() };
    let flips = Extractor::of_system(&system, pipeline, &environment)?.extract(&same, &*environment.progress)?;
    let sound = same.into_iter().zip(flips.iter_rows()).filter(|(_, flips)| flips.iter().all(|&count| count == 0.0));
    let rows = sound.map(|(pair, _)| (pair.a, pair.b, true));
    Ok(rows.chain(different.into_iter().map(|pair| (pair.a, pair.b, false))).collect())
}

/// The first three quarters of PAWS. The last is for scoring.
pub(super) fn paws(store: &Store) -> Result<Vec<Row>> {
    let LabelledPairs { mut pairs, classes, .. } = Corpus::read(store.fetch(resource("paws-wiki/dev.tsv")?)?)?.train;
    pairs.truncate(pairs.len() * 3 / 4);
    Ok(pairs.into_iter().zip(classes).map(|(pair, class)| (pair.a, pair.b, class == 1)).collect())
}
