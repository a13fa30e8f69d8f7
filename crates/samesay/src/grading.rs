//! The scores of predictions against grades.

use std::fmt;

use samesay_corpus::LabelledPairs;
use samesay_engine::answers;
use samesay_learn::{Metric, Truth, interval};
use serde::{Deserialize, Serialize};

use crate::Prediction;

/// How well predictions follow grades.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grading {
    /// Times 100.
    pub pearson: f64,
    /// Its 95% interval.
    pub pearson_interval: (f64, f64),
    /// Times 100.
    pub spearman: f64,
    /// Its 95% interval.
    pub spearman_interval: (f64, f64),
    /// The root mean squared error, if the predictions are grades too.
    pub rmse: Option<f64>,
}

impl Grading {
    pub(crate) fn new(pairs: &LabelledPairs, predictions: &[Prediction]) -> Self {
        let (truth, answers) =
            (Truth { classes: 2, labels: &pairs.classes, grades: &pairs.targets }, answers(predictions));
        let [(pearson, pearson_interval), (spearman, spearman_interval)] = Metric::OF_GRADES.map(|metric| {
            let (low, high) = interval(metric, truth, &answers, 0);
            (100.0 * metric.score(truth, &answers), (100.0 * low, 100.0 * high))
        });
        let square = |(prediction, grade): (&Prediction, &f64)| Some((prediction.grade? - grade).powi(2));
        let squares: Option<f64> = predictions.iter().zip(&pairs.targets).map(square).sum();
        let rmse = squares.map(|squares| (squares / pairs.len() as f64).sqrt());
        Self { pearson, pearson_interval, spearman, spearman_interval, rmse }
    }
}

impl fmt::Display for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |score: f64, (low, high): (f64, f64)| format!("{score:.2}  (95% interval {low:.1} to {high:.1})");
        writeln!(f, "pearson            {}", line(self.pearson, self.pearson_interval))?;
        write!(f, "spearman           {}", line(self.spearman, self.spearman_interval))?;
        self.rmse.map_or(Ok(()), |rmse| write!(f, "\nRMSE               {rmse:.4}"))
    }
}
