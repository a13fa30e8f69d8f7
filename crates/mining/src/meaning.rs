//! Neighbours by meaning: the cosine of sentence vectors, indexed by random hyperplanes (Charikar 2002).

use rayon::prelude::*;
use samesay_abstractions::TokenId;
use samesay_vectors::dot;

use crate::index::{Lists, Space};

/// Each text falls into one bucket of each of this many tables.
const TABLES: usize = 96;
/// The texts in an average bucket.
const BUCKET: usize = 24;

pub(crate) struct Meaning {
    vectors: Vec<Vec<f32>>,
    buckets: Lists,
    postings: Lists,
}

impl Meaning {
    /// Indexes the first `indexed` of `vectors`, which have length 1. Each of the `scopes` has tables of its own.
    pub fn new(vectors: Vec<Vec<f32>>, scopes: &[u32], indexed: usize) -> Self {
        let scope_count = scopes.iter().max().map_or(1, |&last| last as usize + 1);
        let bits = (indexed / scope_count / BUCKET).max(1).ilog2() as usize;
        let dimensions = vectors.first().map_or(0, Vec::len);
        let sign = |plane: usize, at: usize| if TokenId::of(&format!("{plane} {at}")).0 & 1 == 0 { 1.0 } else { -1.0 };
        let planes: Vec<Vec<f32>> =
            (0..TABLES * bits).map(|plane| (0..dimensions).map(|at| sign(plane, at)).collect()).collect();
        let buckets_of = |(vector, &scope): (&Vec<f32>, &u32)| {
            let side = |bucket: u32, plane: &Vec<f32>| bucket << 1 | u32::from(dot(plane, vector) > 0.0);
            let bucket = |table| planes[table * bits..][..bits].iter().fold(scope * TABLES as u32 + table as u32, side);
            (0..TABLES).map(bucket).collect::<Vec<_>>()
        };
        let mut buckets = Lists::default();
        vectors.par_iter().zip(scopes).map(buckets_of).collect::<Vec<_>>().iter().for_each(|list| buckets.push(list));
        Self { postings: buckets.inverted(indexed, (scope_count * TABLES) << bits), buckets, vectors }
    }
}

impl Space for Meaning {
    const LEAST_SIMILARITY: f32 = 0.3;

    fn index(&self) -> (&Lists, &Lists) {
        (&self.buckets, &self.postings)
    }

    fn weight(&self, _: u32) -> f32 {
        1.0
    }

    fn norm(&self, _: usize) -> f32 {
        1.0
    }

    fn rescore(&self, query: usize, candidates: &mut [(f32, u32)], _: &mut Vec<f32>) {
        candidates
            .iter_mut()
            .for_each(|(similarity, text)| *similarity = dot(&self.vectors[query], &self.vectors[*text as usize]));
    }
}
