//! Runs transformers over many texts, in chunks that can be interrupted and that the cache keeps.

use samesay_corpus::TextPair;
use samesay_depparse::normalize;
use samesay_features::{BatchMeasure, Precision};
use samesay_resources::{Cache, Progress, Store, sha256};

use crate::{Error, Pipeline};

/// Texts or pairs between two reports of progress, and in one cache entry.
const CHUNK: usize = 256;

/// Gathers what `run` gives for each chunk of `items`.
pub(crate) fn in_chunks<I, T>(
    items: &[I],
    progress: &dyn Progress,
    run: impl Fn(&[I]) -> Result<Vec<T>, Error>,
) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    for chunk in items.chunks(CHUNK) {
        if progress.interrupted() {
            return Err(Error::Interrupted);
        }
        values.extend(run(chunk)?);
    }
    Ok(values)
}

/// Lets `read` see the normalised texts of `pairs`.
pub(crate) fn with_texts<'p, T>(
    pairs: impl IntoIterator<Item = &'p TextPair>,
    read: impl FnOnce(&[[&str; 2]]) -> T,
) -> T {
    let texts: Vec<_> = pairs.into_iter().map(|pair| [normalize(&pair.a), normalize(&pair.b)]).collect();
    read(&texts.iter().map(|[a, b]| [&**a, &**b]).collect::<Vec<_>>())
}

/// The values that `model` gives for `pairs` as the feature set called `set`, from the `cache` if it has them.
pub(crate) fn measure(
    (set, precision): (&str, Precision),
    model: &dyn BatchMeasure,
    pairs: &[TextPair],
    cache: Option<&Cache>,
) -> Result<Vec<f32>, Error> {
    with_texts(pairs, |texts| {
        let Some(cache) = cache else { return model.measure(texts).map_err(Error::Pretrained) };
        let key = format!("{set} {} {precision:?} {}", model.version(), sha256(format!("{texts:?}")));
        if let Some(bytes) = cache.get(&key) {
            return Ok(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect());
        }
        let values = model.measure(texts).map_err(Error::Pretrained)?;
        cache.put(&key, &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>());
        Ok(values)
    })
}

impl Pipeline {
    /// Each text's vector by the sentence encoder, of length 1.
    #[cfg(feature = "encoder")]
    pub fn sentence_vectors(&self, texts: &[&str], store: &Store) -> Result<Vec<Vec<f32>>, Error> {
        use samesay_encoder::{Checkpoint, SentenceEncoder};

        let checkpoint = Checkpoint::open(&self.encoder_source(samesay_abstractions::EncoderRole::Embed, store)?)?;
        let (encoder, progress) = (SentenceEncoder::new(checkpoint)?, store.progress());
        progress.start("encoding", Some(texts.len() as u64));
        let vectors = in_chunks(texts, progress, |chunk| {
            let encoded = encoder.encode(chunk)?;
            progress.advance(chunk.len() as u64);
            Ok(encoded.into_iter().map(|text| text.sentence).collect())
        });
        progress.finish();
        encoder.report_cuts(progress);
        vectors
    }

    /// An error, as this build has no transformers.
    #[cfg(not(feature = "encoder"))]
    pub fn sentence_vectors(&self, _: &[&str], _: &Store) -> Result<Vec<Vec<f32>>, Error> {
        Err(Error::NoEncoder)
    }
}
