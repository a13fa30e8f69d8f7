//! A sentence encoder: a vector for each token, and their mean for the sentence.

use std::sync::Arc;

use rayon::prelude::*;

use crate::network::Network;
use crate::network::layer::Wanted;
use crate::network::rows::{Rows, product};
use crate::{Checkpoint, Error};

/// A model such as those of sentence-transformers, with mean pooling.
pub struct SentenceEncoder(pub(crate) Network);

/// What a sentence encoder makes of one text.
pub struct TokenVectors {
    /// The mean of all tokens' vectors, of length 1.
    pub sentence: Vec<f32>,
    /// Those between the special first and last, each of length 1.
    tokens: Rows,
}

impl SentenceEncoder {
    /// Packs the checkpoint's layers.
    pub fn new(checkpoint: Arc<Checkpoint>) -> Result<Self, Error> {
        let layers = checkpoint.config.num_hidden_layers;
        Network::load(checkpoint, layers).map(Self)
    }

    /// The vectors of each text. A text's do not depend on the others.
    pub fn encode(&self, texts: &[&str]) -> Result<Vec<TokenVectors>, Error> {
        let sequences: Vec<_> = texts.par_iter().map(|text| self.0.sequence(text, None)).collect::<Result<_, _>>()?;
        let batches = self.0.encode(&sequences, Wanted::EveryToken, |output, spans| {
            let rows = |span| Rows { values: output.slice(span).to_vec(), width: output.width };
            let vectors = |span: &std::ops::Range<usize>| {
                let mut sentence = rows(span.clone()).column_sums();
                let mut tokens = rows(if span.len() > 2 { span.start + 1..span.end - 1 } else { span.clone() });
                tokens.values.chunks_exact_mut(output.width).chain([&mut sentence[..]]).for_each(normalise);
                TokenVectors { sentence, tokens }
            };
            spans.iter().map(vectors).collect::<Vec<_>>()
        });
        Ok(batches.into_iter().flatten().collect())
    }
}

impl TokenVectors {
    /// For each token of this text and then of `other`, its highest cosine with a token opposite.
    pub fn best_matches(&self, other: &Self) -> [Vec<f32>; 2] {
        let cosines = product(self.tokens.matrix(), other.tokens.matrix().transposed());
        let own = cosines.iter().map(|row| row.iter().copied().fold(-1.0, f32::max)).collect();
        [own, (0..cosines.width).map(|column| cosines.iter().map(|row| row[column]).fold(-1.0, f32::max)).collect()]
    }
}

fn normalise(vector: &mut [f32]) {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    vector.iter_mut().for_each(|value| *value /= length);
}
