//! What a user asks of mining, through the command or Python.

use std::num::NonZeroUsize;

use serde::Deserialize;

use super::{Candidates, Found, Goal, List, Miner, repeats};
use crate::{Choices, Environment, Error, Model};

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
        environment: Environment,
    ) -> Result<Found, Error> {
        if let Some(model) = own {
            return self.miner(model).mine_rows(list, against);
        }
        let progress = environment.progress.clone();
        let found = choices
            .miner(&list.columns.concat(), environment)
            .and_then(|model| self.miner(&model).mine_rows(list, against));
        match found {
            Err(Error::NoBuiltIn(language) | Error::WrongLanguage { found: language, .. })
                if self.goal() == Goal::RemoveRepeats =>
            {
                progress.note(&format!("there is no built-in model for {language}, so rewordings are not looked for"));
                repeats(list, against)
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

    fn miner<'a>(&self, model: &'a Model) -> Miner<'a> {
        let usual = Miner::new(model);
        Miner {
            model,
            goal: self.goal(),
            threshold: self.threshold.unwrap_or(usual.threshold),
            neighbours: self.neighbours.map_or(usual.neighbours, NonZeroUsize::get),
            candidates: if self.encoder { Candidates::Encoder } else { Candidates::Spelling },
            top: self.top.map(NonZeroUsize::get),
        }
    }
}
