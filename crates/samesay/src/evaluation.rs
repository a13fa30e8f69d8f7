//! The scores of predictions against known labels.

use std::fmt;

use samesay_corpus::LabelledPairs;
use samesay_learn::{
    Confusion, Metric, accuracy_interval, calibration_bins, calibration_error, log_loss, operating_points, roc_auc,
};
use serde::{Deserialize, Serialize};

use crate::Prediction;
use crate::grading::Grading;

/// How good some predictions are.
///
/// With two classes, precision, recall and F1 are those of the paraphrase class; with more, they
/// are averages weighted by class size. For grades, all but `pairs` and `grading` is NaN or empty, and stays out of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// How many were scored.
    pub pairs: usize,
    /// How many of them the model was trained on, which flatters its scores. `None` if that is not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pairs_trained_on: Option<usize>,
    /// In percent.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub accuracy: f64,
    /// In percent.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub precision: f64,
    /// In percent.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub recall: f64,
    /// In percent.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub f1: f64,
    /// The mean F1 of the classes, in percent.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub macro_f1: f64,
    /// The accuracy's 95% interval, in percent.
    #[serde(default = "no_interval", skip_serializing_if = "is_no_interval")]
    pub accuracy_interval: (f64, f64),
    /// The accuracy of always giving these pairs' most frequent class, in percent.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub majority_accuracy: f64,
    /// In natural logarithms.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub log_loss: f64,
    /// The expected calibration error over ten bins, from 0 to 1.
    #[serde(default = "unknown", skip_serializing_if = "is_unknown")]
    pub calibration_error: f64,
    /// From 0 to 1; with more than two classes, the mean of each against the rest. `None` if all
    /// pairs are of one class.
    pub roc_auc: Option<f64>,
    /// The classes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    /// The pairs of each true class, by predicted class.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confusion: Vec<Vec<usize>>,
    /// The scores against grades, in regression.
    #[serde(flatten)]
    pub grading: Option<Grading>,
}

fn unknown() -> f64 {
    f64::NAN
}

fn is_unknown(score: &f64) -> bool {
    score.is_nan()
}

fn no_interval() -> (f64, f64) {
    (f64::NAN, f64::NAN)
}

fn is_no_interval(interval: &(f64, f64)) -> bool {
    interval.0.is_nan()
}

impl Evaluation {
    /// Scores `predictions` against the grades of `pairs` if they have any, and else against their classes, which
    /// index `labels`.
    pub fn new(labels: &[String], pairs: &LabelledPairs, predictions: &[Prediction]) -> Self {
        if pairs.targets.is_empty() {
            return Self::of_classes(labels, &pairs.classes, predictions);
        }
        Self {
            pairs: pairs.len(),
            pairs_trained_on: None,
            accuracy: unknown(),
            precision: unknown(),
            recall: unknown(),
            f1: unknown(),
            macro_f1: unknown(),
            accuracy_interval: no_interval(),
            majority_accuracy: unknown(),
            log_loss: unknown(),
            calibration_error: unknown(),
            roc_auc: None,
            labels: Vec::new(),
            confusion: Vec::new(),
            grading: Some(Grading::new(pairs, predictions)),
        }
    }

    fn of_classes(labels: &[String], truth: &[usize], predictions: &[Prediction]) -> Self {
        let classes = labels.len();
        let predicted: Vec<_> = predictions.iter().map(|prediction| prediction.class).collect();
        let confusion = Confusion::new(classes, truth, &predicted);
        let counts = confusion.rows();
        let rows = || predictions.iter().zip(truth);
        let area =
            |class: usize| roc_auc(&operating_points(rows().map(|(p, &t)| (p.probabilities[class], t == class))));
        let areas: Vec<_> = (usize::from(classes == 2)..classes).filter_map(area).collect();
        let (low, high) = accuracy_interval((0..classes).map(|class| counts[class][class]).sum(), truth.len());
        let largest_class = counts.iter().map(|row| row.iter().sum::<usize>()).max().unwrap_or(0);
        let [accuracy, precision, recall, f1, _, macro_f1] =
            Metric::OF_CLASSES.map(|metric| 100.0 * confusion.score(metric));
        Self {
            pairs: truth.len(),
            pairs_trained_on: None,
            accuracy,
            precision,
            recall,
            f1,
            macro_f1,
            accuracy_interval: (100.0 * low, 100.0 * high),
            majority_accuracy: 100.0 * largest_class as f64 / truth.len().max(1) as f64,
            log_loss: log_loss(rows().map(|(prediction, &truth)| prediction.probabilities[truth])),
            calibration_error: calibration_error(&calibration_bins(
                rows().map(|(p, &t)| (p.probability(), p.focus() == t)),
            )),
            roc_auc: (!areas.is_empty()).then(|| areas.iter().sum::<f64>() / areas.len() as f64),
            labels: labels.to_vec(),
            confusion: counts,
            grading: None,
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.accuracy_interval;
        writeln!(f, "pairs              {}", self.pairs)?;
        if let Some(count @ 1..) = self.pairs_trained_on {
            writeln!(f, "pairs trained on   {count}  (so these scores are optimistic)")?;
        }
        if let Some(grading) = &self.grading {
            return grading.fmt(f);
        }
        writeln!(f, "accuracy           {:.2}  (95% interval {low:.1} to {high:.1})", self.accuracy)?;
        writeln!(f, "majority baseline  {:.2}", self.majority_accuracy)?;
        writeln!(f, "precision          {:.2}", self.precision)?;
        writeln!(f, "recall             {:.2}", self.recall)?;
        writeln!(f, "f1                 {:.2}", self.f1)?;
        if !self.macro_f1.is_nan() {
            writeln!(f, "macro-F1           {:.2}", self.macro_f1)?;
        }
        writeln!(f, "log loss           {:.4}", self.log_loss)?;
        writeln!(f, "calibration error  {:.4}", self.calibration_error)?;
        if let Some(area) = self.roc_auc {
            writeln!(f, "ROC AUC            {area:.4}")?;
        }
        let corner = "true \\ predicted";
        let width = self.labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).max(7);
        let first = width.max(corner.len());
        write!(f, "\n{corner:first$}")?;
        self.labels.iter().try_for_each(|label| write!(f, "  {label:>width$}"))?;
        for (label, row) in self.labels.iter().zip(&self.confusion) {
            write!(f, "\n{label:first$}")?;
            row.iter().try_for_each(|count| write!(f, "  {count:>width$}"))?;
        }
        Ok(())
    }
}
