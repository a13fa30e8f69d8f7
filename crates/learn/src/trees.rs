//! Ensembles of decision trees: three learners that grow them with hessboost, and the plain data they leave.

mod adaboost;
mod ensemble;
mod forest;
mod gbt;
mod grower;
mod regression;
mod tree;

pub use adaboost::AdaBoost;
pub use ensemble::Ensemble;
pub use forest::Forest;
pub use gbt::Gbt;
