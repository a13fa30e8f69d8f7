//! The choices that all systems on one corpus share.

use std::path::PathBuf;

use samesay_abstractions::EncoderRole;
use samesay_features::Precision;
use samesay_lexicon::Thesaurus;
use serde::{Deserialize, Serialize};

use crate::Asset;

/// In place of word vectors, turns off the language's own.
pub(crate) const NO_VECTORS: &str = "none";

/// The language, and what annotates it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// A language code, such as `en`. Training recognises the language if it is empty.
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

    /// The names or paths that replace the language's own `asset`, if any do. Only a thesaurus can have several.
    pub fn sources(&self, asset: Asset) -> Option<Vec<String>> {
        let one = |source: &Option<String>| source.clone().map(|source| vec![source]);
        match (asset, &self.annotator) {
            (Asset::Parser, AnnotatorChoice::Builtin { model: Some(path) }) => {
                Some(vec![path.to_string_lossy().into()])
            }
            (Asset::Parser, _) => None,
            (Asset::Thesaurus, _) => self.lexicon.thesaurus.clone(),
            (Asset::Vectors, _) => one(&self.lexicon.vectors),
            (Asset::Encoder(EncoderRole::Embed), _) => one(&self.encoders.embed),
            (Asset::Encoder(EncoderRole::Nli), _) => one(&self.encoders.nli),
            (Asset::Encoder(EncoderRole::Finetune), _) => one(&self.encoders.finetune),
        }
    }

    /// Replaces the language's own `asset`.
    pub fn set_sources(&mut self, asset: Asset, mut sources: Vec<String>) {
        match asset {
            Asset::Parser => self.annotator = AnnotatorChoice::Builtin { model: sources.pop().map(PathBuf::from) },
            Asset::Thesaurus => self.lexicon.thesaurus = Some(sources),
            Asset::Vectors => self.lexicon.vectors = sources.pop(),
            Asset::Encoder(EncoderRole::Embed) => self.encoders.embed = sources.pop(),
            Asset::Encoder(EncoderRole::Nli) => self.encoders.nli = sources.pop(),
            Asset::Encoder(EncoderRole::Finetune) => self.encoders.finetune = sources.pop(),
        }
    }

    /// A copy that names each asset's files by absolute path, so that it means the same from any folder.
    pub fn anchored(&self) -> Self {
        let absolute = |source: String| match self.own_file(&source).and_then(|path| std::path::absolute(path).ok()) {
            Some(path) => path.to_string_lossy().into(),
            None => source,
        };
        let mut setup = Self { folder: PathBuf::new(), ..self.clone() };
        for asset in Asset::ALL {
            if let Some(sources) = self.sources(asset) {
                setup.set_sources(asset, sources.into_iter().map(absolute).collect());
            }
        }
        setup
    }

    /// The user's own files and folders among the sources of `asset`.
    pub fn own_files(&self, asset: Asset) -> Vec<PathBuf> {
        self.sources(asset).iter().flatten().filter_map(|source| self.own_file(source)).collect()
    }

    /// The path that `source` stands for, if it is a file or folder of the user's own.
    pub fn own_file(&self, source: &str) -> Option<PathBuf> {
        Some(self.folder.join(source)).filter(|path| !is_name(source) && path.exists())
    }

    /// All the user's own files and folders that it names, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = match &self.annotator {
            AnnotatorChoice::Builtin { .. } => Vec::new(),
            AnnotatorChoice::Conllu { files } => files.iter().map(|path| self.folder.join(path)).collect(),
            AnnotatorChoice::Command { command } => {
                command.iter().map(PathBuf::from).filter(|argument| argument.is_file()).collect()
            }
        };
        files.extend(Asset::ALL.into_iter().flat_map(|asset| self.own_files(asset)));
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
