//! Trains a model, and scores it by cross-validation.

use std::borrow::Cow;

use samesay_corpus::{Corpus, LabelOptions, LabelledPairs};
use samesay_learn::{Grouping, Target};

use super::decision::Decision;
use super::{Model, Saved, text_pipeline, versions};
use crate::training::INNER_FOLDS;
use crate::{Environment, Error, Evaluation, FeatureTable, Preset, Setup, System, Training, fit, links, texts_of};

/// How to train a model. The default trains the `fast` preset in the language of the pairs.
#[derive(Clone)]
pub struct Trainer {
    /// What to train.
    pub system: System,
    /// The language and its resources. An empty language is recognised from the text.
    pub setup: Setup,
    /// A precision or recall to choose the threshold for.
    pub target: Option<Target>,
    /// Pairs that guide selection and tuning in place of folds, if there are any.
    pub dev: LabelledPairs,
    /// How the corpus's labels were read, which the model remembers for its test files.
    pub label_options: LabelOptions,
    /// Whether folds keep pairs that share a sentence together.
    pub grouping: Grouping,
    /// All randomness comes from it.
    pub seed: u64,
    /// The feature sets, store and progress.
    pub environment: Environment,
}

impl Default for Trainer {
    fn default() -> Self {
        Self {
            system: Preset::default().system(),
            setup: Setup::default(),
            target: None,
            dev: LabelledPairs::default(),
            label_options: LabelOptions::default(),
            grouping: Grouping::default(),
            seed: 1,
            environment: Environment::default(),
        }
    }
}

impl Trainer {
    /// Trains on the corpus's training pairs.
    pub fn train(&self, corpus: &Corpus) -> Result<Model, Error> {
        let (pairs, truth, labels) = (&corpus.train.pairs, &corpus.train.classes, corpus.labels.names());
        let progress = &*self.environment.progress;
        let setup = self.setup.anchored().or_language_of(&texts_of(pairs), progress);
        let pipeline = text_pipeline(setup.clone(), self.environment.clone())?;
        let layout = pipeline.layout(&self.system)?;
        if let Some(set) = layout.sets().find(|set| !set.needs_only_text()) {
            return Err(Error::NeedsMoreThanText(format!("the imported columns of `{}`", set.name)));
        }
        layout.left_out.iter().for_each(|note| progress.note(note));

        let with_dev: Cow<'_, [_]> =
            if self.dev.pairs.is_empty() { pairs.into() } else { [&pairs[..], &self.dev.pairs].concat().into() };
        let table = FeatureTable::compute_with_progress(&pipeline, &with_dev, &[&layout])?;
        let rows = (0..pairs.len()).collect();
        let training = Training {
            table: &table,
            rows,
            labels: truth.clone(),
            links: links(pairs),
            dev: (pairs.len(), &self.dev.classes),
            classes: labels,
            grouping: self.grouping,
        };
        let folds = training.inner_folds(self.seed)?.len();
        if folds < INNER_FOLDS {
            let (class, count) = training.smallest_class();
            progress.note(&format!(
                "the pairs allow only {folds} folds; the smallest class, `{}`, has {count}",
                labels[class]
            ));
        }
        progress.start("training", None);
        let fitted = fit(&self.system, &layout, &training, self.seed, progress).and_then(|mut fitted| {
            let out_of_fold = match fitted.out_of_fold.take() {
                Some(predictions) => predictions,
                None => crate::fit::out_of_fold(&self.system, &layout, &training, self.seed, progress)?,
            };
            Ok((fitted, out_of_fold))
        });
        progress.finish();
        let (fitted, out_of_fold) = fitted?;

        let decision = Decision::new(self.target, truth, &out_of_fold)?;
        let decided: Vec<_> = out_of_fold.into_iter().map(|prediction| decision.apply(prediction)).collect();
        let saved = Saved {
            samesay: env!("CARGO_PKG_VERSION").into(),
            labels: corpus.labels.clone(),
            label_options: self.label_options.clone(),
            setup,
            system: self.system.clone(),
            versions: versions(&pipeline, &layout)?,
            cross_validation: Evaluation::new(labels, truth, &decided),
            features: layout.names(&fitted.columns),
            states: fitted.states.to_text(),
            decision,
            predictor: fitted.predictor,
        };
        Ok(Model { saved, pipeline, layout, columns: fitted.columns, states: fitted.states, checks_language: true })
    }
}
