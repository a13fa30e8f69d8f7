//! The word vectors of a pair.

use samesay_depparse::Token;
use samesay_vectors::{Vectors, dot};

use crate::{Language, Vocabulary};

/// A vector for each word of a [`Vocabulary`], and their averages.
#[derive(Default)]
pub struct Embedding {
    dimensions: usize,
    values: Vec<f32>,
    norms: Vec<f32>,
    /// How many of the words have a letter. Numbers and symbols say little about whether vectors fit a text.
    pub words_sought: usize,
    /// How many of the words with a letter have a vector.
    pub words_found: usize,
}

impl Embedding {
    /// A word that has no vector gets zeros.
    pub(crate) fn new(vocabulary: &Vocabulary<'_>, vectors: &Vectors, language: &Language) -> Self {
        let (dimensions, words) = (vectors.dimensions(), &vocabulary.words);
        let (mut values, mut norms) = (vec![0.0; dimensions * words.len()], Vec::with_capacity(words.len()));
        let (mut words_sought, mut words_found) = (0, 0);
        for (word, vector) in words.iter().zip(values.chunks_exact_mut(dimensions)) {
            let is_found = look_up(word.token, vectors, language, vector);
            norms.push(dot(vector, vector).sqrt());
            if word.token.form.chars().any(char::is_alphabetic) {
                words_sought += 1;
                words_found += usize::from(is_found);
            }
        }
        Self { dimensions, values, norms, words_sought, words_found }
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

/// Writes the vector of `token` to `out`, if it has one: that of its form in lower case, else of its lemma, else of
/// its form as written. Where the keys are tagged lemmas, its lemma comes first, with its own tag and then with any.
fn look_up(token: &Token, vectors: &Vectors, language: &Language, out: &mut [f32]) -> bool {
    if vectors.is_tagged() {
        let lemma = language.fold(&token.lemma);
        let tagged = format!("{lemma}_{}", token.pos).to_lowercase();
        if vectors.write(&tagged, out) || vectors.write(&lemma, out) {
            return true;
        }
    }
    vectors.write(&language.fold(&token.form), out)
        || vectors.write(&language.fold(&token.lemma), out)
        || vectors.write(&token.form, out)
}
