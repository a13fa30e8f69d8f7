//! The fitted form of every tree learner.

use serde::{Deserialize, Serialize};

use super::tree::Tree;
use crate::Contributions;
use crate::link::Link;

/// A sum of decision trees. It has one output for each class, or with two classes one for class 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ensemble {
    pub(crate) columns: usize,
    pub(crate) link: Link,
    /// Each output before any tree adds to it.
    pub(crate) start: Vec<f64>,
    pub(crate) trees: Vec<Tree>,
}

impl Ensemble {
    pub(crate) fn outputs(&self, row: &[f32]) -> Vec<f64> {
        let mut sums = self.start.clone();
        for tree in &self.trees {
            for (sum, &value) in sums[tree.outputs.clone()].iter_mut().zip(tree.values(tree.leaf(row))) {
                *sum += f64::from(value);
            }
        }
        sums
    }

    /// The path method: each step down a tree credits its column with the change in the node's mean.
    pub(crate) fn contributions(&self, row: &[f32], output: usize) -> Contributions {
        let (mut base, mut features) = (self.start[output], vec![0.0; row.len()]);
        for tree in self.trees.iter().filter(|tree| tree.outputs.contains(&output)) {
            let mean = |node| f64::from(tree.values(node)[output - tree.outputs.start]);
            base += mean(0);
            tree.descend(row, |feature, parent, child| features[feature] += mean(child) - mean(parent));
        }
        Contributions { base, features }
    }

    pub(crate) fn fault(&self) -> Option<&'static str> {
        if matches!(self.start.len(), 0 | 2) || !self.start.iter().all(|score| score.is_finite()) {
            return Some("its starting scores are not one finite number, or one for each of three classes or more");
        }
        self.trees.iter().find_map(|tree| tree.fault(self.columns, self.start.len()))
    }
}
