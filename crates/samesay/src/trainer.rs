//! Trains a model, and scores it by cross-validation.

use std::sync::Arc;

use samesay_engine::{
    AnnotatorChoice, FeatureTable, HeldOut, Pipeline, Scorer, Stage, Training, fit_and_score, note_ordered_by_labels,
    texts_of,
};
use samesay_learn::Grouping;
use samesay_resources::Silent;

use crate::decision::Decision;
use crate::file::thesaurus_checksum;
use crate::{Corpus, Environment, Error, Evaluation, Fingerprints, Model, Preset, Setup, System, Target};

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
            grouping: Grouping::default(),
            seed: 1,
            environment: Environment::default(),
        }
    }
}

impl Trainer {
    /// Trains on the corpus's training pairs. Its dev pairs, if it has any, guide selection and tuning.
    pub fn train(&self, corpus: &Corpus) -> Result<Model, Error> {
        let (truth, progress) = (&corpus.train.classes, &*self.environment.progress);
        if self.target.is_some() && corpus.labels.names().len() != 2 {
            return Err(Error::TargetNeedsTwoClasses);
        }
        if corpus.is_graded() && (self.target.is_some() || self.cascade.is_some()) {
            let option = if self.cascade.is_some() { "a cascade" } else { "a target precision or recall" };
            return Err(samesay_engine::Error::NotForRegression(option).into());
        }
        // No model holds another annotator, so no model file runs a command.
        if !matches!(self.setup.annotator, AnnotatorChoice::Builtin { .. }) {
            return Err(Error::NeedsMoreThanText("an external annotator".into()));
        }
        let setup = self.setup.anchored().or_language_of(&texts_of(&corpus.train.pairs), progress);
        let pipeline = Pipeline::new(setup, &self.environment)?;
        let mut system = self.system.clone();
        if system.is_ordered_by_labels(corpus) {
            system = system.with_order(Some(true));
            note_ordered_by_labels(progress, None);
        }
        let (mut scorer, mut held_out) = self.fit(&system, &pipeline, corpus)?;
        if held_out.folds.shared_rows > 0 {
            let folds = held_out.folds.summary();
            progress.note(&format!("the scores come from {folds}; they may be lower on new sentences"));
        }
        if let Some(loss) = self.cascade {
            let fast = self.fit(&Preset::default().system().with_order(system.ordered), &pipeline, corpus)?;
            scorer = scorer.behind(fast, &mut held_out, truth, loss);
            let answered = held_out.predictions.iter().filter(|answer| answer.stage == Some(Stage::Fast)).count();
            progress
                .note(&format!("the fast model answers {answered} of the {} held-out pairs", held_out.positions.len()));
        }

        let scored = corpus.train.select(&held_out.positions);
        let decision = Decision::new(self.target, &scored.classes, &held_out.predictions)?;
        let decided: Vec<_> = held_out.predictions.into_iter().map(|prediction| decision.apply(prediction)).collect();
        Ok(Model {
            thesaurus_checksum: thesaurus_checksum(&pipeline, &scorer)?,
            scorer,
            pipeline,
            labels: corpus.labels.clone(),
            label_options: corpus.label_options.clone(),
            decision,
            cross_validation: Evaluation::new(corpus.labels.names(), &scored, &decided),
            training_pairs: Some(Fingerprints::of(corpus.train.pairs.iter().map(|pair| [&*pair.a, &*pair.b]))),
            store: self.environment.store.clone().with_progress(Arc::new(Silent)),
            checks_language: true,
        })
    }

    fn fit(&self, system: &System, pipeline: &Arc<Pipeline>, corpus: &Corpus) -> Result<(Scorer, HeldOut), Error> {
        let progress = &*self.environment.progress;
        let layout = system.layout(pipeline, &self.environment.registry)?;
        if let Some(set) = layout.sets().find(|set| !set.needs_only_text()) {
            return Err(Error::NeedsMoreThanText(format!("the imported columns of `{}`", set.name)));
        }
        layout.left_out.iter().for_each(|note| progress.note(note));

        let pairs = corpus.pairs_without_test();
        let table = FeatureTable::compute(pipeline, &pairs, &[&layout], &self.environment)?;
        let training = Training::new(corpus, &table, self.grouping);
        progress.start("training", None);
        let fitted = fit_and_score(system, &layout, &training, self.seed, &self.environment);
        progress.finish();
        Ok(fitted?)
    }
}
