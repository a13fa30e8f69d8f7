//! What can go wrong during feature selection.

/// Why a search could not run.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// A setting is out of range.
    #[error("`{key}` in `select` must be {expected}, not {found}")]
    Setting {
        /// The setting's name.
        key: &'static str,
        /// What it may be.
        expected: &'static str,
        /// What it is.
        found: String,
    },
    /// There are no columns to choose from.
    #[error("there are no features to select from; add a feature set")]
    NoColumns,
    /// The folds are missing or do not describe the same problem.
    #[error("selection needs at least one fold, each with held-out rows and the same features and classes")]
    Splits,
    /// The caller asked a scorer to stop. A search turns this into an outcome.
    #[error("interrupted")]
    Interrupted,
    /// The learner refused the data.
    #[error(transparent)]
    Learn(#[from] samesay_learn::Error),
}
