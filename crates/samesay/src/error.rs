//! Everything that can go wrong between text and a verdict.

use samesay_features::Need;

/// An error whose message gives the cause and, where there is one, the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A pair file could not be read.
    #[error(transparent)]
    Corpus(Box<samesay_corpus::Error>),
    /// A resource could not be had.
    #[error(transparent)]
    Resource(#[from] samesay_resources::Error),
    /// Text could not be annotated.
    #[error(transparent)]
    Annotation(#[from] samesay_depparse::Error),
    /// A thesaurus could not be opened.
    #[error(transparent)]
    Thesaurus(Box<samesay_lexicon::Error>),
    /// Word vectors could not be opened.
    #[error(transparent)]
    Vectors(Box<samesay_vectors::Error>),
    /// The language is not known.
    #[error(transparent)]
    Language(#[from] samesay_abstractions::UnknownLanguage),
    /// A feature set is not known.
    #[error(transparent)]
    Registry(#[from] samesay_features::Error),
    /// A learner could not be fitted.
    #[error(transparent)]
    Learn(#[from] samesay_learn::Error),
    /// Feature selection failed.
    #[error(transparent)]
    Selection(#[from] samesay_selection::Error),
    /// A file could not be read.
    #[error("cannot read {}: {source}", path.display())]
    Read {
        /// The file.
        path: std::path::PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// A pattern in `only` or `without` matches nothing.
    #[error("the pattern `{pattern}` matches no column of {sets}; `samesay list SET` shows a set's columns")]
    UnmatchedPattern {
        /// The pattern.
        pattern: String,
        /// The sets that it was tried on.
        sets: String,
    },
    /// A system is left without columns.
    #[error("the system has no features; name at least one set in `features`, and leave some of its columns in")]
    NoFeatures,
    /// A feature needs something that the language lacks.
    #[error("{what} needs {need}, and samesay has none for {language}; {}", remedy(*need))]
    Unavailable {
        /// The column or option.
        what: String,
        /// What it needs.
        need: Need,
        /// The language's name.
        language: String,
    },
    /// A feature set broke its promise of one finite value for each column.
    #[error("the feature set `{set}` did not give {columns} finite values for pair {id}")]
    BadFeatures {
        /// The set's name.
        set: String,
        /// How many columns it declares.
        columns: usize,
        /// The pair's id.
        id: String,
    },
    /// A class is too small for the folds asked for.
    #[error("the class `{class}` has {count} pairs, fewer than the {folds} folds; add pairs or ask for fewer folds")]
    SmallClass {
        /// The class's name.
        class: String,
        /// Its size.
        count: usize,
        /// The number of folds.
        folds: usize,
    },
    /// There is nothing to tell apart.
    #[error("all {count} training pairs are of the class `{class}`; learning needs pairs of two classes or more")]
    OneClass {
        /// The class's name.
        class: String,
        /// Its size.
        count: usize,
    },
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// The user asked to stop during feature selection, which had come this far.
    #[error("interrupted during feature selection")]
    SearchInterrupted(Box<samesay_selection::Outcome>),
}

impl From<samesay_corpus::Error> for Error {
    fn from(error: samesay_corpus::Error) -> Self {
        Self::Corpus(Box::new(error))
    }
}

fn remedy(need: Need) -> &'static str {
    match need {
        Need::Lemmas | Need::Tags | Need::Parse => "give one with --parser or [annotator], or leave the feature out",
        Need::Thesaurus => "give one with --thesaurus or [lexicon], or leave the feature out",
        Need::Vectors => "give them with --vectors or [lexicon], or leave the feature out",
    }
}
