//! How much each feature adds to a score.

/// A score taken apart. The base and the features add up to it, but for rounding in double precision.
#[derive(Debug, Clone, PartialEq)]
pub struct Contributions {
    /// The score before any feature is looked at, which is the same for every row.
    pub base: f64,
    /// How far each feature moved it.
    pub features: Vec<f64>,
}
