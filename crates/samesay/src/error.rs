//! Everything that can go wrong between text and a verdict.

use samesay_features::Need;
use samesay_learn::or_fewer_folds;

use crate::ablation::MOST_COMBINED_SETS;
use crate::{ModelFault, Preset, TextFault};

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
    /// Word vectors have almost none of the text's words.
    #[error(
        "the vectors `{vectors}` cover only {found} of the text's {words} content words, read as {language}; \
         give vectors for the text's language with --vectors or [lexicon], correct --language, \
         or do without them with --vectors none"
    )]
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
    /// A file could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file.
        path: std::path::PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// An output would have destroyed a file.
    #[error(transparent)]
    Output(samesay_resources::OutputError),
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
    /// A model would depend on something other than the text.
    #[error("a model can depend on nothing but the text, so it cannot use {0}")]
    NeedsMoreThanText(String),
    /// A pair has an empty or over-long text.
    #[error("pair {id}: {fault}")]
    Text {
        /// The pair's id, or its row from 1.
        id: String,
        /// What is wrong with it.
        fault: TextFault,
    },
    /// The text is not in the model's language.
    #[error(
        "the text looks like {found}, but the model is for {name}; train one for that language, or insist with --language {code}"
    )]
    WrongLanguage {
        /// What the text looks like.
        found: String,
        /// The name of the model's language.
        name: String,
        /// Its code.
        code: String,
    },
    /// A model was asked to work in a language that is not its own.
    #[error("the model is for `{own}`, not `{given}`; train one for that language, or insist with --language {own}")]
    OtherLanguage {
        /// The model's language.
        own: String,
        /// The user's.
        given: String,
    },
    /// A set that learns from labels was given none.
    #[error("the feature set `{0}` learns from labels, so it cannot be fitted without them")]
    NeedsLabels(String),
    /// The language has no ready-made model.
    #[error(
        "there is no built-in model for {0}; train one with `samesay train`, or insist with --language en or --language ru"
    )]
    NoBuiltIn(String),
    /// No preset has this name.
    #[error("unknown preset `{0}`; choose from {names}", names = Preset::all().map(Preset::name).collect::<Vec<_>>().join(", "))]
    UnknownPreset(String),
    /// A threshold was asked for where there is none.
    #[error("a target precision or recall needs two classes; merge the labels with --label-map or --positive")]
    TargetNeedsTwoClasses,
    /// No threshold gives the precision asked for.
    #[error("no threshold reaches that precision in cross-validation; the most that one reaches is {best:.1}%")]
    UnreachableTarget {
        /// The highest attainable precision, in percent.
        best: f64,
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
    #[error(
        "`ablate` needs 2 feature sets or more, and all combinations at most {MOST_COMBINED_SETS}; this system has {0}"
    )]
    AblationSize(usize),
    /// A fitted set was asked for with nothing to fit it on.
    #[error(
        "the feature set `{0}` is fitted to training pairs, so it needs a model that has it; give one with --model"
    )]
    NeedsModel(String),
    /// A system is left without columns.
    #[error("the system has no features; name at least one set in `features`, and leave some of its columns in")]
    NoFeatures,
    /// A feature needs something that the language lacks.
    #[error("samesay lacks {need} for {language}, for {what}; {}", remedy(*need))]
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
    #[error(
        "the class `{class}` has too few pairs, {count}, for {folds} folds; add pairs of it, remove it, \
         or merge it into another class with --label-map or a config's `label_map`{}", or_fewer_folds(*count)
    )]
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
    /// A text to be mined cannot be judged.
    #[error("line {line}: {fault}")]
    Line {
        /// Its place, from 1.
        line: usize,
        /// What is wrong with it.
        fault: TextFault,
    },
    /// The rows to be mined do not line up.
    #[error("the lists to be mined must have the same number of columns, and a list's columns the same length")]
    UnevenLists,
    /// Mining has no meaning for more classes.
    #[error("mining needs a model of two classes; merge the labels with --label-map when training it")]
    MiningNeedsTwoClasses,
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

impl From<samesay_resources::OutputError> for Error {
    fn from(error: samesay_resources::OutputError) -> Self {
        match error {
            samesay_resources::OutputError::Write { path, source } => Self::Write { path, source },
            refusal => Self::Output(refusal),
        }
    }
}

fn remedy(need: Need) -> &'static str {
    match need {
        Need::Lemmas | Need::Tags | Need::Parse => "give one with --parser or [annotator], or leave the feature out",
        Need::Thesaurus | Need::AnyThesaurus => "give one with --thesaurus or [lexicon], or leave the feature out",
        Need::SentenceEncoder | Need::EntailmentModel => {
            "give one with --embed-model, --nli-model or [encoders], or leave the feature out"
        }
        Need::Vectors | Need::ChosenVectors => "give them with --vectors or [lexicon], or leave the feature out",
    }
}
