//! Learners, folds, metrics and significance tests. This crate sees numbers, never text.

mod calibration;
mod classifier;
mod dataset;
mod error;
mod folds;
mod interval;
mod inverse_hessian;
mod learner;
mod limits;
mod link;
mod matrix;
mod maxent;
mod metrics;
mod newton;
mod ranking;
mod scaling;
mod significance;
mod threshold;
mod trees;

pub use calibration::{Bin, calibration_bins, calibration_error, log_loss};
pub use classifier::{Classifier, Contributions};
pub use dataset::{Dataset, Split};
pub use error::Error;
pub use folds::{Fold, Folds, Grouping, Links, folds};
pub use interval::interval;
pub use inverse_hessian::InverseHessian;
pub use learner::Learner;
pub use matrix::Matrix;
pub use maxent::{Linear, MaxEnt};
pub use metrics::{Confusion, Metric};
pub use ranking::{OperatingPoint, Target, operating_points, roc_auc};
pub use scaling::Scaling;
pub use significance::{McNemar, PairedTest, holm, mcnemar, paired_t_test};
pub use threshold::Threshold;
pub use trees::{AdaBoost, Ensemble, Forest, Gbt};
