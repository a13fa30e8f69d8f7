//! Flags that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use samesay::{Choices, Model, Task};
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
    /// With regression, graded scores are learned and predicted as they are [default: classification]
    #[arg(long, value_parser = PossibleValuesParser::new(["classification", "regression"]).map(task))]
    task: Option<Task>,
}

fn task(name: String) -> Task {
    if name == "regression" { Task::Regression } else { Task::Classification }
}

impl From<LabelFlags> for LabelOptions {
    fn from(LabelFlags { positive, cutoff, label_map, task }: LabelFlags) -> Self {
        Self { positive, cutoff, label_map, task }
    }
}

/// Which model answers.
#[derive(clap::Args)]
#[command(mut_arg("negations", |arg| arg.hide(true).conflicts_with("model").requires("model")))]
#[command(mut_args(needing_a_model))]
pub struct ModelFlags {
    /// A file from `samesay train`, or fast, the built-in English or Russian model [default: fast]
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    #[command(flatten)]
    pub choices: Choices,
}

/// Resources can only be those of the user's own model.
fn needing_a_model(arg: clap::Arg) -> clap::Arg {
    let is_resource =
        arg.get_help_heading() == Some("Language") && !["language", "f32"].contains(&arg.get_id().as_str());
    if is_resource { arg.requires("model") } else { arg }
}

impl ModelFlags {
    /// The model's file, and those that the user's `own` model reads.
    pub fn files(&self, own: Option<&Model>) -> Vec<PathBuf> {
        own.map(|model| self.model.iter().cloned().chain(model.files()).collect()).unwrap_or_default()
    }

    /// The user's own model, if one was given.
    pub fn own(&self) -> anyhow::Result<Option<Model>> {
        let Some(name) = &self.model else { return Ok(None) };
        Ok(self.choices.own_model(name, &terminal::environment())?)
    }

    /// The user's `own` model, or else the built-in one for `texts`.
    pub fn or_built_in(&self, own: Option<Model>, texts: &[&str]) -> anyhow::Result<Model> {
        Ok(own.map_or_else(|| self.choices.built_in(texts, &terminal::environment()), Ok)?)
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
