//! The ready-made models, which need no download and no training.

use samesay_abstractions::Language;
use samesay_data_models::{FINGERPRINTS, MINERS, MODELS};
use samesay_engine::language_sample;

use crate::{Environment, Error, Fingerprints, Model};

/// Chosen on mined translations that were not trained on: near the best F1, with half as many false matches.
const MINING_THRESHOLD: f64 = 0.6;

impl Model {
    /// The built-in model of a language: `en` or `ru`. Its labels are `1` and `0`.
    ///
    /// ```
    /// let answer = samesay::Model::built_in("en")?.compare("The shop is open.", "The shop is not open.")?;
    /// assert_eq!(answer.predicted, "0");
    /// # Ok::<(), samesay::Error>(())
    /// ```
    pub fn built_in(language: &str) -> Result<Self, Error> {
        Self::built_in_with(language, &Environment::default())
    }

    /// Like [`Model::built_in`], but in a given environment.
    pub fn built_in_with(language: &str, environment: &Environment) -> Result<Self, Error> {
        let mut model = Self::bundled(&MODELS, language, environment)?;
        let bundled = FINGERPRINTS.iter().find(|(code, _)| *code == model.language());
        model.training_pairs = bundled.map(|(_, bytes)| Fingerprints::from_bytes(bytes));
        Ok(model)
    }

    /// The built-in model for [mining](crate::mining), whose probabilities are those of pairs found by search.
    pub fn miner(language: &str, environment: Environment) -> Result<Self, Error> {
        let mut model = Self::bundled(&MINERS, language, &environment)?;
        model.decision.threshold = Some(MINING_THRESHOLD);
        Ok(model)
    }

    fn bundled(models: &[(&str, &[u8])], language: &str, environment: &Environment) -> Result<Self, Error> {
        let language = Language::new(language)?;
        let (code, bytes) =
            models.iter().find(|(code, _)| *code == language.code).ok_or(Error::NoBuiltIn(language.name))?;
        Self::from_bytes(bytes, &format!("built in for `{code}`"), environment, |_| {})
    }

    /// The code of the built-in model for `texts`, or an error if they are in a language without one.
    pub fn built_in_language(texts: &[&str]) -> Result<&'static str, Error> {
        let recognised = Language::recognise(language_sample(texts));
        let codes = || MODELS.iter().map(|&(code, _)| code);
        let fits =
            |code: &&str| Language::new(code).is_ok_and(|language| language.mismatch(language_sample(texts)).is_none());
        let found = codes()
            .find(|&code| recognised.as_ref().is_some_and(|found| found.code == code))
            .or_else(|| codes().find(fits));
        found.ok_or_else(|| Error::NoBuiltIn(recognised.map_or("the language of this text", |found| found.name).into()))
    }
}
