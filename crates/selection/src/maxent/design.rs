//! One fold's data, laid out for the kernels.

use samesay_learn::{Dataset, MaxEnt, Scaling, Split};

use super::kernels::{BLOCK, Block};

/// Both sides of a fold, scaled as the learner would scale them.
pub struct Design {
    pub train: Columns,
    pub test: Columns,
    pub scalings: Vec<Scaling>,
    /// The largest magnitude in each scaled training column.
    pub extents: Vec<f64>,
    pub l2: f64,
}

impl Design {
    pub fn new(maxent: MaxEnt, split: &Split) -> Self {
        let scalings = Scaling::fit(&split.train.features, maxent.standardize);
        let (train, test) = (Columns::new(&split.train, &scalings), Columns::new(&split.test, &scalings));
        let extent = |index| train.column(index).iter().flat_map(|block| block.0).map(f32::abs).fold(0.0, f32::max);
        let extents = (0..scalings.len()).map(|index| f64::from(extent(index))).collect();
        Self { train, test, scalings, extents, l2: maxent.l2 }
    }
}

/// Rows stored column by column. The rows that pad the last block are zero even in the intercept's column, so
/// they add nothing to any sum.
pub struct Columns {
    features: Vec<Block>,
    ones: Vec<Block>,
    pub labels: Vec<Block>,
    pub rows: usize,
    pub positives: usize,
}

impl Columns {
    fn new(data: &Dataset, scalings: &[Scaling]) -> Self {
        let rows = data.labels.len();
        let blocks = rows.div_ceil(BLOCK);
        let mut features = vec![Block::ZERO; blocks * scalings.len()];
        let (mut ones, mut labels) = (vec![Block::ZERO; blocks], vec![Block::ZERO; blocks]);
        for (row, (values, &label)) in data.features.iter_rows().zip(&data.labels).enumerate() {
            let (block, offset) = (row / BLOCK, row % BLOCK);
            (ones[block].0[offset], labels[block].0[offset]) = (1.0, label as f32);
            for (column, (&value, scaling)) in values.iter().zip(scalings).enumerate() {
                features[column * blocks + block].0[offset] = scaling.apply(value) as f32;
            }
        }
        Self { features, ones, labels, rows, positives: data.labels.iter().sum() }
    }

    pub fn column(&self, index: usize) -> &[Block] {
        &self.features[index * self.ones.len()..][..self.ones.len()]
    }

    /// The intercept's column, then the given ones.
    pub fn with_intercept(&self, columns: &[usize]) -> Vec<&[Block]> {
        [&self.ones[..]].into_iter().chain(columns.iter().map(|&index| self.column(index))).collect()
    }
}
