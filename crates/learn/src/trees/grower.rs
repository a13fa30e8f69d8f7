//! Growing trees with hessboost, with the same result on every processor.
//!
//! hessboost's own objectives take exponentials with whichever vector instructions the processor has. Its tree
//! builders use only plain arithmetic in a fixed order, so every learner here supplies its own gradients.

use std::sync::Arc;

use hessboost::config::{MultiStrategy, TrainingParamsBuilder};
use hessboost::objective::{CustomLoss, GradPair};
use hessboost::prelude::{BoostedModel, DMatrix, Objective, TrainingParams, TreeMethod, train};
use hessboost::tree::RegTree;

use crate::{Dataset, Error};

/// Training rows, which are sorted into bins once for all the trees grown on them.
pub(super) struct Grower<'a> {
    data: &'a Dataset,
    matrix: DMatrix,
    bins: usize,
}

impl<'a> Grower<'a> {
    pub fn new(data: &'a Dataset, bins: usize) -> Result<Self, Error> {
        let labels: Vec<f32> = data.labels.iter().map(|&label| label as f32).collect();
        let matrix = DMatrix::from_dense(data.features.values(), labels.len(), data.features.columns());
        Ok(Self { data, matrix: matrix.and_then(|matrix| matrix.with_labels(&labels)).map_err(failure)?, bins })
    }

    /// Runs `rounds` rounds on one thread, so that callers can run as many at once as they have threads.
    pub fn boost(
        &self,
        settings: TrainingParamsBuilder,
        loss: CustomLoss,
        rounds: usize,
    ) -> Result<BoostedModel, Error> {
        let settings = settings.tree_method(TreeMethod::Hist).max_bin(self.bins).lambda(0.0).nthread(1);
        let settings = settings.objective(Objective::Custom(Arc::new(loss))).build().map_err(failure)?;
        // hessboost starts a pool. A rayon worker that waited for it would take up another fit meanwhile, and so on
        // until all of them ran at once. Joining a plain thread really blocks.
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, || train(&settings, &self.matrix, rounds));
            let model = thread.map_err(failure)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            model.map_err(failure)
        })
    }

    /// A classification tree on weighted rows, whose leaves hold the share of each class.
    ///
    /// Squared error on one indicator for each class is the Gini impurity.
    pub fn classify(&self, settings: TrainingParamsBuilder, weights: Vec<f32>) -> Result<RegTree, Error> {
        let classes = self.data.classes;
        let loss = CustomLoss::new("gini", classes, move |_, labels, _, gradients| {
            for ((pairs, &label), &weight) in gradients.chunks_exact_mut(classes).zip(labels).zip(&weights) {
                pairs.fill(GradPair::new(0.0, weight));
                pairs[label as usize] = GradPair::new(-weight, weight);
            }
        });
        let model = self.boost(settings.multi_strategy(MultiStrategy::MultiOutputTree).eta(1.0), loss, 1)?;
        Ok(model.trees()[0].clone())
    }
}

/// Settings for trees of at most `depth` levels of splits, whose leaves weigh at least `least_weight`.
pub(super) fn shape(depth: Option<usize>, least_weight: f64) -> TrainingParamsBuilder {
    let settings = TrainingParams::builder().min_child_weight(least_weight);
    match depth {
        Some(depth) => settings.max_depth(depth),
        None => settings.unlimited_depth(),
    }
}

fn failure(cause: impl ToString) -> Error {
    Error::NoTrees { cause: cause.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Matrix;
    use crate::trees::tree::Tree;

    #[test]
    fn a_weighted_stump_holds_class_shares_and_splits_between_neighbouring_floats() {
        let values = vec![0.1, 0.1, 0.1_f32.next_up(), 0.1_f32.next_up()];
        let data =
            Dataset { features: Matrix::new(1, values), labels: vec![0, 1, 2, 0], classes: 3, grades: Vec::new() };
        let grown = Grower::new(&data, 8).unwrap().classify(shape(Some(1), 0.5), vec![3.0, 1.0, 4.0, 0.0]).unwrap();
        let tree = Tree::new(&grown, 0..3, |node, values| values.copy_from_slice(grown.leaf_vector(node)));
        assert_eq!(tree.values(tree.leaf(data.features.row(0))), [0.75, 0.25, 0.0]);
        assert_eq!(tree.values(tree.leaf(data.features.row(2))), [0.0, 0.0, 1.0]);
        assert_eq!(tree.values(0), [0.375, 0.125, 0.5]);
    }
}
