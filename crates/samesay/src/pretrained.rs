//! Runs the feature sets that need a pretrained model, in chunks that the cache keeps.

use std::sync::{Arc, PoisonError};

use samesay_corpus::Pair;
use samesay_depparse::normalize;
use samesay_features::{BatchMeasure, FeatureSet, ModelSource};
use samesay_resources::sha256;

use crate::{Error, Pipeline};

/// Pairs between two reports of progress, and in one cache entry.
const CHUNK: usize = 256;

/// Lets `read` see the normalised texts of `pairs`.
pub(crate) fn with_texts<'p, T>(pairs: impl IntoIterator<Item = &'p Pair>, read: impl FnOnce(&[[&str; 2]]) -> T) -> T {
    let texts: Vec<_> = pairs.into_iter().map(|pair| [normalize(&pair.a), normalize(&pair.b)]).collect();
    read(&texts.iter().map(|[a, b]| [&**a, &**b]).collect::<Vec<_>>())
}

impl Pipeline {
    /// The model that the setup, or else the language, has for `purpose`: `embed`, `nli` or `finetune`.
    pub fn model_source(&self, purpose: &str) -> Option<ModelSource> {
        Some(ModelSource {
            name: self.language.encoders.get(purpose)?.clone(),
            folder: self.setup.folder.clone(),
            precision: self.setup.encoders.precision,
            store: self.environment.store.clone(),
            progress: self.environment.progress.clone(),
        })
    }

    /// The loaded model of `set`, if it is a set that has one.
    pub(crate) fn model_of(&self, set: &FeatureSet) -> Result<Option<Arc<dyn BatchMeasure>>, Error> {
        let Some((open, source)) = set.model().zip(self.model_source(&set.name)) else { return Ok(None) };
        // Loading uses the thread pool, whose other work may come here too, so the lock is not held meanwhile.
        let models = || self.models.lock().unwrap_or_else(PoisonError::into_inner);
        let loaded = models().get(&set.name).cloned();
        let model = loaded.map_or_else(|| open(&source).map_err(Error::Pretrained), Ok)?;
        Ok(Some(models().entry(set.name.clone()).or_insert(model).clone()))
    }

    /// Every column of `set` for every pair, if it is a set that has a model. As a stage of its own,
    /// it shows progress and uses the cache.
    pub(crate) fn run_model(
        &self,
        set: &FeatureSet,
        pairs: &[Pair],
        is_stage: bool,
    ) -> Result<Option<Vec<f32>>, Error> {
        let Some(model) = self.model_of(set)? else { return Ok(None) };
        let (progress, cache) = (&self.environment.progress, self.environment.cache.as_ref().filter(|_| is_stage));
        is_stage.then(|| progress.start(&set.name, Some(pairs.len() as u64)));
        let chunk = |texts: &[[&str; 2]]| {
            let key = || {
                format!(
                    "{} {} {:?} {}",
                    set.name,
                    model.version(),
                    self.setup.encoders.precision,
                    sha256(format!("{texts:?}"))
                )
            };
            if let Some(bytes) = cache.and_then(|cache| cache.get(&key())) {
                return Ok(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect());
            }
            let values = model.measure(texts).map_err(Error::Pretrained)?;
            cache.inspect(|cache| {
                cache.put(&key(), &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
            });
            Ok::<_, Error>(values)
        };
        let mut values = Vec::new();
        for pairs in pairs.chunks(CHUNK) {
            if progress.interrupted() {
                return Err(Error::Interrupted);
            }
            values.extend(with_texts(pairs, chunk)?);
            is_stage.then(|| progress.advance(pairs.len() as u64));
        }
        Ok(Some(values))
    }
}
