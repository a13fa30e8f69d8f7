//! Advice that names a setting, which each front end spells in its own way.

use std::fmt::Display;

/// Where the user gives settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontEnd {
    /// As flags: `--label-map`.
    Command,
    /// As keyword arguments: `label_map`.
    Python,
    /// As an experiment's keys: `data.label_map`.
    Config,
}

/// Something that the user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its flag")]
pub enum Setting {
    TextA,
    TextB,
    Label,
    Id,
    Group,
    Column,
    Within,
    Keep,
    Encoding,
    LabelMap,
    Positive,
    Cutoff,
    Task,
    Language,
    Parser,
    Thesaurus,
    Vectors,
    EmbedModel,
    NliModel,
    Model,
    Neighbours,
    OnError,
    Unordered,
}

impl Setting {
    /// This setting with a value, for a hole in a [`Hint`].
    pub fn set_to(self, value: &str) -> Filling {
        Filling::Value(self, value.into())
    }

    fn name(self, front_end: FrontEnd) -> &'static str {
        // What a config cannot set keeps its flag.
        let (flag, keyword, key) = match self {
            Self::TextA => ("--text-a", "text_a", "data.text_a"),
            Self::TextB => ("--text-b", "text_b", "data.text_b"),
            Self::Label => ("--label", "labels", "data.label"),
            Self::Id => ("--id", "id", "data.id"),
            Self::Group => ("--group", "groups", "data.group"),
            Self::Column => ("--column", "column", "--column"),
            Self::Within => ("--within", "within", "--within"),
            Self::Keep => ("--keep", "keep", "--keep"),
            Self::Encoding => ("--encoding", "encoding", "data.encoding"),
            Self::LabelMap => ("--label-map", "label_map", "data.label_map"),
            Self::Positive => ("--positive", "positive", "data.positive"),
            Self::Cutoff => ("--cutoff", "cutoff", "data.cutoff"),
            Self::Task => ("--task", "task", "data.task"),
            Self::Language => ("--language", "language", "data.language"),
            Self::Parser => ("--parser", "parser", "annotator.model"),
            Self::Thesaurus => ("--thesaurus", "thesaurus", "lexicon.thesaurus"),
            Self::Vectors => ("--vectors", "vectors", "lexicon.vectors"),
            Self::EmbedModel => ("--embed-model", "embed_model", "encoders.embed"),
            Self::NliModel => ("--nli-model", "nli_model", "encoders.nli"),
            Self::Model => ("--model", "model", "--model"),
            Self::Neighbours => ("--neighbours", "neighbours", "--neighbours"),
            Self::OnError => ("--on-error", "on_error", "--on-error"),
            Self::Unordered => ("--unordered", "ordered=False", "ordered = false"),
        };
        match front_end {
            FrontEnd::Command => flag,
            FrontEnd::Python => keyword,
            FrontEnd::Config => key,
        }
    }
}

/// What goes in a hole of a [`Hint`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filling {
    /// A setting's name.
    Name(Setting),
    /// A setting with a value.
    Value(Setting, String),
    /// The label map with one entry, from a label to its class. An empty class drops the rows.
    Mapping(String, String),
    /// Text that is the same everywhere.
    Text(String),
}

impl Filling {
    fn worded(&self, front_end: FrontEnd) -> String {
        let map = Setting::LabelMap.name(front_end);
        match (self, front_end) {
            (Self::Name(setting), FrontEnd::Command) => setting.name(front_end).into(),
            (Self::Name(setting), _) => format!("`{}`", setting.name(front_end)),
            (Self::Value(setting, value), FrontEnd::Command) => format!("{} {value}", setting.name(front_end)),
            (Self::Value(setting, value), FrontEnd::Python) => format!("`{}={value:?}`", setting.name(front_end)),
            (Self::Value(setting, value), FrontEnd::Config) => format!("`{} = {value:?}`", setting.name(front_end)),
            (Self::Mapping(label, class), FrontEnd::Command) => format!("{map} {label}={class}"),
            (Self::Mapping(label, class), FrontEnd::Python) => format!("`{map}={{{label:?}: {class:?}}}`"),
            (Self::Mapping(label, class), FrontEnd::Config) => format!("`{map} = {{ {label:?} = {class:?} }}`"),
            (Self::Text(text), _) => text.clone(),
        }
    }
}

/// Advice with a hole, written `{}`, for each setting that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    advice: &'static str,
    fillings: Vec<Filling>,
}

impl Hint {
    /// Advice whose first holes hold the names of `settings`.
    pub fn new(advice: &'static str, settings: &[Setting]) -> Self {
        Self { advice, fillings: settings.iter().copied().map(Filling::Name).collect() }
    }

    /// Fills the next hole.
    pub fn with(mut self, filling: Filling) -> Self {
        self.fillings.push(filling);
        self
    }

    /// The advice in the words of `front_end`.
    pub fn worded(&self, front_end: FrontEnd) -> String {
        let mut fillings = self.fillings.iter().map(|filling| filling.worded(front_end));
        self.advice.split("{}").map(|words| words.to_owned() + &fillings.next().unwrap_or_default()).collect()
    }

    /// `cause`, and then the advice in the words of `front_end`.
    pub fn after(&self, cause: impl Display, front_end: FrontEnd) -> String {
        format!("{cause}; {}", self.worded(front_end))
    }
}

/// An error that a setting may mend. Its `Display` names no setting.
pub trait Advice: Display {
    /// What to set, if that would help.
    fn hint(&self) -> Option<Hint>;

    /// The whole message: the cause, and any hint in the words of `front_end`.
    fn worded(&self, front_end: FrontEnd) -> String {
        self.hint().map_or_else(|| self.to_string(), |hint| hint.after(self, front_end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_end_has_its_words_and_the_users_text_stays() {
        let hint = Hint::new("check {}, {} or {}.", &[Setting::Label])
            .with(Setting::Language.set_to("en"))
            .with(Filling::Mapping("--label {}".into(), String::new()));
        for (front_end, expected) in [
            (FrontEnd::Command, "check --label, --language en or --label-map --label {}=."),
            (FrontEnd::Python, r#"check `labels`, `language="en"` or `label_map={"--label {}": ""}`."#),
            (
                FrontEnd::Config,
                r#"check `data.label`, `data.language = "en"` or `data.label_map = { "--label {}" = "" }`."#,
            ),
        ] {
            assert_eq!(hint.worded(front_end), expected);
        }
    }
}
