//! Why a list cannot be mined.

use samesay_abstractions::TextFault;

/// An error of mining itself, as against one of its verifier.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A text cannot be judged.
    #[error("line {line}: {fault}")]
    Line {
        /// Its place, from 1.
        line: usize,
        /// What is wrong with it.
        fault: TextFault,
    },
    /// The rows do not line up.
    #[error("the lists to be mined must have the same number of columns, and a list's columns the same length")]
    UnevenLists,
    /// No threshold gives the precision asked for. It holds the highest that one gives, in percent.
    #[error("no threshold reaches that precision on the labelled pairs; the most that one reaches is {0:.1}%")]
    UnreachableTarget(f64),
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
}
