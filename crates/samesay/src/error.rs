//! Everything that can go wrong in training, opening and asking a model.

use samesay_resources::{Advice, Hint, Setting};

/// An error. [`Advice::worded`] gives its cause and, where there is one, the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading pairs, computing features or fitting failed.
    #[error(transparent)]
    Engine(#[from] samesay_engine::Error),
    /// A list could not be mined.
    #[error(transparent)]
    Mining(#[from] samesay_mining::Error),
    /// A row to be judged has a fault.
    #[error("row {}: {fault}", position + 1)]
    Row {
        /// Its place, from 0.
        position: usize,
        /// What is wrong with it.
        fault: String,
    },
    /// An output could not be written, or would have destroyed a file.
    #[error(transparent)]
    Output(#[from] samesay_resources::OutputError),
    /// An output's name promises another format.
    #[error(transparent)]
    OutputName(#[from] samesay_corpus::FormatError),
    /// A model file cannot be used.
    #[error("cannot use the model {name}: {fault}")]
    Model {
        /// The file.
        name: String,
        /// What is wrong with it.
        fault: Box<ModelFault>,
    },
    /// A name is neither a ready-made model's nor a file's.
    #[error("there is no model called `{name}`; give `fast`, or a file from `samesay train`")]
    UnknownModel {
        /// The name.
        name: String,
        /// Why it is no file.
        source: std::io::Error,
    },
    /// A ready-made model was given the user's resources.
    #[error("a ready-made model has its own parser, thesaurus and vectors; others go with a model file")]
    ReadyMadeResources,
    /// A model would depend on something other than the text.
    #[error("a model can depend on nothing but the text, so it cannot use {0}")]
    NeedsMoreThanText(String),
    /// The text is not in the model's language.
    #[error("the text looks like {found}, but the model is for {name}")]
    WrongLanguage {
        /// What the text looks like.
        found: String,
        /// The name of the model's language.
        name: String,
        /// Its code.
        code: String,
    },
    /// A model was asked to work in a language that is not its own.
    #[error("the model is for `{own}`, not `{given}`")]
    OtherLanguage {
        /// The model's language.
        own: String,
        /// The user's.
        given: String,
    },
    /// The language has no ready-made model.
    #[error("there is no built-in model for {0}")]
    NoBuiltIn(String),
    /// A threshold was asked for where there is none.
    #[error("a target precision or recall needs two classes")]
    TargetNeedsTwoClasses,
    /// No threshold gives the precision asked for.
    #[error("no threshold reaches that precision in cross-validation; the most that one reaches is {best:.1}%")]
    UnreachableTarget {
        /// The highest attainable precision, in percent.
        best: f64,
    },
    /// Mining has no meaning for more classes.
    #[error("mining needs a model of two classes")]
    MiningNeedsTwoClasses,
}

impl Advice for Error {
    fn hint(&self) -> Option<Hint> {
        use Setting::{LabelMap, Language, OnError, Positive};
        Some(match self {
            Self::Engine(error) => error.hint()?,
            Self::Row { .. } => Hint::new("{} would carry on past it", &[]).with(OnError.set_to("skip")),
            Self::WrongLanguage { code, .. } | Self::OtherLanguage { own: code, .. } => {
                Hint::new("train one for that language, or insist with {}", &[]).with(Language.set_to(code))
            }
            Self::NoBuiltIn(_) => Hint::new("train one with `samesay train`, or insist with {} or {}", &[])
                .with(Language.set_to("en"))
                .with(Language.set_to("ru")),
            Self::TargetNeedsTwoClasses => Hint::new("merge the labels with {} or {}", &[LabelMap, Positive]),
            Self::MiningNeedsTwoClasses => Hint::new("merge the labels with {} when training it", &[LabelMap]),
            _ => return None,
        })
    }
}

impl From<samesay_corpus::Error> for Error {
    fn from(error: samesay_corpus::Error) -> Self {
        Self::Engine(error.into())
    }
}

impl From<samesay_abstractions::UnknownLanguage> for Error {
    fn from(error: samesay_abstractions::UnknownLanguage) -> Self {
        Self::Engine(error.into())
    }
}

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelFault {
    /// It does not start as a model does.
    #[error("it is not a samesay model; `samesay train` writes one")]
    NotAModel,
    /// A later release wrote it.
    #[error("it has format {found}, which is newer than this samesay's format {known}; upgrade samesay")]
    Newer {
        /// The file's format.
        found: u32,
        /// The newest that this release reads.
        known: u32,
    },
    /// Its bytes have changed.
    #[error("it is damaged ({0}); copy it again or retrain it")]
    Damaged(String),
    /// It reads a column that no feature set has.
    #[error("it reads the column `{0}`, which no feature set here has; upgrade samesay, or register the set")]
    UnknownColumn(String),
    /// Something that it was trained with is no longer the same.
    #[error("it was trained with another {asset} ({saved}, now {current}); restore that or retrain the model")]
    Changed {
        /// What has changed.
        asset: samesay_engine::Asset,
        /// Its checksum in the model.
        saved: String,
        /// Its checksum here.
        current: String,
    },
}
