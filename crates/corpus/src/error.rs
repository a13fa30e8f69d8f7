//! Everything that can be wrong with a pair file or its labels.

use std::io;

use samesay_resources::{Advice, Filling, Hint, Setting};

/// Why a format that was left out of the build cannot be read or written.
#[cfg(not(all(feature = "parquet", feature = "xlsx")))]
pub(crate) fn needs_feature(feature: &str) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, format!("this format needs samesay's cargo feature `{feature}`"))
}

/// A file or its labels cannot be used. [`Advice::worded`] gives the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// A named corpus could not be fetched.
    #[error(transparent)]
    Resource(#[from] samesay_resources::Error),
    /// No corpus has this name.
    #[error("there is no corpus `{name}`; choose one of {choices}, or give your own files as `train` and `test`")]
    UnknownCorpus { name: String, choices: String },
    /// The operating system refused.
    #[error("cannot read {file}: {cause}")]
    Io { file: String, cause: io::Error },
    /// The name of a copy asks for a format that cannot be written.
    #[error(transparent)]
    Format(#[from] crate::FormatError),
    /// A copy of the file with fewer rows would not have the same cells.
    #[error("cannot copy the rows of {file} as they are: {cause}")]
    Uncopyable { file: String, cause: io::Error },
    /// No encoding has this name.
    #[error("the encoding `{name}` is unknown")]
    UnknownEncoding { name: String },
    /// The file is in a format that is not read.
    #[error("{file} is {format}, which cannot be read; save it as CSV, TSV, JSON Lines, Parquet or xlsx")]
    Unsupported { file: String, format: &'static str },
    /// A folder that is read as a table holds something else too.
    #[error(
        "{file} is not Parquet, and a folder is read as the parts of one Parquet table; name a single file, or move this one out"
    )]
    StrayPart { file: String },
    /// The file is empty, or holds only a header.
    #[error("{file} has no rows of data: it is empty or holds only a header")]
    Empty { file: String },
    /// Several sheets of a workbook could hold the pairs.
    #[error(
        "{file}: more than one sheet could hold the pairs: {choices}; hide the others, or save one as its own file"
    )]
    AmbiguousSheet { file: String, choices: String },
    /// A line outside the rows of a table is unusable.
    #[error("{file}, line {line}: {fault}")]
    Line { file: String, line: usize, fault: RowFault },
    /// One row is unusable; the rows after it can still be read.
    #[error("{file}, row {row} (line {line}): {fault}")]
    Row { file: String, row: usize, line: usize, fault: RowFault },
    /// A column is given as 0 or as an empty name.
    #[error("`{given}` is no column; give a column's name, or its number counted from 1")]
    InvalidColumn { given: String },
    /// The column that a setting names is not in the file.
    #[error("{file} has no column {column}; {found}")]
    NoSuchColumn { file: String, column: String, setting: Setting, found: String },
    /// A needed column has none of its usual names.
    #[error("{file}: cannot tell which column holds {role}; {found}")]
    ColumnNotFound { file: String, role: &'static str, setting: Setting, found: String },
    /// Several columns could play one role.
    #[error("{file}: more than one column could hold {role}: {choices}")]
    AmbiguousColumn { file: String, role: &'static str, setting: Setting, choices: String },
    /// One column is given two roles that must differ.
    #[error("{file}: the two texts and the label must be three different columns; {found}")]
    SharedColumn { file: String, found: String },
    /// A label map is malformed.
    #[error(
        "the label map's entry `{entry}` {problem}; write it like 0=no,1=yes,2=yes,unsure= (an empty target drops the rows)"
    )]
    InvalidLabelMap { entry: String, problem: &'static str },
    /// The cut-off is not finite, or comes with a positive class.
    #[error("a cutoff is a finite number, and cannot be combined with a positive class")]
    InvalidCutoff,
    /// The comma of a score could be read in two ways.
    #[error("{file}: the comma in the score `{label}` may mark thousands or decimals; write the scores without commas")]
    AmbiguousComma { file: String, label: String },
    /// Regression was combined with an option that makes classes.
    #[error("regression keeps the grades as they are, so it cannot have a cutoff or a positive class")]
    GradesAndClasses,
    /// Every training pair has the same grade.
    #[error("{file}: all {count} labelled rows have the same grade, so there is nothing to learn")]
    OneGrade { file: String, count: usize },
    /// Every row lacks a label or is dropped.
    #[error("{file} has no labelled rows")]
    NoLabels { file: String },
    /// The labels are scores, and no cut-off is given.
    #[error("{file}: the labels are graded scores from {lowest} to {highest}")]
    Graded { file: String, lowest: f64, highest: f64 },
    /// The training file has a single class.
    #[error("{file}: all {count} labelled rows are of the class `{class}`, and training needs two classes")]
    OneClass { file: String, class: String, count: usize },
    /// Too few classes remain once the rows without a label are left out.
    #[error("{cause}. Left out for having no label: {rows}; if a blank stands for a class, fill it in")]
    Unlabelled { cause: Box<Error>, rows: String },
    /// The label column holds something other than classes.
    #[error("{file}: the label column has {count} different values ({examples}), too many to be classes")]
    TooManyClasses { file: String, count: usize, examples: String },
    /// Neither of two classes plainly means "paraphrase".
    #[error("{file}: cannot tell which of the labels {choices} means paraphrase")]
    PositiveUnclear { file: String, choices: String },
    /// One label among zeros and ones seems to be mistyped.
    #[error("{file}: {}", RowFault::StrayLabel(label.clone()))]
    StrayLabel { file: String, label: String },
    /// A file has more classes than a two-class model.
    #[error("{file} has the labels {found}, but the model's classes are {choices}")]
    OtherClasses { file: String, found: String, choices: String },
    /// Settings that make two classes meet a model of more.
    #[error("a cutoff or a positive class makes two classes, but the model's are {choices}")]
    NotTwoClasses { choices: String },
    /// A file's only label means one class as it stands and another under the training options.
    #[error("{file}: cannot tell whether the label `{label}` is meant as in the model's training file or as it stands")]
    LabelUnclear { file: String, label: String, choices: String },
    /// The class named as positive does not occur.
    #[error("{file} has no label `{positive}`; its labels are {choices}")]
    NoSuchPositive { file: String, positive: String, choices: String },
    /// There is no set of translations, or one has fewer than two files.
    #[error(
        r#"`translations` takes sets of two files or more, one file for each translator, such as [["a.0", "a.1"], ["b.0", "b.1"]]"#
    )]
    TooFewTranslations,
    /// Translations of the same sentences differ in length.
    #[error(
        "{first} has {first_lines} lines but {other} has {other_lines}; the files of a set need one line for each source sentence, blank where there is no translation"
    )]
    Unaligned { first: String, first_lines: usize, other: String, other_lines: usize },
    /// The translations cannot fill a training and a test part.
    #[error(
        "the translations have {found} separate sources with two different texts of {min_words} words or more: too few to draw negatives for a training and a test part; add lines, and remove any text that fills many lines, since it merges them"
    )]
    TooFewSources { found: usize, min_words: usize },
    /// Columns are chosen for files that have none.
    #[error("translations have no columns; remove `text_a`, `text_b`, `label`, `id` and `group`")]
    ColumnsOfTranslations,
    /// A list of class names is too short or repeats itself.
    #[error("labels need two or more different classes, but these are: {names}")]
    InvalidClasses { names: String },
}

impl Advice for Error {
    fn hint(&self) -> Option<Hint> {
        use Setting::{Cutoff, Encoding, Label, LabelMap, Positive, Task, TextA, TextB};
        Some(match self {
            Self::Line { fault, .. } | Self::Row { fault, .. } => fault.hint()?,
            Self::Io { cause, .. } => {
                cause.get_ref()?.downcast_ref::<FinalFault>()?.cause.downcast_ref::<RowFault>()?.hint()?
            }
            Self::Unlabelled { cause, .. } => cause.hint()?,
            Self::StrayLabel { label, .. } => RowFault::StrayLabel(label.clone()).hint()?,
            Self::UnknownEncoding { .. } => Hint::new(
                "give {} a name such as utf-8, utf-16le, windows-1252, windows-1251 or shift_jis",
                &[Encoding],
            ),
            Self::NoSuchColumn { setting, .. }
            | Self::ColumnNotFound { setting, .. }
            | Self::AmbiguousColumn { setting, .. } => Hint::new("choose one by name or number with {}", &[*setting]),
            Self::SharedColumn { .. } => Hint::new("check {}, {} and {}", &[TextA, TextB, Label]),
            Self::InvalidCutoff => Hint::new("check {} and {}", &[Cutoff, Positive]),
            Self::GradesAndClasses => Hint::new("check {}, {} and {}", &[Task, Cutoff, Positive]),
            Self::NoLabels { .. } => Hint::new("check {} and {}", &[Label, LabelMap]),
            Self::Graded { .. } => Hint::new(
                "give the lowest score of a paraphrase with {}, name their classes with {}, or learn them as they are with {}",
                &[Cutoff, LabelMap],
            ).with(Task.set_to("regression")),
            Self::OneClass { .. } => {
                Hint::new("add rows of another class, or check {}, {} and {}", &[Label, LabelMap, Cutoff])
            }
            Self::TooManyClasses { .. } => {
                Hint::new("choose another with {}, or merge them with {}", &[Label, LabelMap])
            }
            Self::PositiveUnclear { .. } => Hint::new("name it with {}", &[Positive]),
            Self::NoSuchPositive { .. } => Hint::new("name one of them with {}", &[Positive]),
            Self::OtherClasses { .. } => {
                Hint::new("correct them, or merge or drop some, as {} does for ParaPhraser's loose paraphrases", &[])
                    .with(Filling::Mapping("0".into(), "1".into()))
            }
            Self::NotTwoClasses { .. } => Hint::new("use {} in place of {} and {}", &[LabelMap, Cutoff, Positive]),
            Self::LabelUnclear { choices, .. } => {
                Hint::new("name its class with {}, as one of {}", &[LabelMap]).with(Filling::Text(choices.clone()))
            }
            _ => return None,
        })
    }
}

/// A fault that ends the reading of a file, as the cause of an [`Error::Io`].
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct FinalFault {
    pub line: usize,
    pub cause: Cause,
}

/// A [`RowFault`], or a plain message.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What is wrong with one row or line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum RowFault {
    /// The bytes are not text in the encoding used.
    #[error("this is not {0} text")]
    Undecodable(&'static str),
    /// The text holds the character U+0000.
    #[error("there is a NUL byte here")]
    Nul,
    /// A text's cell holds an object or an array.
    #[error(
        r#"the {0} text is an object or an array, not a string; write one object for each pair (in pandas, `to_json(orient="records")`)"#
    )]
    NestedText(&'static str),
    #[error("a text is `{0}`, which is a formula that failed; correct it or remove the row")]
    FormulaError(String),
    /// A label is unlike all the others.
    #[error("the label `{0}` is unlike the others and looks like a typing slip, a total or a unit")]
    StrayLabel(String),
    /// The line is beyond the limit.
    #[error("the line is longer than {} MB; put one record on each line", crate::limits::MAX_LINE >> 20)]
    TooLong,
    /// The row ends before a column that is needed.
    #[error(
        "column {needed} is needed but the row ends after {found}; complete the row, or put a text that holds a line break in double quotes"
    )]
    TooShort { found: usize, needed: usize },
    /// A separator inside a text has pushed the cells out of their columns.
    #[error(
        "the row has {found} cells where the file has {expected} columns; put a text that holds {delimiter:?} in double quotes"
    )]
    Shifted { found: usize, expected: usize, delimiter: char },
    /// A comma between thousands has cut a text in two.
    #[error("the comma in the number {0} is read as a separator; put a text that holds a comma in double quotes")]
    CutNumber(String),
    /// A workbook holds a formula, but not its result.
    #[error(
        "the formula in cell {0} has no saved value; open the workbook in Excel or LibreOffice and save it, or write the value itself"
    )]
    UnsavedFormula(String),
    /// A cell that rows are compared by is no text.
    #[error("column {0} holds bytes that are not text; choose another column")]
    Binary(usize),
    /// Quotes inside a quoted cell are escaped as in C.
    #[error(r#"a quote inside a quoted cell is written \" here; write it twice ("") instead"#)]
    BackslashQuote,
    /// A row of JSON is malformed, or is no object.
    #[error("this is not a JSON object ({0}); write each pair as one object on a line of its own")]
    NotAnObject(String),
    /// A labelled pair lacks a text.
    #[error("the {0} text is empty; fill it in, or remove the row or its label")]
    EmptyText(&'static str),
    /// A cut-off meets a label that is no number.
    #[error("the labels must be scores, but this one is `{0}`")]
    NotAScore(String),
    /// A test label does not occur in training.
    #[error("the label `{label}` does not occur in the training data, whose labels are {choices}")]
    UnseenLabel { label: String, choices: String },
}

impl Advice for RowFault {
    fn hint(&self) -> Option<Hint> {
        use Setting::{Encoding, LabelMap};
        Some(match self {
            Self::Undecodable(_) => Hint::new(
                "save the file as UTF-8, or name its encoding with {} (such as windows-1252, windows-1251 or utf-16le)",
                &[Encoding],
            ),
            Self::Nul => {
                Hint::new("remove it, or if the file is UTF-16 without a byte order mark, give {} or utf-16be", &[])
                    .with(Encoding.set_to("utf-16le"))
            }
            Self::StrayLabel(label) => {
                Hint::new("correct it, map it to a class with {}, or drop its rows with {}", &[LabelMap])
                    .with(Filling::Mapping(label.clone(), String::new()))
            }
            Self::NotAScore(_) => Hint::new("correct it, or map it with {}", &[LabelMap]),
            Self::UnseenLabel { .. } => Hint::new("correct it, or merge or drop it with {}", &[LabelMap]),
            _ => return None,
        })
    }
}

/// The first few items, joined for a message.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 20;
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The start of a text, in backticks, for a message.
pub(crate) fn excerpt(text: impl AsRef<str>) -> String {
    let text = text.as_ref();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Names the file in an error of the operating system.
pub(crate) fn unreadable(file: &str) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Io { file: file.to_owned(), cause }
}
