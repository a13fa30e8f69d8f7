//! One decision tree, as flat arrays.

use std::ops::Range;

use hessboost::tree::RegTree;
use serde::{Deserialize, Serialize};

/// A tree with an entry in each array for each node. Node 0 is the root, and children follow their parent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tree {
    /// The run of the ensemble's outputs that this tree adds to.
    pub outputs: Range<usize>,
    /// The column that a node tests.
    features: Vec<u32>,
    /// A value below the threshold goes left.
    thresholds: Vec<f32>,
    /// Left and right; both 0 in a leaf.
    children: Vec<[u32; 2]>,
    /// For each node and output, what a leaf adds, or the mean of the leaves below by their training weight.
    values: Vec<f32>,
}

impl Tree {
    /// Copies a grown tree. `leaf` writes the values of the leaf with the given node number.
    pub fn new(grown: &RegTree, outputs: Range<usize>, leaf: impl Fn(usize, &mut [f32])) -> Self {
        let (size, width) = (grown.num_nodes(), outputs.len());
        let (mut features, mut thresholds) = (vec![0; size], vec![0.0; size]);
        let (mut children, mut values) = (vec![[0; 2]; size], vec![0.0; size * width]);
        for (index, node) in grown.nodes().iter().enumerate().rev() {
            if node.is_leaf() {
                leaf(index, &mut values[index * width..][..width]);
                continue;
            }
            let (left, right) = (node.left as usize, node.right as usize);
            (features[index], thresholds[index]) = (node.split_feature, node.split_cond);
            children[index] = [left as u32, right as u32];
            let share = grown.node(right).sum_hess / (grown.node(left).sum_hess + grown.node(right).sum_hess);
            for output in 0..width {
                let (left, right) = (values[left * width + output], values[right * width + output]);
                values[index * width + output] = left + share * (right - left);
            }
        }
        Self { outputs, features, thresholds, children, values }
    }

    /// Walks `row` to its leaf, showing `visit` each step's column, parent and child.
    #[inline]
    pub fn descend(&self, row: &[f32], mut visit: impl FnMut(usize, usize, usize)) -> usize {
        let mut node = 0;
        while self.children[node][0] != 0 {
            let feature = self.features[node] as usize;
            let child = self.children[node][usize::from(row[feature] >= self.thresholds[node])] as usize;
            visit(feature, node, child);
            node = child;
        }
        node
    }

    /// The node number of the leaf that `row` falls in.
    #[inline]
    pub fn leaf(&self, row: &[f32]) -> usize {
        self.descend(row, |_, _, _| ())
    }

    /// A node's value for each of the tree's outputs.
    #[inline]
    pub fn values(&self, node: usize) -> &[f32] {
        &self.values[node * self.outputs.len()..][..self.outputs.len()]
    }

    /// What is wrong with the tree, if anything. Without a fault every walk stays in bounds and ends.
    pub fn fault(&self, columns: usize, outputs: usize) -> Option<&'static str> {
        let size = self.children.len();
        let leads_on = |(node, pair): (usize, &[u32; 2])| {
            *pair == [0, 0]
                || (self.features[node] as usize) < columns
                    && pair.iter().all(|&child| (node + 1..size).contains(&(child as usize)))
        };
        if self.outputs.is_empty() || self.outputs.end > outputs {
            Some("a tree scores a class that does not exist")
        } else if size == 0
            || [self.features.len(), self.thresholds.len()] != [size; 2]
            || size.checked_mul(self.outputs.len()) != Some(self.values.len())
        {
            Some("a tree's arrays are empty or differ in length")
        } else if !self.children.iter().enumerate().all(leads_on) {
            Some("a node points backwards, or to a node or feature that does not exist")
        } else if !self.thresholds.iter().chain(&self.values).all(|value| value.is_finite()) {
            Some("a tree holds a number that is not finite")
        } else {
            None
        }
    }
}
