//! One prediction, taken apart.

use super::{Model, Stage, numbered};
use crate::{AlignedWord, Contribution, Error, Explanation};

impl Model {
    /// The prediction for one pair, with its reasons.
    pub fn compare(&self, a: &str, b: &str) -> Result<Explanation, Error> {
        let pairs = numbered([(a, b)]);
        self.check_language(&pairs)?;
        let prediction = self.predict_pairs(&pairs)?.remove(0);
        let model = self.fast.as_deref().filter(|_| prediction.stage == Some(Stage::Fast)).unwrap_or(self);
        let (features, labels) = (model.features(&pairs)?, self.labels().names());
        let parts = model.saved.predictor.contributions(features.row(0), prediction.focus());
        let columns: Vec<_> = model.layout.columns().collect();
        let meaning = |at: usize| match model.columns.get(at) {
            Some(&position) => model.layout.meaning(columns[position]),
            None => format!("the fine-tuned encoder's vote for `{}`", labels[at]),
        };
        let contribution = |(at, feature): (usize, &String)| Contribution {
            feature: feature.clone(),
            meaning: meaning(at),
            value: features.row(0)[at],
            contribution: parts.features[at],
        };
        let mut contributions: Vec<_> = model.saved.features.iter().enumerate().map(contribution).collect();
        contributions.sort_by(|one, other| other.contribution.abs().total_cmp(&one.contribution.abs()));
        let [words_a, words_b] = model.pipeline.map_pairs(&[a, b], &model.layout, AlignedWord::all)?.remove(0);
        Ok(Explanation {
            predicted: labels[prediction.class].clone(),
            probability: prediction.probability(),
            class: labels[prediction.focus()].clone(),
            stage: prediction.stage,
            probabilities: labels.iter().cloned().zip(prediction.probabilities).collect(),
            score: parts.base + parts.features.iter().sum::<f64>(),
            base: parts.base,
            contributions,
            words_a,
            words_b,
        })
    }
}
