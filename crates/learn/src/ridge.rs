//! Ridge regression: what `maxent` fits to grades.

use crate::{Dataset, InverseHessian, Linear, Scaling};

/// The least share of a column that the earlier ones must leave unexplained.
const PRECISION: f64 = 1e-12;
/// Products are summed in this many lanes, whatever the processor.
const LANES: usize = 8;

/// The normal equations of some graded rows, from which the model of any subset of their columns follows.
///
/// It minimises the summed squared error plus `l2` times the squared weights. The intercept is not penalised.
pub struct Ridge {
    scalings: Vec<Scaling>,
    mean: f64,
    /// For each scaled column, its product with each column up to itself, with the penalty on the last.
    gram: Vec<Vec<f64>>,
    /// Each scaled column's product with the centred grades.
    moments: Vec<f64>,
}

impl Ridge {
    /// For validated data that has grades.
    pub fn new(data: &Dataset, l2: f64, standardize: bool) -> Self {
        let scalings = Scaling::fit(&data.features, standardize);
        let column =
            |(at, scaling): (usize, &Scaling)| data.features.iter_rows().map(|row| scaling.apply(row[at])).collect();
        let columns: Vec<Vec<f64>> = scalings.iter().enumerate().map(column).collect();
        let mean = data.grades.iter().sum::<f64>() / data.grades.len() as f64;
        let centred: Vec<_> = data.grades.iter().map(|grade| grade - mean).collect();

        let mut gram = Vec::new();
        for (at, column) in columns.iter().enumerate() {
            let mut products: Vec<_> = columns[..=at].iter().map(|other| dot(column, other)).collect();
            products[at] += l2;
            gram.push(products);
        }
        Self { scalings, mean, gram, moments: columns.iter().map(|column| dot(column, &centred)).collect() }
    }

    /// The model of these `columns`, in this order.
    pub fn model(&self, columns: &[usize]) -> Linear {
        let mut inverse = InverseHessian::default();
        for (at, &column) in columns.iter().enumerate() {
            let row: Vec<_> =
                columns[..=at].iter().map(|&other| self.gram[column.max(other)][column.min(other)]).collect();
            inverse.extend(&row, PRECISION);
        }
        let (weights, _) = inverse.solve(&columns.iter().map(|&column| self.moments[column]).collect::<Vec<_>>());
        Linear::from_scaled(
            &weights,
            self.mean,
            &columns.iter().map(|&column| self.scalings[column]).collect::<Vec<_>>(),
        )
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use crate::{Dataset, Learner, Matrix};

    fn graded(columns: usize, values: Vec<f32>, grades: Vec<f64>) -> Dataset {
        let labels = (0..grades.len()).map(|row| row % 2).collect();
        Dataset { grades, ..Dataset::new(Matrix::new(columns, values), labels, 2) }
    }

    #[test]
    fn the_penalty_shrinks_the_slope_and_not_the_mean() {
        // Centred, x is (-1, 0, 1) and y is (-3, 0, 3), so the slope is 6 / (2 + 1).
        let model = Learner::default().fit(&graded(1, vec![1.0, 2.0, 3.0], vec![2.0, 5.0, 8.0]), 0).unwrap();
        assert!((model.grade(&[2.0]) - 5.0).abs() < 1e-12 && (model.grade(&[4.0]) - 9.0).abs() < 1e-12);
    }

    #[test]
    fn trees_learn_a_step_on_any_scale_and_the_other_learners_refuse() {
        for scale in [1e-6, 1.0, 1e6] {
            let grades = (0..60).map(|row| scale * if row < 30 { 1.0 } else { 4.0 }).collect();
            let data = graded(1, (0..60_u8).map(f32::from).collect(), grades);
            for (kind, _) in Learner::KINDS.iter().filter(|(kind, _)| *kind != "maxent") {
                let fitted = serde_json::from_value::<Learner>((*kind).into()).unwrap().fit(&data, 0);
                if !["gbt", "forest"].contains(kind) {
                    assert!(fitted.unwrap_err().to_string().contains("cannot learn grades"));
                    continue;
                }
                let [low, high] = [5.0, 55.0].map(|x| fitted.as_ref().unwrap().grade(&[x]) / scale);
                assert!((low - 1.0).abs() < 0.01 && (high - 4.0).abs() < 0.01, "{kind}: {low}, {high}");
            }
        }
    }
}
