//! One fold's data, laid out for the kernels.

use samesay_learn::{Classifier, Dataset, MaxEnt, PresentClasses, Scaling, Split};

use super::kernels::{BLOCK, Block};

/// Both sides of a fold, scaled as the learner would scale them.
///
/// The model has one *output* for each present class but the first: that class's log odds against the first. Weights
/// are listed column by column, with one for each output, so that a new column's come last.
pub struct Design {
    pub train: Columns,
    pub test: Columns,
    scalings: Vec<Scaling>,
    /// The largest magnitude in each scaled training column.
    pub extents: Vec<f64>,
    /// The number of classes, present or not.
    pub classes: usize,
    pub present: PresentClasses,
    l2: f64,
}

impl Design {
    pub fn new(maxent: MaxEnt, split: &Split) -> Self {
        let scalings = Scaling::fit(&split.train.features, maxent.standardize);
        let present = PresentClasses::new(&split.train);
        let [train, test] = [&split.train, &split.test].map(|data| Columns::new(data, &scalings, &present));
        let extent = |index| train.column(index).iter().flat_map(|block| block.0).map(f32::abs).fold(0.0, f32::max);
        let extents = (0..scalings.len()).map(|index| f64::from(extent(index))).collect();
        Self { train, test, scalings, extents, classes: split.train.classes, present, l2: maxent.l2 }
    }

    pub fn outputs(&self) -> usize {
        self.present.classes().len() - 1
    }

    /// The share of each output that is taken from every class's score. The learner's scores add up to 0 when there
    /// are more than two classes, and its penalty is on the weights of those.
    fn centring(&self) -> f64 {
        if self.classes == 2 { 0.0 } else { 1.0 / self.present.classes().len() as f64 }
    }

    /// The penalty's second derivative by two outputs' weights of the same feature.
    pub fn penalty(&self, output: usize, other: usize) -> f64 {
        self.l2 * (f64::from(output == other) - self.centring())
    }

    /// The model of the raw `columns`, from the weights of the intercept and of their scaled values.
    pub fn classifier(&self, columns: &[usize], weights: &[f64]) -> Classifier {
        let (intercepts, features) = weights.split_at(self.outputs());
        let mut by_class = vec![Vec::new(); self.present.classes().len()];
        for weights in features.chunks_exact(self.outputs()).chain([intercepts]) {
            let centre = self.centring() * weights.iter().sum::<f64>();
            for (class, weight) in by_class.iter_mut().zip([0.0].iter().chain(weights)) {
                class.push(weight - centre);
            }
        }
        let scalings: Vec<_> = columns.iter().map(|&column| self.scalings[column]).collect();
        self.present.classifier(&by_class, &scalings)
    }
}

/// Rows stored column by column. The rows that pad the last block are zero even in the intercept's column, so
/// they add nothing to any sum.
pub struct Columns {
    features: Vec<Block>,
    ones: Vec<Block>,
    /// For each block and then each output, 1 in the rows of its class.
    pub targets: Vec<Block>,
    pub labels: Vec<usize>,
    pub class_sizes: Vec<usize>,
}

impl Columns {
    fn new(data: &Dataset, scalings: &[Scaling], present: &PresentClasses) -> Self {
        let (blocks, outputs) = (data.labels.len().div_ceil(BLOCK), &present.classes()[1..]);
        let mut features = vec![Block::ZERO; blocks * scalings.len()];
        let (mut ones, mut targets) = (vec![Block::ZERO; blocks], vec![Block::ZERO; blocks * outputs.len()]);
        let mut class_sizes = vec![0; data.classes];
        for (row, (values, label)) in data.features.iter_rows().zip(&data.labels).enumerate() {
            let (block, offset) = (row / BLOCK, row % BLOCK);
            ones[block].0[offset] = 1.0;
            class_sizes[*label] += 1;
            if let Ok(output) = outputs.binary_search(label) {
                targets[block * outputs.len() + output].0[offset] = 1.0;
            }
            for (column, (&value, scaling)) in values.iter().zip(scalings).enumerate() {
                features[column * blocks + block].0[offset] = scaling.apply(value) as f32;
            }
        }
        Self { features, ones, targets, labels: data.labels.clone(), class_sizes }
    }

    pub fn column(&self, index: usize) -> &[Block] {
        &self.features[index * self.ones.len()..][..self.ones.len()]
    }

    /// The intercept's column, then the given ones.
    pub fn with_intercept(&self, columns: &[usize]) -> Vec<&[Block]> {
        [&self.ones[..]].into_iter().chain(columns.iter().map(|&index| self.column(index))).collect()
    }
}
