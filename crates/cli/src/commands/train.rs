//! `samesay train`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use samesay::{Preset, Trainer};
use samesay_corpus::{self as corpus, Source, check_plain_name};
use samesay_learn::Target;
use samesay_resources::{Destination, Output};
use samesay_runner::{ConfigFile, Plan};

use crate::flags::{LabelFlags, ReadFlags, share};
use crate::output::{Format, complete};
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
    #[arg(long, value_name = "NAME", conflicts_with_all = ["preset", "seed", "ReadFlags", "LabelFlags", "Choices"])]
    system: Option<String>,
    /// If the config is a transfer, the training set to train on, such as news or news+questions
    #[arg(long, value_name = "NAME", requires = "system")]
    training_set: Option<String>,
    /// Let the model tell the first text from the second [default: if the labels name entailment]
    #[arg(long, conflicts_with = "system")]
    ordered: bool,
    /// Give the same answer for a swapped pair, even if the labels name entailment
    #[arg(long, conflicts_with_all = ["system", "ordered"])]
    unordered: bool,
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
    choices: samesay::Choices,
}

pub fn run(args: Args) -> Result<()> {
    let mut config = args.system.as_ref().map(|_| ConfigFile::read(&args.pairs, &[])).transpose()?;
    if let (Some(config), Some(name)) = (&mut config, &args.training_set) {
        config.keep_training_set(name)?;
    }
    let inputs = match &config {
        Some(config) => config.inputs(),
        None => [vec![args.pairs.clone()], args.choices.setup().files()].concat(),
    };
    let destination = Destination::of_argument(Some(&args.output));
    // The scores make way for a model that goes to standard output.
    let prints_scores = destination != Destination::StandardOutput;
    let destinations = if prints_scores { vec![destination, Destination::StandardOutput] } else { vec![destination] };
    let output = Output::open_all(&inputs, &destinations)?.remove(0);
    check_plain_name(&args.output, "a model")?;

    let environment = terminal::environment();
    let (mut trainer, corpus) = match config.zip(args.system) {
        Some((config, name)) => Plan::new(&config, environment)?.trainer(&name)?,
        None => {
            let is_config = args.pairs.extension().is_some_and(|extension| extension == "toml");
            ensure!(!is_config, "say which of the config's systems to train, with --system NAME");
            let (source, label_options) = (Source::Files { train: args.pairs.clone(), test: None }, args.labels.into());
            let corpus = corpus::load(&source, &args.read.into(), &label_options, &environment.store, args.seed)?;
            corpus.notes.iter().for_each(|note| terminal::say(note));
            let ordered = (args.ordered || args.unordered).then_some(args.ordered);
            let (system, setup) = (args.preset.system().with_order(ordered), args.choices.setup());
            (Trainer { system, setup, seed: args.seed, environment, ..Trainer::default() }, corpus)
        }
    };
    trainer.cascade = args.cascade;
    trainer.target = args.target_precision.map(Target::Precision).or(args.target_recall.map(Target::Recall));

    let model = trainer.train(&corpus)?;
    complete(output, |out| Ok(out.write_all(&model.to_bytes())?))?;
    terminal::say(&format!("wrote {destination}; its scores on pairs held out of its training:"));
    if prints_scores {
        args.format.print(model.cross_validation())?;
    } else {
        terminal::say(&args.format.show(model.cross_validation())?);
    }
    if let Some(threshold) = model.threshold() {
        terminal::say(&format!("the threshold is {threshold:.4}; it was chosen on these same held-out pairs"));
    }
    Ok(())
}
