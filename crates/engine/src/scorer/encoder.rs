//! Scores a pair by a fine-tuned transformer.

use std::sync::Arc;

use samesay_corpus::{Labels, TextPair};
use samesay_encoder::{PairOrder, Tuned};
use samesay_learn::Matrix;
use samesay_resources::{Progress, Silent};

use crate::pretrained::{in_chunks, with_texts};
use crate::table::check_pairs;
use crate::{AlignedWord, Error, Explanation, Extractor, Layout, Pipeline, Prediction, Predictor};

/// A transformer with its top layers trained, and what calibrates its logits.
pub struct EncoderScorer {
    pub(super) tuned: Tuned,
    pub(super) predictor: Predictor,
    /// Has no columns. It only aligns the words of an explanation.
    pub(super) words: Extractor,
}

impl EncoderScorer {
    pub(crate) fn new(tuned: Tuned, predictor: Predictor, pipeline: Arc<Pipeline>) -> Self {
        Self { tuned, predictor, words: Extractor::trained(pipeline, Layout::default(), Default::default()) }
    }

    pub(super) fn predict(&self, pairs: &[TextPair], progress: &dyn Progress) -> Result<Vec<Prediction>, Error> {
        Ok(logits(&self.tuned, pairs, progress)?.iter_rows().map(|row| self.predictor.predict(row)).collect())
    }

    pub(super) fn explain(&self, pair: &TextPair, answer: Prediction, labels: &Labels) -> Result<Explanation, Error> {
        let votes = logits(&self.tuned, std::slice::from_ref(pair), &Silent)?;
        let describe = |label| (format!("encoder.{label}"), format!("the fine-tuned encoder's vote for `{label}`"));
        let words = self.words.map_pairs(&[&pair.a, &pair.b], AlignedWord::all)?.remove(0);
        Ok(Explanation::new(answer, labels, &self.predictor, labels.names().iter().map(describe), votes.row(0), words))
    }
}

/// How the encoder of a system that is `ordered`, or is not, reads a pair.
pub(crate) fn pair_order(ordered: bool) -> PairOrder {
    if ordered { PairOrder::AsGiven } else { PairOrder::ShorterFirst }
}

/// A row of logits for each pair.
pub(crate) fn logits(tuned: &Tuned, pairs: &[TextPair], progress: &dyn Progress) -> Result<Matrix, Error> {
    check_pairs(pairs)?;
    let logits = in_chunks(pairs, progress, |chunk| {
        let logits = with_texts(chunk, |texts| tuned.logits(texts))?;
        progress.advance(chunk.len() as u64);
        Ok(logits)
    })?;
    tuned.checkpoint().report_cuts(progress);
    Ok(Matrix::new(tuned.classes(), logits))
}
