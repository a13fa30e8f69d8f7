//! Neighbours by spelling: the TF-IDF cosine of words, pairs of words and runs of letters.

use rayon::prelude::*;
use samesay_abstractions::{Language, TokenId};

use crate::index::{Lists, Space};

/// The letters in a run. A word is padded with a space on each side first.
const RUN: usize = 4;
/// The size of the table in which a query's weights are looked up. Rare collisions only blur a cosine.
const MARKS: usize = 1 << 16;
/// Texts whose terms are held apart before they are joined.
const CHUNK: usize = 16_384;

pub(crate) struct Spelling {
    terms: Lists,
    postings: Lists,
    /// The square of each term's inverse document frequency.
    weights: Vec<f32>,
    norms: Vec<f32>,
}

impl Spelling {
    /// Indexes the first `indexed` of `texts`. Texts of different `scopes` have different terms.
    pub fn new(texts: &[&str], scopes: &[u32], indexed: usize, language: &Language) -> Self {
        let buckets = (texts.len() * 32).next_power_of_two().clamp(1 << 18, 1 << 24);
        let mut terms = Lists::default();
        for (texts, scopes) in texts.chunks(CHUNK).zip(scopes.chunks(CHUNK)) {
            let lists: Vec<_> =
                texts.par_iter().zip(scopes).map(|(text, &scope)| terms_of(text, scope, language, buckets)).collect();
            lists.iter().for_each(|list| terms.push(list));
        }
        let postings = terms.inverted(indexed, buckets);
        let idf = |term| libm::logf((indexed + 1) as f32 / (postings.get(term).len() + 1) as f32) + 1.0;
        let weights: Vec<_> = (0..buckets).into_par_iter().map(|term| idf(term).powi(2)).collect();
        let norm = |text| terms.get(text).iter().map(|&term| weights[term as usize]).sum::<f32>().sqrt();
        Self { norms: (0..texts.len()).into_par_iter().map(norm).collect(), terms, postings, weights }
    }
}

fn terms_of(text: &str, scope: u32, language: &Language, buckets: usize) -> Vec<u32> {
    let bucket = |id: TokenId| (id.0 >> (64 - buckets.ilog2())) as u32;
    let spaced = language.folded(text).map(|c| if c.is_whitespace() || c.is_ascii_punctuation() { ' ' } else { c });
    let letters: Vec<_> = [' '].into_iter().chain(spaced).chain([' ']).collect();
    let id = |letters: &[char]| {
        letters.iter().fold(TokenId(1 + (u64::from(scope) << 32)), |id, &letter| id.followed_by(TokenId(letter.into())))
    };
    let runs = letters.windows(RUN).filter(|run| !run[1..RUN - 1].contains(&' ')).map(id);
    let words: Vec<_> = letters
        .split(|&c| c == ' ')
        .filter(|word| !word.is_empty())
        .map(|word| id(word).followed_by(TokenId(0)))
        .collect();
    let pairs = words.windows(2).map(|pair| pair[0].followed_by(pair[1]));
    let mut terms: Vec<_> = runs.chain(words.iter().copied()).chain(pairs).map(bucket).collect();
    terms.sort_unstable();
    terms.dedup();
    terms
}

impl Space for Spelling {
    /// Texts that share less are unrelated, and not worth the model's time.
    const LEAST_SIMILARITY: f32 = 0.1;

    fn index(&self) -> (&Lists, &Lists) {
        (&self.terms, &self.postings)
    }

    fn weight(&self, term: u32) -> f32 {
        self.weights[term as usize]
    }

    fn norm(&self, text: usize) -> f32 {
        self.norms[text]
    }

    fn rescore(&self, query: usize, candidates: &mut [(f32, u32)], marks: &mut Vec<f32>) {
        marks.resize(MARKS, 0.0);
        self.terms.get(query).iter().for_each(|&term| marks[term as usize % MARKS] = self.weight(term));
        for (similarity, text) in candidates {
            let shared: f32 = self.terms.get(*text as usize).iter().map(|&term| marks[term as usize % MARKS]).sum();
            *similarity = shared / (self.norms[query] * self.norms[*text as usize]);
        }
        self.terms.get(query).iter().for_each(|&term| marks[term as usize % MARKS] = 0.0);
    }
}
