//! Trains a model, and scores it by cross-validation.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use samesay_corpus::{Corpus, LabelOptions, LabelledPairs};
use samesay_learn::{Grouping, Target};

use super::cascade::{Band, Cascade};
use super::decision::Decision;
use super::open::{text_pipeline, versions};
use super::{Model, Saved};
use crate::fit::HeldOut;
use crate::training::INNER_FOLDS;
use crate::{
    Environment, Error, Evaluation, FeatureTable, Fitted, Pipeline, Preset, Setup, Stage, System, Training, fit, links,
    texts_of,
};

/// How to train a model. The default trains the `fast` preset in the language of the pairs.
#[derive(Clone)]
pub struct Trainer {
    /// What to train.
    pub system: System,
    /// The language and its resources. An empty language is recognised from the text.
    pub setup: Setup,
    /// A precision or recall to choose the threshold for.
    pub target: Option<Target>,
    /// Lets the `fast` preset answer first, at this loss of held-out accuracy at most, such as 0.01.
    pub cascade: Option<f64>,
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
            cascade: None,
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
        let (truth, progress) = (&corpus.train.classes, &*self.environment.progress);
        if self.target.is_some() && corpus.labels.names().len() != 2 {
            return Err(Error::TargetNeedsTwoClasses);
        }
        let setup = self.setup.anchored().or_language_of(&texts_of(&corpus.train.pairs), progress);
        let (mut model, mut held_out) = self.train_system(&self.system, &setup, corpus)?;
        if held_out.folds.shared_rows > 0 {
            let folds = held_out.folds.summary();
            progress.note(&format!("the scores come from {folds}; they may be lower on new sentences"));
        }
        if let Some(loss) = self.cascade {
            let (fast, fast_held_out) = self.train_system(&Preset::default().system(), &setup, corpus)?;
            let band = Band::choose(&fast_held_out, &mut held_out, truth, loss);
            let answered = held_out.predictions.iter().filter(|answer| answer.stage == Some(Stage::Fast)).count();
            progress
                .note(&format!("the fast model answers {answered} of the {} held-out pairs", held_out.positions.len()));
            model.saved.cascade = Some(Cascade { fast: Box::new(fast.saved.clone()), band });
            model.fast = Some(Box::new(fast));
        }
        (model.saved.decision, model.saved.cross_validation) = judge(self.target, corpus, &held_out)?;
        Ok(model)
    }

    fn train_system(&self, system: &System, setup: &Setup, corpus: &Corpus) -> Result<(Model, HeldOut), Error> {
        let (pairs, truth, labels) = (&corpus.train.pairs, &corpus.train.classes, corpus.labels.names());
        let progress = &*self.environment.progress;
        let pipeline = Arc::new(text_pipeline(setup.clone(), self.environment.clone())?);
        let layout = pipeline.layout(system)?;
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
        let folds = training.inner_folds(self.seed)?.folds.len();
        if folds < INNER_FOLDS {
            let (class, count) = training.smallest_class();
            progress.note(&format!(
                "the pairs allow only {folds} folds; the smallest class, `{}`, has {count}",
                labels[class]
            ));
        }
        progress.start("training", None);
        let fitted = fit(system, &layout, &training, self.seed, progress).and_then(|mut fitted| {
            let cross_validate = || crate::fit::out_of_fold(system, &layout, &training, self.seed, progress);
            Ok((fitted.held_out.take().map_or_else(cross_validate, Ok)?, fitted))
        });
        progress.finish();
        let (held_out, Fitted { columns, states, predictor, encoder, .. }) = fitted?;

        // Of an encoder and its rival features, the model keeps only the winner.
        let (system, features) = match &encoder {
            Some(_) => (
                System { name: system.name.clone(), finetune: system.finetune, ..System::default() },
                labels.iter().map(|label| format!("encoder.{label}")).collect(),
            ),
            None => (System { finetune: None, ..system.clone() }, layout.names(&columns)),
        };
        let layout = pipeline.layout(&system)?;
        let versions = versions(&pipeline, &layout)?;
        let (decision, cross_validation) = judge(None, corpus, &held_out)?;
        let saved = Saved {
            samesay: env!("CARGO_PKG_VERSION").into(),
            labels: corpus.labels.clone(),
            label_options: self.label_options.clone(),
            setup: pinned(&pipeline, &versions),
            system,
            versions,
            cross_validation,
            features,
            states: states.to_text(),
            decision,
            predictor,
            encoder: encoder.as_ref().map(|encoder| BASE64_STANDARD.encode(encoder.weights())),
            cascade: None,
        };
        Ok((Model { saved, pipeline, layout, columns, states, encoder, fast: None, checks_language: true }, held_out))
    }
}

/// The threshold and review band that the held-out predictions suggest, and their scores under it.
fn judge(target: Option<Target>, corpus: &Corpus, held_out: &HeldOut) -> Result<(Decision, Evaluation), Error> {
    let truth: Vec<_> = held_out.positions.iter().map(|&position| corpus.train.classes[position]).collect();
    let decision = Decision::new(target, &truth, &held_out.predictions)?;
    let decided: Vec<_> = held_out.predictions.iter().map(|prediction| decision.apply(prediction.clone())).collect();
    Ok((decision, Evaluation::new(corpus.labels.names(), &truth, &decided)))
}

/// The setup with each Hugging Face model that was used tied to its revision, so that the hub can move on.
fn pinned(pipeline: &Pipeline, versions: &BTreeMap<String, String>) -> Setup {
    let mut setup = pipeline.setup.clone();
    for (purpose, name) in setup.encoders.by_purpose() {
        let used = pipeline.model_source(purpose).zip(versions.get(&format!("{purpose} model")));
        if let Some((source, revision)) = used.filter(|(source, _)| !Path::new(&source.name).is_dir()) {
            *name = Some(format!("{}@{revision}", source.name.split('@').next().unwrap_or_default()));
        }
    }
    setup
}
