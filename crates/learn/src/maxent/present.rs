//! The classes that a fit can learn about.

use std::collections::BTreeSet;

use crate::{Classifier, Dataset, Linear, Scaling};

/// The score of a class without training rows. Those of the others add up to 0, so it never wins.
const ABSENT_SCORE: f64 = -40.0;

/// The classes that have training rows. Maximum entropy has no optimum for the others, so a solver leaves them out.
#[derive(Debug, Clone)]
pub struct PresentClasses {
    present: Vec<usize>,
    all: usize,
}

impl PresentClasses {
    /// Those of the training rows `data`.
    pub fn new(data: &Dataset) -> Self {
        let mut present = BTreeSet::new();
        present.extend(&data.labels);
        Self { present: present.into_iter().collect(), all: data.classes }
    }

    /// The classes, in ascending order.
    pub fn classes(&self) -> &[usize] {
        &self.present
    }

    pub(crate) fn position(&self, class: usize) -> usize {
        self.present.partition_point(|&other| other < class)
    }

    /// The classifier of raw features, from each present class's weights of the scaled ones, with its intercept last.
    ///
    /// Of two classes in all, the first has zero weights. Of more, the weights of each column add up to 0.
    pub fn classifier(&self, weights: &[Vec<f64>], scalings: &[Scaling]) -> Classifier {
        let columns = scalings.len();
        let linear = |weights: &[f64]| Linear::from_scaled(&weights[..columns], weights[columns], scalings);
        if self.all == 2 {
            return Classifier::Linear(linear(&weights[1]));
        }
        let mut classes = vec![Linear::from_scaled(&vec![0.0; columns], ABSENT_SCORE, scalings); self.all];
        for (&class, weights) in self.present.iter().zip(weights) {
            classes[class] = linear(weights);
        }
        Classifier::Multinomial { classes }
    }
}
