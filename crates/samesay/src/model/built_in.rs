//! The ready-made models, which need no download and no training.

use samesay_abstractions::Language;
use samesay_data_models::MODELS;

use crate::recognition::sample;
use crate::{Environment, Error, Model};

impl Model {
    /// The built-in model of a language: `en` or `ru`. Its labels are `1` and `0`.
    ///
    /// ```
    /// let answer = samesay::Model::built_in("en")?.compare("The shop is open.", "The shop is not open.")?;
    /// assert_eq!(answer.predicted, "0");
    /// # Ok::<(), samesay::Error>(())
    /// ```
    pub fn built_in(language: &str) -> Result<Self, Error> {
        Self::built_in_with(language, Environment::default())
    }

    /// The same in a given environment.
    pub fn built_in_with(language: &str, environment: Environment) -> Result<Self, Error> {
        let language = Language::new(language)?;
        let (code, bytes) =
            MODELS.iter().find(|(code, _)| *code == language.code).ok_or(Error::NoBuiltIn(language.name))?;
        Self::from_bytes(bytes, &format!("built in for `{code}`"), environment, |_| {})
    }

    /// The code of the built-in model for `texts`, or an error if they are in a language without one.
    pub fn built_in_language(texts: &[&str]) -> Result<&'static str, Error> {
        let recognised = Language::recognise(sample(texts));
        let codes = || MODELS.iter().map(|&(code, _)| code);
        let fits = |code: &&str| Language::new(code).is_ok_and(|language| language.mismatch(sample(texts)).is_none());
        let found = codes()
            .find(|&code| recognised.as_ref().is_some_and(|found| found.code == code))
            .or_else(|| codes().find(fits));
        found.ok_or_else(|| Error::NoBuiltIn(recognised.map_or("the language of this text", |found| found.name).into()))
    }
}
