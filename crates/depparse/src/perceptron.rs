//! The one classifier behind tags, transitions and labels: an averaged perceptron with a margin,
//! over hashed features. All of its arithmetic is on integers.

use std::borrow::Cow;

use multiversion::multiversion;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

/// The width of a feature's hash.
pub(crate) const FEATURE_BITS: u32 = 24;

/// Adds a value to a hash, whose high bits are the well-mixed ones.
#[inline(always)]
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// An arbitrary odd number for each position in a template.
pub(crate) const FACTORS: [u64; 4] =
    [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0xd6e8_feb8_6659_fd93, 0xa076_1d64_78bd_642f];

/// Hashes each bracketed template, with its position in the list, into an array of features.
/// The hash is a sum of products, so templates with values in common share the work.
macro_rules! features {
    ($([$($atom:expr),*]),* $(,)?) => {{
        use $crate::perceptron::{FACTORS, FEATURE_BITS, mix};
        let mut template = 1;
        [$({
            template = mix(template, 1).rotate_left(29);
            let (mut hash, mut position) = (0u64, 0);
            $(
                position += 1;
                hash = hash.wrapping_add(u64::from($atom).wrapping_mul(FACTORS[position - 1]));
            )*
            (hash >> (64 - FEATURE_BITS)) as u32 ^ (template as u32 >> (32 - FEATURE_BITS))
        }),*]
    }};
}
pub(crate) use features;

/// The most features that an example has.
const MOST_FEATURES: usize = 96;

/// Two lists of features as one. The second is shifted, so that its templates stay distinct.
#[inline(always)]
pub(crate) fn joined<const A: usize, const B: usize, const SUM: usize>(
    first: [u32; A],
    second: [u32; B],
) -> [u32; SUM] {
    const { assert!(A + B == SUM && SUM <= MOST_FEATURES) };
    std::array::from_fn(|at| if at < A { first[at] } else { second[at - A] ^ 0x5b_d1e9 })
}

/// A set of classes, one bit each.
pub(crate) type Classes = u32;

/// The allowed class with the highest score; the first of equals.
#[inline(always)]
fn best_of<const N: usize>(scores: [i32; N], allowed: Classes) -> usize {
    // With the class in its low bits, a plain maximum finds it, without a branch.
    let ranked = |class: usize| match allowed & (1 << class) {
        0 => i32::MIN,
        _ => scores[class] << 5 | (31 - class as i32),
    };
    (31 - ((0..N).map(ranked).fold(i32::MIN, i32::max) & 31) as usize).min(N - 1)
}

/// Trained weights: a power of two of rows, each a byte for each of `N` classes. Features that
/// share a row were trained sharing it, so no keys are stored.
pub(crate) struct Weights<const N: usize>(Cow<'static, [u8]>);

impl<const N: usize> Weights<N> {
    pub(crate) fn from_bytes(bytes: Cow<'static, [u8]>) -> Option<Self> {
        (bytes.len() >= N && bytes.len().is_power_of_two()).then_some(Weights(bytes))
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub(crate) fn predict(&self, features: &[u32], allowed: Classes) -> usize {
        predict(self.0.as_chunks::<N>().0, features, allowed)
    }
}

#[multiversion(targets("x86_64+avx2", "x86_64+sse4.1"))]
fn predict<const N: usize>(rows: &[[u8; N]], features: &[u32], allowed: Classes) -> usize {
    let Some(mask) = rows.len().checked_sub(1) else { return 0 };
    if N == 4 {
        // Left alone, the compiler gathers narrow rows byte by byte. With the sign bits flipped,
        // the same is added to every class, and two classes sum in each half of an integer.
        let (mut even, mut odd) = (0, 0);
        for &feature in features {
            let row = &rows[feature as usize & mask];
            let row = u32::from_le_bytes([row[0], row[1], row[2], row[3]]) ^ 0x8080_8080;
            even += row & 0x00ff_00ff;
            odd += row >> 8 & 0x00ff_00ff;
        }
        return best_of([even, odd, even >> 16, odd >> 16].map(|sum| i32::from(sum as u16)), allowed);
    }
    let mut scores = [0i16; N];
    for &feature in features {
        let row = rows[feature as usize & mask];
        for class in 0..N {
            scores[class] += i16::from(row[class] as i8);
        }
    }
    best_of(scores.map(i32::from), allowed)
}

/// How one classifier is trained.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// Fresh starts. Their weights are averaged, so more rounds cost nothing in use.
    pub(crate) rounds: usize,
    pub(crate) epochs: usize,
    /// The lead over every wrong class under which an example still causes an update.
    pub(crate) margin: i32,
    /// How many features in 256 are hidden from each example.
    pub(crate) dropout: u8,
    /// Updates that a feature must take part in before it learns. This keeps the many rare
    /// features from adding noise to the rows that they share.
    pub(crate) patience: u8,
    /// The most rows, a power of two. Small treebanks get fewer.
    pub(crate) rows: usize,
}

/// Weights in training.
pub(crate) struct Perceptron<const N: usize> {
    schedule: Schedule,
    weights: Vec<[i32; N]>,
    /// Each update times the step that made it, from which the average follows.
    timed: Vec<[i64; N]>,
    /// Updates so far, for each feature still waiting to learn.
    waited: Vec<u8>,
    steps: i64,
    rng: ChaCha8Rng,
}

impl<const N: usize> Perceptron<N> {
    pub(crate) fn new(schedule: Schedule, tokens: usize, seed: u64) -> Self {
        let rows = (tokens * 64).next_power_of_two().min(schedule.rows);
        let (weights, timed) = (vec![[0; N]; rows], vec![[0; N]; rows]);
        let waited = vec![0; 1 << FEATURE_BITS];
        Perceptron { schedule, weights, timed, waited, steps: 1, rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// Calls `teach` with each of `count` examples, shuffled, once an epoch, then averages.
    pub(crate) fn train(mut self, count: usize, mut teach: impl FnMut(&mut Self, usize)) -> Weights<N> {
        let mut lessons: Vec<usize> = (0..count).collect();
        for _ in 0..self.schedule.rounds {
            for _ in 0..self.schedule.epochs {
                lessons.shuffle(&mut self.rng);
                lessons.iter().for_each(|&lesson| teach(&mut self, lesson));
            }
            // Forgetting is one more update, so the average over all steps spans the rounds.
            let timed = self.timed.as_flattened_mut();
            for (weight, timed) in self.weights.as_flattened_mut().iter_mut().zip(timed) {
                *timed -= i64::from(std::mem::take(weight)) * self.steps;
            }
            self.waited.fill(0);
        }
        // Every weight is now zero, so its sum over all steps is minus its timed updates.
        let sums = self.timed.as_flattened().iter().map(|&timed| -timed);
        let largest = sums.clone().map(i64::abs).fold(1, i64::max);
        let quantise = |sum: i64| ((sum * 254 + sum.signum() * largest) / (2 * largest)) as u8;
        Weights(sums.map(quantise).collect())
    }

    /// True one time in `times`.
    pub(crate) fn one_in(&mut self, times: u32) -> bool {
        self.rng.next_u32().is_multiple_of(times)
    }

    /// Learns that the classes in `right` are the right ones among those `allowed`. Returns the
    /// class that it would have predicted.
    pub(crate) fn learn(&mut self, features: &[u32], allowed: Classes, right: Classes) -> usize {
        let mut draws = [0; MOST_FEATURES];
        self.rng.fill_bytes(&mut draws[..features.len()]);
        let (mut shown, mut kept) = ([0; MOST_FEATURES], 0);
        let mask = self.weights.len() - 1;
        for (&feature, draw) in features.iter().zip(draws) {
            shown[kept] = feature as usize;
            kept += usize::from(draw >= self.schedule.dropout);
        }
        let mut scores = [0; N];
        for &feature in &shown[..kept] {
            let row = self.weights[feature & mask];
            scores = std::array::from_fn(|class| scores[class] + row[class]);
        }
        let (truth, rival) = (best_of(scores, right), best_of(scores, allowed & !right));
        if allowed & !right != 0 && scores[truth] - scores[rival] < self.schedule.margin {
            for &feature in &shown[..kept] {
                if self.waited[feature] < self.schedule.patience {
                    self.waited[feature] += 1;
                    continue;
                }
                let row = feature & mask;
                for (class, change) in [(truth, 1), (rival, -1)] {
                    self.weights[row][class] += change;
                    self.timed[row][class] += i64::from(change) * self.steps;
                }
            }
        }
        self.steps += 1;
        best_of(scores, allowed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_best_allowed_class_wins() {
        assert_eq!(best_of([-3, 9, -2, -2], 0b1111), 1);
        assert_eq!(best_of([-3, 9, -2, -2], 0b1101), 2);
    }

    #[test]
    fn a_joint_feature_learns_exclusive_or() {
        let schedule = Schedule { rounds: 2, epochs: 20, margin: 4, dropout: 0, patience: 1, rows: 1024 };
        let cases = [(0u8, 0u8, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)];
        let weights = Perceptron::<4>::new(schedule, 100, 0).train(4, |perceptron, lesson| {
            let (a, b, class) = cases[lesson];
            perceptron.learn(&features![[a], [b], [a, b]], 0b11, 1 << class);
        });
        for (a, b, class) in cases {
            assert_eq!(weights.predict(&features![[a], [b], [a, b]], 0b11), class);
        }
    }
}
