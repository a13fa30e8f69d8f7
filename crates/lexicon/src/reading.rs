//! How the reading of source files has changed between releases.

/// The rules by which files are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A MyThes term with an unknown label is no synonym.
    Current,
    /// Such a term is a synonym, as it was for the models that samesay 0.1.0 trained.
    FirstRelease,
}
