//! The choices that all systems on one corpus share.

use std::path::{Path, PathBuf};

use samesay_features::Precision;
use samesay_lexicon::Thesaurus;
use serde::{Deserialize, Serialize};

/// In place of word vectors, turns off the language's own.
pub(crate) const NO_VECTORS: &str = "none";

/// The language, and what annotates it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// A language code, such as `en`. A [`crate::Trainer`] recognises the language if it is empty.
    pub language: String,
    /// Where tags, lemmas and parses come from.
    #[serde(default)]
    pub annotator: AnnotatorChoice,
    /// The thesaurus and word vectors.
    #[serde(default)]
    pub lexicon: LexiconChoice,
    /// The transformers.
    #[serde(default)]
    pub encoders: EncoderChoice,
    /// What the paths above are relative to.
    #[serde(skip)]
    pub folder: PathBuf,
}

impl Setup {
    /// A language with everything that is bundled for it.
    pub fn new(language: impl Into<String>) -> Self {
        Self { language: language.into(), ..Self::default() }
    }

    /// The same with every file named by its absolute path, so that it means the same from any folder.
    pub fn anchored(&self) -> Self {
        let absolute = |path: &Path| std::path::absolute(self.folder.join(path)).unwrap_or_else(|_| path.into());
        let mut setup = Self { folder: PathBuf::new(), ..self.clone() };
        if let AnnotatorChoice::Builtin { model: Some(path) } = &mut setup.annotator {
            *path = absolute(path);
        }
        let sources = setup.lexicon.thesaurus.iter_mut().flatten().chain(&mut setup.lexicon.vectors);
        let sources = sources.chain(setup.encoders.by_purpose().into_iter().flat_map(|(_, name)| name));
        for source in sources.filter(|source| self.folder.join(source).exists() && !is_name(source)) {
            *source = absolute(source.as_ref()).to_string_lossy().into();
        }
        setup
    }

    /// The user's own files and folders that it names, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = match &self.annotator {
            AnnotatorChoice::Builtin { model } => model.iter().map(|path| self.folder.join(path)).collect(),
            AnnotatorChoice::Conllu { files } => files.iter().map(|path| self.folder.join(path)).collect(),
            AnnotatorChoice::Command { command } => {
                command.iter().map(PathBuf::from).filter(|argument| argument.is_file()).collect()
            }
        };
        let EncoderChoice { embed, nli, finetune, .. } = &self.encoders;
        let sources = self.lexicon.thesaurus.iter().flatten();
        let sources = sources.chain([&self.lexicon.vectors, embed, nli, finetune].into_iter().flatten());
        let paths = sources.filter(|source| !is_name(source)).map(|source| self.folder.join(source));
        files.extend(paths.filter(|path| path.exists()));
        files
    }
}

/// A name wins over a file that is called the same.
fn is_name(source: &str) -> bool {
    ["navec", NO_VECTORS].contains(&source) || Thesaurus::NAMES.iter().any(|&(name, _)| name == source)
}

/// Replacements for the language's own thesaurus and word vectors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LexiconChoice {
    /// The names or files of thesauri and word families, which are merged.
    pub thesaurus: Option<Vec<String>>,
    /// A name, a file or a Hugging Face model.
    pub vectors: Option<String>,
    /// Negation words, on top of the language's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub negations: Vec<String>,
}

/// Replacements for the language's own transformers: folders, or Hugging Face names with an optional `@revision`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EncoderChoice {
    /// The sentence encoder of the set `embed`.
    pub embed: Option<String>,
    /// The cross-encoder of the set `nli`.
    pub nli: Option<String>,
    /// The encoder that is fine-tuned.
    pub finetune: Option<String>,
    /// How they compute.
    pub precision: Precision,
}

impl EncoderChoice {
    pub(crate) fn by_purpose(&mut self) -> [(&'static str, &mut Option<String>); 3] {
        [("embed", &mut self.embed), ("nli", &mut self.nli), ("finetune", &mut self.finetune)]
    }
}

/// A dependency-parse adapter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum AnnotatorChoice {
    /// samesay's own tagger and parser.
    Builtin {
        /// Weights from `samesay parser train`, in place of the language's bundled ones.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        model: Option<PathBuf>,
    },
    /// Parses made beforehand.
    Conllu {
        /// CoNLL-U files that hold every sentence between them.
        files: Vec<PathBuf>,
    },
    /// A program that turns lines into CoNLL-U.
    Command {
        /// The program and its arguments.
        command: Vec<String>,
    },
}

impl Default for AnnotatorChoice {
    fn default() -> Self {
        Self::Builtin { model: None }
    }
}
