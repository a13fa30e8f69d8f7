//! The word vectors of a pair.

use samesay_vectors::{Vectors, dot};

use crate::{Language, Vocabulary};

/// A vector for each word of a [`Vocabulary`], and their averages.
#[derive(Default)]
pub struct Embedding {
    dimensions: usize,
    values: Vec<f32>,
    norms: Vec<f32>,
}

impl Embedding {
    /// A word is looked up in lower case, then by its lemma, then as written. One that has no
    /// vector gets zeros.
    pub(crate) fn new(vocabulary: &Vocabulary<'_>, vectors: &Vectors, language: &Language) -> Self {
        let dimensions = vectors.dimensions();
        let mut values = vec![0.0; dimensions * vocabulary.words.len()];
        let norm = |(word, vector): (&crate::PlainWord<'_>, &mut [f32])| {
            let _found = vectors.write(&language.fold(&word.token.form), vector)
                || vectors.write(&language.fold(&word.token.lemma), vector)
                || vectors.write(&word.token.form, vector);
            dot(vector, vector).sqrt()
        };
        let norms = vocabulary.words.iter().zip(values.chunks_exact_mut(dimensions)).map(norm).collect();
        Self { dimensions, values, norms }
    }

    fn vector(&self, word: usize) -> &[f32] {
        &self.values[word * self.dimensions..][..self.dimensions]
    }

    /// The cosine of two words, or 0 if either has no vector.
    #[inline]
    pub fn cosine(&self, one: usize, other: usize) -> f32 {
        let norms = self.norms.get(one).zip(self.norms.get(other)).map_or(0.0, |(a, b)| a * b);
        if norms > 0.0 { dot(self.vector(one), self.vector(other)) / norms } else { 0.0 }
    }

    /// The mean vector of those of `words` that have one; zeros if none has.
    pub fn average(&self, words: impl Iterator<Item = usize>) -> Vec<f32> {
        let (mut sum, mut count) = (vec![0.0; self.dimensions], 0.0_f32);
        for word in words.filter(|&word| self.norms.get(word).is_some_and(|&norm| norm > 0.0)) {
            sum.iter_mut().zip(self.vector(word)).for_each(|(sum, value)| *sum += value);
            count += 1.0;
        }
        sum.iter_mut().for_each(|sum| *sum /= count.max(1.0));
        sum
    }
}
