//! From a model's outputs to scores and probabilities.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What a model's outputs measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Link {
    /// Log odds; with more than two classes, log probabilities up to a constant.
    LogOdds,
    /// Shares of a vote.
    Vote,
}

impl Link {
    /// With two classes, class 0's score is this less class 1's.
    pub fn total(self) -> f64 {
        match self {
            Self::LogOdds => 0.0,
            Self::Vote => 1.0,
        }
    }

    /// Turns the score of every class into its probability.
    pub fn normalize(self, scores: &mut [f64]) {
        match self {
            Self::LogOdds if scores.len() == 2 => scores.iter_mut().for_each(|score| *score = sigmoid(*score)),
            Self::LogOdds => _ = softmax(scores),
            Self::Vote => {
                // Votes are stored in single precision, so their sum can miss 1 by a rounding error.
                scores.iter_mut().for_each(|score| *score = score.max(f64::MIN_POSITIVE));
                let total: f64 = scores.iter().sum();
                scores.iter_mut().for_each(|score| *score /= total);
            }
        }
    }
}

/// The classes that have an output of their own: all of them, or the second of two.
pub fn modelled_classes(classes: usize) -> Range<usize> {
    usize::from(classes == 2)..classes
}

/// The position of the first largest value.
pub fn first_largest<T: PartialOrd>(values: &[T]) -> usize {
    (1..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}

pub(crate) fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// Turns scores into probabilities, and returns how many times all the other classes outweigh the likeliest.
#[inline]
pub(crate) fn softmax(scores: &mut [f64]) -> f64 {
    let best = first_largest(scores);
    let (largest, mut others) = (scores[best], 0.0);
    scores[best] = 1.0;
    for step in 1..scores.len() {
        // Counting round the best class spares a branch that cannot be predicted.
        let score = &mut scores[step - usize::from(step <= best)];
        *score = libm::exp(*score - largest);
        others += *score;
    }
    scores.iter_mut().for_each(|score| *score /= 1.0 + others);
    others
}
