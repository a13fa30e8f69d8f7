//! BASE: one similarity against a threshold (Malakasiotis 2009, section 3.2).

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::folds::stratify;
use crate::{Confusion, Dataset, Error, Metric};

const FOLDS: usize = 10;
/// The grid is walked in thousandths, so that its points are exact.
const UNIT: i32 = 1000;
const COARSE_STEP: i32 = 100;
/// Log odds for each unit above the threshold. It orders the pairs; it is not calibrated.
const SLOPE: f64 = 10.0;

/// Calls a row positive when its one feature is above a threshold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    /// The value that a positive row exceeds.
    pub threshold: f32,
}

impl Threshold {
    /// Searches [-1, 1] in steps of 0.1, then 0.1 either side of the winner in steps of 0.001, for the best
    /// mean F-measure over ten folds. The lowest threshold wins a tie.
    pub(crate) fn fit(data: &Dataset, seed: u64) -> Result<Self, Error> {
        let (values, columns) = (data.features.values(), data.features.columns());
        if columns != 1 {
            return Err(Error::ThresholdColumns { columns });
        }
        if let Some(&value) = values.iter().find(|value| value.abs() > 1.0 + 0.5 / UNIT as f32) {
            return Err(Error::ThresholdRange { value });
        }
        let each_row_alone: Vec<usize> = (0..values.len()).collect();
        let mut folds = vec![[Vec::new(), Vec::new()]; FOLDS];
        for (row, fold) in stratify(&each_row_alone, &data.labels, 2, FOLDS, seed).into_iter().enumerate() {
            folds[fold][data.labels[row]].push(values[row]);
        }
        folds.iter_mut().flatten().for_each(|values| values.sort_by(f32::total_cmp));

        let coarse = best_on_grid(&folds, -UNIT..=UNIT, COARSE_STEP);
        Ok(Self::at(best_on_grid(&folds, coarse - COARSE_STEP..=coarse + COARSE_STEP, 1)))
    }

    pub(crate) fn log_odds(self, value: f32) -> f64 {
        SLOPE * (f64::from(value) - f64::from(self.threshold))
    }

    fn at(grid_point: i32) -> Self {
        Self { threshold: grid_point as f32 / UNIT as f32 }
    }

    /// The F-measure on one fold, given as the sorted values of each class.
    fn f_measure(self, fold: &[Vec<f32>; 2]) -> f64 {
        let counts = fold.each_ref().map(|values| {
            let rejected = values.partition_point(|&value| value <= self.threshold);
            [rejected, values.len() - rejected]
        });
        Confusion::binary(counts).score(Metric::F1)
    }
}

fn best_on_grid(folds: &[[Vec<f32>; 2]], range: RangeInclusive<i32>, step: i32) -> i32 {
    let mut best = (*range.start(), f64::MIN);
    for point in range.step_by(step as usize) {
        let score: f64 = folds.iter().map(|fold| Threshold::at(point).f_measure(fold)).sum();
        if score > best.1 {
            best = (point, score);
        }
    }
    best.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Classifier, Learner, Matrix};

    fn fit(columns: usize, values: &[f32], labels: &[usize]) -> Result<Classifier, Error> {
        let features = Matrix::new(columns, values.to_vec());
        Learner::Threshold.fit(&Dataset { features, labels: labels.to_vec(), classes: 2, grades: Vec::new() }, 0)
    }

    #[test]
    fn the_fine_step_finds_a_gap_that_the_coarse_step_misses() {
        let model = fit(1, &[-0.5, 0.15, 0.2335, 0.2345, 0.6, 0.9].repeat(10), &[0, 0, 0, 1, 1, 1].repeat(10)).unwrap();
        assert_eq!(model, Classifier::Threshold(Threshold { threshold: 0.234 }));
        assert_eq!((model.predict(&[0.234]), model.predict(&[0.2345])), (0, 1));
        let [below, at, above] = [0.2, 0.234, 0.3].map(|value| model.probabilities(&[value])[1]);
        assert!(below < at && at == 0.5 && at < above);
    }

    #[test]
    fn takes_one_column_in_range() {
        assert_eq!(fit(2, &[0.; 4], &[0, 1]), Err(Error::ThresholdColumns { columns: 2 }));
        assert_eq!(fit(1, &[0., 7.], &[0, 1]), Err(Error::ThresholdRange { value: 7. }));
        assert_eq!(fit(1, &[-1., 1.], &[0, 1]).unwrap().predict(&[1.]), 1);
    }
}
