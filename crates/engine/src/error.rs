//! Everything that can go wrong between text and a verdict.

use samesay_abstractions::TextFault;
use samesay_features::Need;
use samesay_learn::or_fewer_folds;
use samesay_resources::{Advice, Filling, Hint, Setting};

/// An error. [`Advice::worded`] gives its cause and, where there is one, the fix.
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
    /// Word vectors have almost none of the text's words.
    #[error("the vectors `{vectors}` cover only {found} of the text's {words} content words, read as {language}")]
    UnfitVectors {
        /// Their file or name.
        vectors: String,
        /// The language's name.
        language: String,
        /// The words that were looked up.
        words: usize,
        /// Those that have a vector.
        found: usize,
    },
    /// A pretrained model could not be used.
    #[error("{0}")]
    Pretrained(samesay_features::ModelError),
    /// Fine-tuning was asked of a build without it.
    #[error("this build has no transformers; turn on samesay's cargo feature `encoder`")]
    NoEncoder,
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
    /// A stored scorer is not well formed.
    #[error("{0}")]
    Damaged(&'static str),
    /// A stored scorer reads a column that no feature set has.
    #[error("no feature set has the column `{0}`")]
    UnknownColumn(String),
    /// A pair has an empty or over-long text.
    #[error("pair {id}: {fault}")]
    Text {
        /// The pair's id, or its row from 1.
        id: String,
        /// What is wrong with it.
        fault: TextFault,
    },
    /// A set that learns from labels was given none.
    #[error("the feature set `{0}` learns from labels, so it cannot be fitted without them")]
    NeedsLabels(String),
    /// No preset has this name.
    #[error("unknown preset `{name}`; choose from {}", known.join(", "))]
    UnknownPreset {
        /// The name asked for.
        name: String,
        /// Those that exist.
        known: Vec<&'static str>,
    },
    /// A pattern in `only` or `without` matches nothing.
    #[error("the pattern `{pattern}` matches no column of {sets}; `samesay list SET` shows a set's columns")]
    UnmatchedPattern {
        /// The pattern.
        pattern: String,
        /// The sets that it was tried on.
        sets: String,
    },
    /// A named set holds itself.
    #[error("the set `{0}` is made of itself")]
    SetInItself(String),
    /// An ablation has nothing to vary, or too much.
    #[error("`ablate` needs 2 feature sets or more, and all combinations at most {most}; this system has {count}")]
    AblationSize {
        /// The system's sets.
        count: usize,
        /// The limit.
        most: usize,
    },
    /// A fitted set was asked for with nothing to fit it on.
    #[error("the feature set `{0}` is fitted to training pairs, so it needs a model that has it")]
    NeedsModel(String),
    /// Something that needs classes was asked of regression.
    #[error("{0} needs classes, so it cannot be used in regression")]
    NotForRegression(&'static str),
    /// A system is left without columns.
    #[error("the system has no features; name at least one set in `features`, and leave some of its columns in")]
    NoFeatures,
    /// A system asks both to heed and to ignore the order of the texts.
    #[error("a system cannot be both `ordered` and `symmetric`; remove one of them")]
    OrderedAndSymmetric,
    /// A feature needs something that the language lacks.
    #[error("samesay lacks {need} for {language}, for {what}")]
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
    /// The lower or the upper half of the grades is too small for the folds asked for.
    #[error(
        "{folds} folds each need a pair with a low grade and one with a high grade, but there are only {count} of one kind"
    )]
    FewGrades {
        /// The size of that half.
        count: usize,
        /// How many were asked for.
        folds: usize,
    },
    /// A class is too small for the folds asked for.
    #[error("the class `{class}` has too few pairs, {count}, for {folds} folds")]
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

#[cfg(feature = "encoder")]
impl From<samesay_encoder::Error> for Error {
    fn from(error: samesay_encoder::Error) -> Self {
        Self::Pretrained(error.into())
    }
}

impl Advice for Error {
    fn hint(&self) -> Option<Hint> {
        use Setting::{LabelMap, Language, Model, Vectors};
        Some(match self {
            Self::Corpus(error) => error.hint()?,
            Self::UnfitVectors { .. } => Hint::new(
                "give vectors for the text's language with {}, correct {}, or do without them with {}",
                &[Vectors, Language],
            )
            .with(Vectors.set_to("none")),
            Self::NeedsModel(_) => Hint::new("give one with {}", &[Model]),
            Self::Unavailable { need, .. } => {
                Hint::new("use {} to supply that, or leave the feature out", &[supplier(*need)])
            }
            Self::SmallClass { count, .. } => {
                Hint::new("add pairs of it, remove it, or merge it into another class with {}{}", &[LabelMap])
                    .with(Filling::Text(or_fewer_folds(*count)))
            }
            _ => return None,
        })
    }
}

fn supplier(need: Need) -> Setting {
    match need {
        Need::Lemmas | Need::Tags | Need::Parse => Setting::Parser,
        Need::Thesaurus | Need::AnyThesaurus => Setting::Thesaurus,
        Need::SentenceEncoder => Setting::EmbedModel,
        Need::EntailmentModel => Setting::NliModel,
        Need::Vectors | Need::ChosenVectors => Setting::Vectors,
    }
}
