//! Why an experiment did not run.

use std::io;
use std::path::PathBuf;

use samesay_resources::{Advice, FrontEnd};

/// An error whose message gives the cause and, where there is one, the fix, in terms of a config's keys.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something in the config is wrong.
    #[error("{message}\n{place}")]
    Config {
        /// What is wrong, with the valid choices.
        message: String,
        /// The file and line, with the line's text.
        place: String,
    },
    /// A step shared by all systems failed.
    #[error("{}", .0.worded(FrontEnd::Config))]
    Pipeline(#[from] samesay_engine::Error),
    /// One system failed.
    #[error("system `{name}`: {}", source.worded(FrontEnd::Config))]
    System {
        /// The system's name.
        name: String,
        /// What happened.
        source: Box<samesay_engine::Error>,
    },
    /// A ready-made or saved model failed.
    #[error("system `{name}`: {}", source.worded(FrontEnd::Config))]
    Model {
        /// The system's name.
        name: String,
        /// What happened.
        source: Box<samesay::Error>,
    },
    /// A system that is scored as it is was to be trained.
    #[error("the system `{0}` has `predictions` or a `model`, so there is nothing to train")]
    NotTrainable(String),
    /// No system has this name.
    #[error("no system is called `{name}`; choose from {known}")]
    UnknownSystem {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: String,
    },
    /// A system of a transfer failed on one training set.
    #[error("training on `{name}`: {source}")]
    TrainingSet {
        /// The training set's name.
        name: String,
        /// What happened.
        source: Box<Error>,
    },
    /// No training set of the transfer has this name.
    #[error("no training set is called `{name}`; choose from {known}")]
    UnknownTrainingSet {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: String,
    },
    /// One model was asked of a transfer that has these training sets.
    #[error("this config is a transfer, so say what to train on with --training-set: one of {0}")]
    SeveralTrainingSets(String),
    /// A training set was asked of a config that has only `[data]`.
    #[error("this config has no [transfer], and so no training sets to choose from")]
    NoTransfer,
    /// Errors were asked of a transfer.
    #[error(
        "errors are sampled from one training set and one test set, so this needs a config with [data]; \
         a run of a transfer has every answer in predictions.csv"
    )]
    ErrorsOfTransfer,
    /// The user's own folds cannot be used.
    #[error("the `fold` column {0}; give every training pair one of two folds or more")]
    FoldColumn(String),
    /// The column of tags holds free text.
    #[error("there are over {0} different tags; give each pair the names of its phenomena, with commas between them")]
    TooManyTags(usize),
    /// `--locked` found a difference.
    #[error("this is not the experiment of {}, as {reason}", path.display())]
    Locked {
        /// The lock file.
        path: PathBuf,
        /// What differs.
        reason: String,
    },
    /// The user stopped a feature search.
    #[error("interrupted; the search's path so far is in {}", .0.display())]
    SearchInterrupted(PathBuf),
    /// A file could not be read.
    #[error("cannot read {}: {source}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// The reason.
        source: io::Error,
    },
    /// A result would have destroyed an input or a protected file.
    #[error(transparent)]
    Output(#[from] samesay_resources::OutputError),
    /// The folder of results has files that a run would replace, and that are not as a run left them.
    #[error(
        "{} has files that a run would replace, but that no run wrote or that have changed since: {}; \
         move or remove them, or write the results to another folder",
        folder.display(),
        names.join(", ")
    )]
    ForeignFiles {
        /// The folder of results.
        folder: PathBuf,
        /// The files in it.
        names: Vec<String>,
    },
    /// A result could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The reason.
        source: io::Error,
    },
}
