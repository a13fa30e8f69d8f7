//! Finds the paraphrases in a list of texts: an index proposes candidates, and a model verifies them.
//!
//! ```
//! use samesay::Model;
//! use samesay::mining::Miner;
//!
//! let texts = ["The shop opens at noon.", "It rained all week.", "At noon the shop opens."];
//! let model = Model::miner("en", Default::default())?;
//! let found = Miner::new(&model).mine(&texts, None)?;
//! assert_eq!((found.matches[0].a, found.matches[0].b), (0, 2));
//! # Ok::<(), samesay::Error>(())
//! ```

use std::num::NonZeroUsize;
use std::sync::Arc;

use samesay_abstractions::Language;
use samesay_mining::Verifier;
pub use samesay_mining::{Candidates, Estimate, Found, Goal, List, Match, Member, repeats, sample, threshold_for};
use serde::Deserialize;

use crate::{Choices, Environment, Error, Model, Prediction, Progress, TextPair};

/// How to mine with a model of two classes.
pub type Miner<'a> = samesay_mining::Miner<'a, Model>;

impl Verifier for Model {
    type Error = Error;

    fn spelling(&self) -> &Language {
        &self.pipeline.language
    }

    fn match_threshold(&self) -> f64 {
        self.threshold().unwrap_or(0.5)
    }

    fn check_list(&self, texts: &[&str]) -> Result<(), Error> {
        if self.labels.names().len() == 2 && !self.is_graded() {
            self.check_language(texts)
        } else {
            Err(Error::MiningNeedsTwoClasses)
        }
    }

    // All at once, so that each distinct sentence is annotated once.
    fn verify(&self, pairs: &[[&str; 2]], progress: &dyn Progress) -> Result<Vec<f64>, Error> {
        let pairs: Vec<_> =
            pairs.iter().map(|&[a, b]| TextPair { a: a.into(), b: b.into(), ..TextPair::default() }).collect();
        Ok(self.scorer.predict(&pairs, progress)?.iter().map(Prediction::probability).collect())
    }

    fn sentence_vectors(&self, texts: &[&str], progress: &Arc<dyn Progress>) -> Result<Vec<Vec<f32>>, Error> {
        Ok(self.pipeline.sentence_vectors(texts, &self.store.clone().with_progress(progress.clone()))?)
    }
}

/// The flags of `samesay mine`, which are also Python's keyword arguments.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// Whether the matches will be deleted. The model decides that only if there is a `threshold`.
    pub dedup: bool,
    /// The least probability of a match, in place of the model's own.
    pub threshold: Option<f64>,
    /// The candidates for each text.
    pub neighbours: Option<NonZeroUsize>,
    /// Against another list, the most matches to keep for each text.
    pub top: Option<NonZeroUsize>,
    /// Whether candidates come from a sentence encoder.
    pub encoder: bool,
}

impl Request {
    /// Mines with the user's `own` model, or else with the built-in one that `choices` or the texts call for.
    pub fn run(
        &self,
        list: &List<'_>,
        against: Option<&List<'_>>,
        own: Option<&Model>,
        choices: &Choices,
        environment: &Environment,
    ) -> Result<Found, Error> {
        let progress = &environment.progress;
        if let Some(model) = own {
            return self.miner(model, progress).mine_rows(list, against);
        }
        let found = choices
            .miner(&list.columns.concat(), environment)
            .and_then(|model| self.miner(&model, progress).mine_rows(list, against));
        match found {
            Err(Error::NoBuiltIn(language) | Error::WrongLanguage { found: language, .. })
                if self.goal() == Goal::RemoveRepeats =>
            {
                progress.note(&format!("there is no built-in model for {language}, so rewordings are not looked for"));
                Ok(repeats(list, against)?)
            }
            found => found,
        }
    }

    /// What the matches are for.
    pub fn goal(&self) -> Goal {
        match (self.dedup, self.threshold) {
            (false, _) => Goal::Find,
            (true, None) => Goal::RemoveRepeats,
            (true, Some(_)) => Goal::RemoveMatches,
        }
    }

    fn miner<'a>(&self, model: &'a Model, progress: &Arc<dyn Progress>) -> Miner<'a> {
        let usual = Miner::new(model);
        Miner {
            model,
            goal: self.goal(),
            threshold: self.threshold.unwrap_or(usual.threshold),
            neighbours: self.neighbours.map_or(usual.neighbours, NonZeroUsize::get),
            candidates: if self.encoder { Candidates::Encoder } else { Candidates::Spelling },
            top: self.top.map(NonZeroUsize::get),
            progress: progress.clone(),
        }
    }
}
