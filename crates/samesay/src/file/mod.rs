//! Saves a model, and opens one that this or an earlier release saved.

mod assets;
mod container;
mod format_1;
mod format_2;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use samesay_corpus::{LabelOptions, Task, check_plain_name};
use samesay_engine::{Asset, Pipeline, Scorer};
use samesay_features::Precision;
use samesay_resources::{Destination, Output, Silent};

pub(crate) use self::assets::thesaurus_checksum;
use self::format_2::{LabelRules, StoredModel};
use crate::error::ModelFault;
use crate::{Environment, Error, Model, Setup};

impl Model {
    /// The content of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (setup, LabelOptions { positive, cutoff, label_map, .. }) =
            (&self.pipeline.setup, self.label_options.clone());
        container::write(&StoredModel {
            samesay: env!("CARGO_PKG_VERSION").into(),
            labels: self.labels.clone(),
            label_rules: LabelRules { positive, cutoff, label_map, graded: self.is_graded() },
            language: setup.language.clone(),
            negations: setup.lexicon.negations.clone(),
            f32: setup.encoders.precision == Precision::F32,
            assets: assets::record(self),
            scores: self.cross_validation.clone(),
            decision: self.decision.clone(),
            scorer: self.scorer.stored(),
            training_pairs: self.training_pairs.clone(),
            compiled_thesaurus: None,
        })
    }

    /// Writes the model. A failure leaves any earlier file at `path` whole.
    ///
    /// One of the model's own [files](Model::files) is refused, and so is the name of a table or an archive.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        check_plain_name(path, "a model")?;
        let mut output = Output::open(&self.files(), Destination::Path(path))?;
        output.write_all(&self.to_bytes()).map_err(|source| output.failure(source))?;
        Ok(output.commit()?)
    }

    /// Opens a file that [`Model::save`] or `samesay train` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &Environment::default(), |_| {})
    }

    /// Like [`Model::open`], but in a given environment. `relocate` can say where the model's own files are now.
    pub fn open_with(
        path: impl AsRef<Path>,
        environment: &Environment,
        relocate: impl Fn(&mut Setup),
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|source| samesay_engine::Error::Read { path: path.into(), source })?;
        Self::from_bytes(&bytes, &path.display().to_string(), environment, relocate)
    }

    /// Like [`Model::open_with`], but for what [`Model::to_bytes`] gave. Errors call it `name`.
    pub fn from_bytes(
        bytes: &[u8],
        name: &str,
        environment: &Environment,
        relocate: impl Fn(&mut Setup),
    ) -> Result<Self, Error> {
        let unusable = |fault| Error::Model { name: name.into(), fault: Box::new(fault) };
        let stored = container::read(bytes).map_err(unusable)?;
        let mut setup = Setup::new(stored.language);
        setup.lexicon.negations = stored.negations;
        setup.encoders.precision = if stored.f32 { Precision::F32 } else { Precision::Auto };
        assets::locate(&stored.assets, &mut setup);
        relocate(&mut setup);

        let (pipeline, classes) = (Pipeline::new(setup, environment)?, stored.labels.names().len());
        let scorer = Scorer::restore(stored.scorer, classes, &pipeline, environment).map_err(|error| match error {
            samesay_engine::Error::Damaged(cause) => unusable(ModelFault::Damaged(cause.into())),
            samesay_engine::Error::UnknownColumn(column) => unusable(ModelFault::UnknownColumn(column)),
            other => other.into(),
        })?;
        if classes != 2 && stored.decision.threshold.is_some() {
            return Err(unusable(ModelFault::Damaged("its parts do not fit together".into())));
        }
        if stored
            .compiled_thesaurus
            .is_some_and(|old| pipeline.checksum(Asset::Thesaurus).is_some_and(|new| new != old))
        {
            environment.progress.note(&format!(
                "the thesaurus of the model {name} has changed since training, or is now read more exactly; \
                 retrain the model to be sure of its answers"
            ));
        }
        let LabelRules { positive, cutoff, label_map, graded } = stored.label_rules;
        let model = Self {
            thesaurus_checksum: thesaurus_checksum(&pipeline, &scorer)?,
            scorer,
            pipeline,
            labels: stored.labels,
            label_options: LabelOptions { positive, cutoff, label_map, task: graded.then_some(Task::Regression) },
            decision: stored.decision,
            cross_validation: stored.scores,
            training_pairs: stored.training_pairs,
            store: environment.store.clone().with_progress(Arc::new(Silent)),
            checks_language: true,
        };
        assets::check(&stored.assets, &model).map_err(unusable)?;
        Ok(model)
    }
}
