//! `samesay train`

use std::path::PathBuf;

use anyhow::{Context, Result};
use samesay::{Preset, Trainer};
use samesay_corpus::{self as corpus, Source};
use samesay_learn::Target;
use samesay_runner::{ConfigFile, Plan};

use crate::flags::{LabelFlags, LanguageFlags, ReadFlags, share};
use crate::output::{Format, write_to};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// A file of labelled pairs, - for standard input, or with --system an experiment's config
    pairs: PathBuf,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// The system to train; `samesay list` shows the presets
    #[arg(long, default_value_t)]
    preset: Preset,
    /// Train this system of the config, on the config's training pairs
    #[arg(long, value_name = "NAME", conflicts_with_all = ["preset", "seed", "ReadFlags", "LabelFlags", "LanguageFlags"])]
    system: Option<String>,
    /// Choose the threshold that gives this precision in cross-validation, such as 0.95
    #[arg(long, value_name = "SHARE", value_parser = share, conflicts_with = "target_recall")]
    target_precision: Option<f64>,
    /// Choose the threshold that gives this recall in cross-validation
    #[arg(long, value_name = "SHARE", value_parser = share)]
    target_recall: Option<f64>,
    /// Let the fast model answer where it is sure, at this loss of held-out accuracy at most, such as 0.01
    #[arg(long, value_name = "LOSS", value_parser = share)]
    cascade: Option<f64>,
    /// All randomness comes from it
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How to print the cross-validated scores
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    labels: LabelFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

pub fn run(args: Args) -> Result<()> {
    let environment = terminal::environment();
    let (mut trainer, corpus) = match &args.system {
        Some(name) => Plan::new(&ConfigFile::read(&args.pairs, &[])?, environment)?.trainer(name)?,
        None => {
            let is_config = args.pairs.extension().is_some_and(|extension| extension == "toml");
            anyhow::ensure!(!is_config, "say which of the config's systems to train, with --system NAME");
            let (source, label_options) = (Source::Files { train: args.pairs.clone(), test: None }, args.labels.into());
            let corpus = corpus::load(&source, &args.read.into(), &label_options, &environment.store, args.seed)?;
            corpus.notes.iter().for_each(|note| terminal::say(note));
            let (system, setup) = (args.preset.system(), args.language.choices().setup());
            (Trainer { system, setup, label_options, seed: args.seed, environment, ..Trainer::default() }, corpus)
        }
    };
    trainer.cascade = args.cascade;
    trainer.target = args.target_precision.map(Target::Precision).or(args.target_recall.map(Target::Recall));
    anyhow::ensure!(
        args.output.as_os_str() != "-",
        "the model needs a file of its own, as the scores go to standard output"
    );

    // The output is opened first, so that a wrong path fails before the work is done.
    let mut trained = None;
    write_to(Some(&args.output), &args.language.paths().chain([&*args.pairs]).collect::<Vec<_>>(), |file| {
        Ok(file.write_all(&trained.insert(trainer.train(&corpus)?).to_bytes())?)
    })?;
    let model = trained.context("nothing was trained")?;
    terminal::say(&format!("wrote {}; its scores on pairs held out of its training:", args.output.display()));
    args.format.print(model.cross_validation())?;
    if let Some(threshold) = model.threshold() {
        terminal::say(&format!("the threshold is {threshold:.4}; it was chosen on these same held-out pairs"));
    }
    Ok(())
}
