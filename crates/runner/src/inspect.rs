//! Looks at a plan without running it whole: its summary, its pairs and a sample of its errors.

use samesay_engine::Environment;
use samesay_report::Cell;

use crate::data::{Audit, load_corpus};
use crate::schedule::{Log, score_all};
use crate::score::shuffled_mistakes;
use crate::trial::Trial;
use crate::{ConfigFile, Error, Plan, Table, transfer};

impl ConfigFile {
    /// Every pair with its stable id, under [`PAIR_COLUMNS`](crate::PAIR_COLUMNS).
    pub fn pairs(&self, environment: &Environment) -> Result<Vec<[String; 6]>, Error> {
        let data = load_corpus(self, &environment.store, self.config.seeds()[0])?;
        let mut rows = Vec::new();
        for (name, part) in data.parts() {
            for (at, pair) in part.pairs.iter().enumerate() {
                let label =
                    &part.targets.get(at).map_or_else(|| data.class_name(part.classes[at]).into(), f64::to_string);
                rows.push([&*pair.id, name, &part.source_ids[at], &pair.a, &pair.b, label].map(String::from));
            }
        }
        Ok(rows)
    }
}

impl Plan {
    /// The data and the systems, once the folds have been found to work.
    pub fn describe(&self) -> Result<Vec<Table>, Error> {
        if let Some(transfer) = &self.config.transfer {
            return Ok([transfer::describe(self, transfer), vec![self.systems("No folds.")]].concat());
        }
        let (data, trial) = (self.data(), Trial::new(self, 0)?);
        let labels = if data.is_graded() { &[] } else { data.labels.names() };
        let header =
            ["Part", "Pairs"].map(String::from).into_iter().chain(labels.iter().map(|label| format!("Class {label}")));
        let header = header.chain(
            ["Duplicates", "Conflicting labels", "Also in train", "Share a sentence with train"].map(String::from),
        );
        let part = |audit: Audit<'_>| {
            let sizes = (0..labels.len()).map(|class| audit.part.count_of(class));
            let counts =
                [audit.part.len()].into_iter().chain(sizes).chain([audit.duplicates, audit.conflicts]).map(Cell::count);
            let overlap = [audit.pairs_in_training, audit.sentences_in_training];
            let overlap = overlap.map(|count| if audit.name == "train" { Cell::EMPTY } else { Cell::count(count) });
            [Cell::text(audit.name)].into_iter().chain(counts).chain(overlap).collect::<Vec<_>>()
        };
        let caption = format!(
            "In {}. Pairs are compared in either order, ignoring case, spacing and punctuation. Results will be {}.",
            self.pipeline.language.name,
            if data.has_test_set() { "on the test set" } else { "out of fold" }
        );
        let parts = Table::new(header, Audit::of(data).into_iter().map(part)).titled("Data", caption);
        let folds = trial
            .repeats
            .first()
            .map_or("No folds.".into(), |first| format!("{} × {}.", trial.repeats.len(), first.summary()));
        Ok(vec![parts.without_empty_columns(), self.systems(&folds)])
    }

    fn systems(&self, folds: &str) -> Table {
        let systems = self.entries.iter().map(|entry| {
            let sets: Vec<_> = entry.layout.sets().map(|set| &*set.name).collect();
            let mut learners: Vec<_> = entry.system.learners.iter().map(|learner| learner.name()).collect();
            learners.dedup();
            let learner = match (entry.system.learners.len(), entry.system.calibrate) {
                _ if entry.outside.is_some() => "none: scored as it is".into(),
                _ if entry.system.finetune.is_some() => "fine-tuned encoder".into(),
                (1, _) => learners.concat(),
                (_, true) => format!("blend of {}", learners.join(", ")),
                (count, false) => format!("best of {count}: {}", learners.join(", ")),
            };
            let search =
                entry.system.select.as_ref().map(|select| format!("by {} in {} folds", select.metric, select.folds));
            let texts = [sets.join(", "), learner, search.unwrap_or_default()].map(Cell::text);
            let features =
                if entry.outside.is_some() { Cell::EMPTY } else { Cell::count(entry.layout.columns().count()) };
            [Cell::text(&entry.system.name), features].into_iter().chain(texts).collect::<Vec<_>>()
        });
        let caption = format!("{folds} Seeds: {:?}.", self.config.seeds());
        let systems = Table::new(["System", "Features", "Sets", "Learner", "Selection"], systems);
        systems.without_empty_columns().titled("Systems", caption)
    }

    /// A seeded sample of the pairs that the named system, or else any system, gets wrong, with an
    /// empty `tags` column for a person to fill.
    pub fn errors(&self, system: Option<&str>, count: usize) -> Result<Table, Error> {
        if self.config.transfer.is_some() {
            return Err(Error::ErrorsOfTransfer);
        }
        if self.data().is_graded() {
            return Err(samesay_engine::Error::NotForRegression("a sample of errors").into());
        }
        let chosen = system.map(|name| self.position(name)).transpose()?;
        let entries = chosen.map_or(&self.entries[..], |position| &self.entries[position..=position]);
        let scores = score_all(self, &[Trial::new(self, 0)?], entries, &mut Log::default())?.remove(0);
        let data = self.data();
        let rows = shuffled_mistakes(&scores, data.truth(), self.seed()).into_iter().take(count).map(|at| {
            let pair = &data.scored().pairs[at];
            let answers = scores.iter().map(|system| data.class_name(system.answers[at].class));
            [&*pair.id, "", &pair.a, &pair.b, data.class_name(data.truth()[at])]
                .into_iter()
                .chain(answers)
                .map(Cell::text)
                .collect::<Vec<_>>()
        });
        let names = entries.iter().map(|entry| format!("predicted by {}", entry.system.name));
        Ok(Table::new(["id", "tags", "text_a", "text_b", "label"].map(String::from).into_iter().chain(names), rows))
    }
}
