//! Centring and standardising columns.

use crate::Matrix;

/// Maps a column's values to `(value - mean) * factor`.
///
/// Centring never changes a maximum entropy model, whose unpenalised intercept absorbs it, but it keeps the
/// arithmetic well conditioned. Standardising does change it, because it changes what the penalty costs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scaling {
    /// The column's mean.
    pub mean: f64,
    /// One over the standard deviation when standardising a column that varies, else 1.
    pub factor: f64,
}

impl Scaling {
    /// The scaling of each column of the training rows.
    pub fn fit(features: &Matrix, standardize: bool) -> Vec<Self> {
        let means = column_means(features, |_, value| value);
        let variances = if standardize {
            column_means(features, |column, value| (value - means[column]) * (value - means[column]))
        } else {
            vec![1.0; means.len()]
        };
        let factors = variances.iter().map(|&variance| if variance > 0.0 { variance.sqrt().recip() } else { 1.0 });
        means.iter().zip(factors).map(|(&mean, factor)| Self { mean, factor }).collect()
    }

    /// Scales one value.
    #[inline]
    pub fn apply(self, value: f32) -> f64 {
        (f64::from(value) - self.mean) * self.factor
    }
}

fn column_means(features: &Matrix, term: impl Fn(usize, f64) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; features.columns()];
    for row in features.iter_rows() {
        for (column, (sum, &value)) in sums.iter_mut().zip(row).enumerate() {
            *sum += term(column, f64::from(value));
        }
    }
    sums.iter().map(|sum| sum / features.rows().max(1) as f64).collect()
}
