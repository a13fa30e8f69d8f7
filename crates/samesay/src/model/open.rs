//! Makes a saved model ready to answer, once all that it depends on is found to be unchanged.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Model, ModelFault, Saved};
use crate::tuned::TunedEncoder;
use crate::{AnnotatorChoice, Environment, Error, Layout, Pipeline, Setup, States};

impl Model {
    /// Opens a file that [`Model::save`] or `samesay train` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, Environment::default(), |_| {})
    }

    /// The same in a given environment. `relocate` can say where the model's own resources are now.
    pub fn open_with(
        path: impl AsRef<Path>,
        environment: Environment,
        relocate: impl Fn(&mut Setup),
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|source| Error::Read { path: path.into(), source })?;
        Self::from_bytes(&bytes, &path.display().to_string(), environment, relocate)
    }

    /// Reads what [`Model::to_bytes`] gave. Errors call it `name`.
    pub fn from_bytes(
        bytes: &[u8],
        name: &str,
        environment: Environment,
        relocate: impl Fn(&mut Setup),
    ) -> Result<Self, Error> {
        let saved =
            Saved::from_bytes(bytes).map_err(|fault| Error::Model { name: name.into(), fault: Box::new(fault) })?;
        Self::restore(saved, name, environment, &relocate)
    }

    fn restore(
        mut saved: Saved,
        name: &str,
        environment: Environment,
        relocate: &dyn Fn(&mut Setup),
    ) -> Result<Self, Error> {
        let unusable = |fault| Error::Model { name: name.into(), fault: Box::new(fault) };
        let damaged = |part: &str| unusable(ModelFault::Damaged(format!("its {part} cannot be read")));
        let fast = saved
            .cascade
            .as_ref()
            .map(|cascade| Self::restore((*cascade.fast).clone(), name, environment.clone(), relocate));
        let fast = fast.transpose()?.map(Box::new);
        let own_vectors = saved.setup.lexicon.vectors.clone();
        relocate(&mut saved.setup);
        let mut pipeline = text_pipeline(saved.setup.clone(), environment)?;
        if let Some(checksum) = saved.versions.get("vectors")
            && saved.setup.lexicon.vectors == own_vectors
        {
            pipeline.pin_vectors(checksum);
        }
        if let Some(checksum) = saved.versions.get("thesaurus") {
            pipeline.restore_thesaurus(checksum)?;
        }
        let pipeline = Arc::new(pipeline);
        let layout = pipeline.layout(&saved.system)?;
        let current = versions(&pipeline, &layout)?;
        let mut assets = saved.versions.keys().chain(current.keys());
        if let Some(what) = assets.find(|&what| saved.versions.get(what) != current.get(what)) {
            let short =
                |versions: &BTreeMap<_, String>| versions.get(what).map_or("none", |v| v).chars().take(12).collect();
            return Err(unusable(ModelFault::Changed {
                what: what.clone(),
                saved: short(&saved.versions),
                current: short(&current),
            }));
        }
        let states = States::from_text(&saved.states, &layout).ok_or_else(|| damaged("fitted state"))?;
        let (columns, encoder) = match layout.finetune.as_ref().zip(saved.encoder.as_ref()) {
            Some(((source, options), weights)) => {
                let weights = BASE64_STANDARD.decode(weights).map_err(|_| damaged("trained layers"))?;
                (
                    Vec::new(),
                    Some(Arc::new(TunedEncoder::restore(source, options, saved.labels.names().len(), weights)?)),
                )
            }
            None => (layout.positions(&saved.features).ok_or_else(|| damaged("list of features"))?, None),
        };
        Ok(Self { saved, pipeline, layout, columns, states, encoder, fast, checks_language: true })
    }
}

/// A pipeline that needs only the text. No model ever holds another, so no model file runs a command.
pub(super) fn text_pipeline(setup: Setup, environment: Environment) -> Result<Pipeline, Error> {
    match setup.annotator {
        AnnotatorChoice::Builtin { .. } => Pipeline::new(setup, environment),
        _ => Err(Error::NeedsMoreThanText("an external annotator".into())),
    }
}

pub(super) fn versions(pipeline: &Pipeline, layout: &Layout) -> Result<BTreeMap<String, String>, Error> {
    let mut versions = pipeline.checksums(layout)?;
    versions.extend(layout.sets().map(|set| (format!("feature set `{}`", set.name), set.version.to_string())));
    Ok(versions)
}
