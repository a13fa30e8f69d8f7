//! The encoders, as the rest of the crate sees them.

use std::fmt;

use samesay_corpus::Pair;
use samesay_encoder::{Checkpoint, Schedule, SentenceEncoder, Tuned, fine_tune};
use samesay_features::ModelSource;
use samesay_learn::Matrix;

use crate::pretrained::with_texts;
use crate::{Error, FineTuning};

/// Pairs between two reports of progress.
const CHUNK: usize = 256;

pub(crate) struct TunedEncoder {
    tuned: Tuned,
    classes: usize,
    source: ModelSource,
}

impl TunedEncoder {
    pub fn train(
        source: &ModelSource,
        options: &FineTuning,
        pairs: Vec<&Pair>,
        labels: &[usize],
        classes: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        let FineTuning { layers, epochs, batch, rate } = *options;
        let (checkpoint, schedule) =
            (Checkpoint::open(source)?, Schedule { layers, epochs, batch, rate: rate as f32, seed });
        let tuned =
            with_texts(pairs, |texts| fine_tune(checkpoint, texts, labels, classes, schedule, &*source.progress))?;
        Ok(Self { tuned, classes, source: source.clone() })
    }

    pub fn restore(
        source: &ModelSource,
        options: &FineTuning,
        classes: usize,
        weights: Vec<u8>,
    ) -> Result<Self, Error> {
        Ok(Self {
            tuned: Tuned::restore(Checkpoint::open(source)?, options.layers, classes, weights)?,
            classes,
            source: source.clone(),
        })
    }

    /// The revision or checksum of the model at `source`.
    pub fn version(source: &ModelSource) -> Result<String, Error> {
        Ok(Checkpoint::open(source)?.version().into())
    }

    pub fn weights(&self) -> &[u8] {
        self.tuned.weights()
    }

    /// A row of logits for each pair.
    pub fn logits(&self, pairs: Vec<&Pair>) -> Result<Matrix, Error> {
        let mut logits = Vec::new();
        for chunk in pairs.chunks(CHUNK) {
            if self.source.progress.interrupted() {
                return Err(Error::Interrupted);
            }
            logits.extend(with_texts(chunk.iter().copied(), |texts| self.tuned.logits(texts))?);
            self.source.progress.advance(chunk.len() as u64);
        }
        Ok(Matrix::new(self.classes, logits))
    }
}

/// Each text's vector, of length 1.
pub(crate) fn sentence_vectors(source: &ModelSource, texts: &[&str]) -> Result<Vec<Vec<f32>>, Error> {
    let (encoder, mut vectors) = (SentenceEncoder::new(Checkpoint::open(source)?)?, Vec::new());
    source.progress.start("encoding", Some(texts.len() as u64));
    for chunk in texts.chunks(CHUNK) {
        if source.progress.interrupted() {
            return Err(Error::Interrupted);
        }
        vectors.extend(encoder.encode(chunk)?.into_iter().map(|text| text.sentence));
        source.progress.advance(chunk.len() as u64);
    }
    source.progress.finish();
    Ok(vectors)
}

impl fmt::Debug for TunedEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TunedEncoder").field(&self.source.name).finish()
    }
}

impl From<samesay_encoder::Error> for Error {
    fn from(error: samesay_encoder::Error) -> Self {
        Self::Pretrained(error.into())
    }
}
