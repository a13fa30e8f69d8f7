//! The frozen feature sets `embed` and `nli`.

use std::sync::Arc;

use rayon::prelude::*;
use samesay_abstractions::EncoderRole;
use samesay_features::{BatchMeasure, Column, FeatureSet, ModelError, Need};
use samesay_resources::Progress;

use crate::{Checkpoint, Entailment, SentenceEncoder, TokenVectors};

/// A token whose best cosine is lower has no counterpart in the other sentence.
const LEAST_MATCH: f32 = 0.5;
/// Keeps log-odds finite.
const LEAST_PROBABILITY: f32 = 1e-6;

/// The sets to add to a registry.
pub fn feature_sets() -> [FeatureSet; 2] {
    let whole = [
        Column::new("embed.cosine", "closeness of meaning, by a sentence encoder"),
        Column::new("embed.distance", "distance in meaning, by a sentence encoder"),
    ];
    let by_token = [
        ("embed.match", "how well the words are matched in context"),
        ("embed.worst_quarter", "how well the worst-matched quarter of the words is matched"),
        ("embed.worst", "how well the worst-matched word is matched"),
        ("embed.unmatched", "words with no counterpart in context"),
    ];
    let inference = [
        ("nli.entailment", "probability", "entails"),
        ("nli.contradiction", "probability", "contradicts"),
        ("nli.entailment_odds", "log-odds", "entails"),
        ("nli.contradiction_odds", "log-odds", "contradicts"),
    ];
    let by_token = by_token.into_iter().flat_map(|(name, meaning)| Column::two_sided(name, meaning));
    let embed = whole.into_iter().chain(by_token).map(|column| column.needing([Need::SentenceEncoder]));
    let nli = inference.into_iter().flat_map(directions).map(|column| column.needing([Need::EntailmentModel]));
    [
        FeatureSet::pretrained(
            "embed",
            "Sentence cosine and token matching from a sentence encoder",
            embed.collect(),
            EncoderRole::Embed,
            |source| Ok(Arc::new(SentenceEncoder::new(Checkpoint::open(source)?)?)),
        ),
        FeatureSet::pretrained(
            "nli",
            "Entailment and contradiction in both directions from a cross-encoder",
            nli.collect(),
            EncoderRole::Nli,
            |source| Ok(Arc::new(Entailment::new(Checkpoint::open(source)?)?)),
        ),
    ]
}

/// The columns of a measure that takes each sentence in turn as the premise.
fn directions((name, quantity, verb): (&str, &str, &str)) -> [Column; 2] {
    let meaning = |premise: &str, hypothesis: &str| format!("{quantity} that {premise} sentence {verb} {hypothesis}");
    let each_way = [meaning("the first", "the second"), meaning("the second", "the first")];
    Column::two_sided_as(name, &meaning("one", "the other"), each_way)
}

/// Each measure's value for the first sentence, then for the second.
fn both_sides([a, b]: [[f32; 4]; 2]) -> impl Iterator<Item = f32> {
    a.into_iter().zip(b).flat_map(|(a, b)| [a, b])
}

impl BatchMeasure for SentenceEncoder {
    fn version(&self) -> &str {
        self.0.checkpoint.version()
    }

    fn report_cuts(&self, progress: &dyn Progress) {
        self.0.checkpoint.report_cuts(progress);
    }

    fn measure(&self, pairs: &[[&str; 2]]) -> Result<Vec<f32>, ModelError> {
        let mut texts = pairs.concat();
        texts.sort_unstable();
        texts.dedup();
        let vectors = self.encode(&texts)?;
        let of = |text: &str| &vectors[texts.partition_point(|&other| other < text)];
        Ok(pairs.par_iter().flat_map_iter(|[a, b]| embed_columns(of(a), of(b), b < a)).collect())
    }
}

/// The cosines of tokens are taken in the alphabetical order of the texts, so that rounding is the same for a swapped pair.
fn embed_columns(a: &TokenVectors, b: &TokenVectors, b_sorts_first: bool) -> impl Iterator<Item = f32> + use<> {
    let cosine: f32 = a.sentence.iter().zip(&b.sentence).map(|(a, b)| a * b).sum();
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let matches = if b_sorts_first {
        let [of_b, of_a] = b.best_matches(a);
        [of_a, of_b]
    } else {
        a.best_matches(b)
    };
    let sides = matches.map(|mut matches| {
        matches.sort_unstable_by(f32::total_cmp);
        let unmatched = matches.partition_point(|&cosine| cosine < LEAST_MATCH) as f32;
        [mean(&matches), mean(&matches[..matches.len().div_ceil(4)]), matches[0], unmatched.sqrt()]
    });
    [cosine, (2.0 - 2.0 * cosine).max(0.0).sqrt()].into_iter().chain(both_sides(sides))
}

impl BatchMeasure for Entailment {
    fn version(&self) -> &str {
        self.network.checkpoint.version()
    }

    fn report_cuts(&self, progress: &dyn Progress) {
        self.network.checkpoint.report_cuts(progress);
    }

    fn measure(&self, pairs: &[[&str; 2]]) -> Result<Vec<f32>, ModelError> {
        let both_ways: Vec<_> = pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        let odds = |p: f32| libm::logf(p.max(LEAST_PROBABILITY) / (1.0 - p).max(LEAST_PROBABILITY));
        let one_way = |[entails, contradicts]: [f32; 2]| [entails, contradicts, odds(entails), odds(contradicts)];
        Ok(self.judge(&both_ways)?.as_chunks().0.iter().flat_map(|ways| both_sides(ways.map(one_way))).collect())
    }
}
