//! Flags that several commands share.

use std::path::PathBuf;

use samesay::{Choices, Model};
use samesay_corpus::{Column, Columns, LabelMap, LabelOptions, ReadOptions};
use samesay_runner::{ConfigFile, Plan};

use crate::terminal;

/// How a file of pairs is read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading pairs")]
pub struct ReadFlags {
    /// The column of first sentences, by name or numbered from 1
    #[arg(long, value_name = "COLUMN")]
    text_a: Option<Column>,
    /// The column of second sentences
    #[arg(long, value_name = "COLUMN")]
    text_b: Option<Column>,
    /// The column of labels
    #[arg(long, value_name = "COLUMN")]
    label: Option<Column>,
    /// The column that identifies each pair
    #[arg(long, value_name = "COLUMN")]
    id: Option<Column>,
    /// The column of groups, whose pairs stay in one fold
    #[arg(long, value_name = "COLUMN")]
    group: Option<Column>,
    /// The file's encoding, such as windows-1251 [default: UTF-8, or what a byte order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl From<ReadFlags> for ReadOptions {
    fn from(ReadFlags { text_a, text_b, label, id, group, encoding }: ReadFlags) -> Self {
        Self { columns: Columns { text_a, text_b, label, id, group }, encoding, keep: Vec::new() }
    }
}

/// Which experiment.
#[derive(clap::Args)]
pub struct ConfigFlags {
    /// The experiment, a TOML file
    config: PathBuf,
    /// Change one key, such as compare.folds=5 or system.INIT.learner=gbt; may be repeated
    #[arg(long = "override", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
    /// The language of the text, in place of the config's
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Compute everything afresh, and keep nothing for later runs
    #[arg(long)]
    no_cache: bool,
}

impl ConfigFlags {
    pub fn read(&self) -> anyhow::Result<ConfigFile> {
        let mut file = ConfigFile::read(&self.config, &self.overrides)?;
        self.language.iter().for_each(|code| file.set_language(code.clone()));
        Ok(file)
    }

    pub fn plan(&self, file: &ConfigFile) -> anyhow::Result<Plan> {
        let mut environment = terminal::environment();
        environment.cache.take_if(|_| self.no_cache);
        Ok(Plan::new(file, environment)?)
    }
}

/// How labels become classes.
#[derive(clap::Args)]
#[command(next_help_heading = "Labels")]
pub struct LabelFlags {
    /// The label that means "paraphrase"
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    positive: Option<String>,
    /// Count graded scores at or above this as paraphrases
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    cutoff: Option<f64>,
    /// Merge or drop labels: 0=1 merges, and -1= drops
    #[arg(long, value_name = "FROM=TO,...", allow_hyphen_values = true)]
    label_map: Option<LabelMap>,
}

impl From<LabelFlags> for LabelOptions {
    fn from(LabelFlags { positive, cutoff, label_map }: LabelFlags) -> Self {
        Self { positive, cutoff, label_map }
    }
}

/// The language of the text, and the user's own resources for it.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Language")]
pub struct LanguageFlags {
    /// The language of the text, such as en or ru [default: recognised from the words]
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// A tagger and parser from `samesay parser train`
    #[arg(long, value_name = "FILE")]
    parser: Option<PathBuf>,
    /// Thesauri and word families, by name or file, with commas between them
    #[arg(long, value_name = "SOURCES", value_delimiter = ',')]
    thesaurus: Option<Vec<String>>,
    /// Word vectors: navec, a file, a Hugging Face model, or none
    #[arg(long, value_name = "SOURCE")]
    vectors: Option<String>,
    /// The sentence encoder of the set `embed`: a folder or a Hugging Face name
    #[arg(long, value_name = "MODEL")]
    embed_model: Option<String>,
    /// The cross-encoder of the set `nli`
    #[arg(long, value_name = "MODEL")]
    nli_model: Option<String>,
    /// The encoder that the preset `tuned` fine-tunes
    #[arg(long, value_name = "MODEL")]
    finetune_model: Option<String>,
    /// Run transformers in 32-bit floats, and not in 8-bit integers
    #[arg(long)]
    f32: bool,
    /// More negation words, with commas between them
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    negations: Vec<String>,
}

impl LanguageFlags {
    pub fn choices(&self) -> Choices {
        let Self { language, parser, thesaurus, vectors, embed_model, nli_model, finetune_model, f32, negations } =
            self.clone();
        Choices { language, parser, thesaurus, vectors, embed_model, nli_model, finetune_model, f32, negations }
    }

    /// The files that the flags name, which no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        self.choices().setup().files()
    }
}

/// Which model answers.
#[derive(clap::Args)]
#[command(mut_arg("negations", |arg| arg.hide(true).conflicts_with("model").requires("model")))]
#[command(mut_args(|arg| if ["parser", "thesaurus", "vectors", "embed_model", "nli_model", "finetune_model"].contains(&arg.get_id().as_str()) { arg.requires("model") } else { arg }))]
pub struct ModelFlags {
    /// A file from `samesay train` [default: the built-in English or Russian model]
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageFlags,
}

impl ModelFlags {
    /// The model's file, and those that the user's `own` model reads.
    pub fn files(&self, own: Option<&Model>) -> Vec<PathBuf> {
        self.model.iter().cloned().chain(own.into_iter().flat_map(Model::files)).collect()
    }

    /// The user's own model, if one was given.
    pub fn own(&self) -> anyhow::Result<Option<Model>> {
        let open = |path| self.language.choices().open_model(path, terminal::environment());
        Ok(self.model.as_deref().map(open).transpose()?)
    }

    /// The user's `own` model, or else the built-in one for `texts`.
    pub fn or_built_in(&self, own: Option<Model>, texts: &[&str]) -> anyhow::Result<Model> {
        Ok(own.map_or_else(|| self.language.choices().built_in(texts, terminal::environment()), Ok)?)
    }

    pub fn choices(&self) -> Choices {
        self.language.choices()
    }
}

/// Parses a share, such as `0.95` or `95%`.
pub fn share(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('%').map_or_else(|| text.parse(), |percent| percent.parse().map(|n: f64| n / 100.0));
    number
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "give a share from 0 to 1, such as 0.95 or 95%".into())
}
