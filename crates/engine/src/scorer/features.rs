//! Scores a pair by learners on named columns.

use rayon::prelude::*;
use samesay_corpus::{Labels, TextPair};
use samesay_learn::Matrix;
use samesay_resources::{Progress, Silent};

use crate::{AlignedWord, Error, Explanation, Extractor, FeatureTable, Prediction, Predictor};

/// Columns, and what was learned from them.
pub struct FeatureScorer {
    pub(crate) extractor: Extractor,
    /// Where the extractor has each of the predictor's inputs.
    pub(super) inputs: Vec<usize>,
    pub(super) predictor: Predictor,
}

impl FeatureScorer {
    /// `names` are the predictor's inputs, in order.
    pub(crate) fn new(extractor: Extractor, names: &[String], predictor: Predictor) -> Result<Self, Error> {
        let position = |name: &String| {
            let position = extractor.layout.columns().position(|column| column.name == *name);
            position.ok_or_else(|| Error::UnknownColumn(name.clone()))
        };
        Ok(Self { inputs: names.iter().map(position).collect::<Result<_, _>>()?, extractor, predictor })
    }

    pub(super) fn predict(&self, pairs: &[TextPair], progress: &dyn Progress) -> Result<Vec<Prediction>, Error> {
        let inputs = self.extractor.extract(pairs, progress)?.select_columns(&self.inputs);
        Ok((0..pairs.len()).into_par_iter().map(|row| self.predictor.predict(inputs.row(row))).collect())
    }

    pub(super) fn predict_rows(&self, table: &FeatureTable<'_>, rows: &[usize]) -> Result<Vec<Prediction>, Error> {
        Ok(self.inputs_at(table, rows)?.iter_rows().map(|row| self.predictor.predict(row)).collect())
    }

    pub(super) fn importance(&self, table: &FeatureTable<'_>, rows: &[usize]) -> Result<Vec<f64>, Error> {
        let mut means = vec![0.0; self.inputs.len()];
        for row in self.inputs_at(table, rows)?.iter_rows() {
            let parts = self.predictor.contributions(row, self.predictor.predict(row).focus()).features;
            means.iter_mut().zip(parts).for_each(|(mean, part)| *mean += part.abs() / rows.len() as f64);
        }
        Ok(means)
    }

    fn inputs_at(&self, table: &FeatureTable<'_>, rows: &[usize]) -> Result<Matrix, Error> {
        Ok(table.matrix(&self.extractor.layout, &self.extractor.states, rows)?.select_columns(&self.inputs))
    }

    pub(super) fn explain(&self, pair: &TextPair, answer: Prediction, labels: &Labels) -> Result<Explanation, Error> {
        let values = self.extractor.extract(std::slice::from_ref(pair), &Silent)?.select_columns(&self.inputs);
        let (layout, columns) = (&self.extractor.layout, Vec::from_iter(self.extractor.layout.columns()));
        let inputs = self.inputs.iter().map(|&at| (columns[at].name.clone(), layout.meaning(columns[at])));
        let words = self.extractor.map_pairs(&[&pair.a, &pair.b], AlignedWord::all)?.remove(0);
        Ok(Explanation::new(answer, labels, &self.predictor, inputs, values.row(0), words))
    }
}
