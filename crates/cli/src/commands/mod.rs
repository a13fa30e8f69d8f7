//! One file for each command.

mod annotate;
mod compare;
mod completions;
mod configs;
mod evaluate;
mod features;
mod list;
mod mine;
mod parser;
mod predict;
mod run;
mod train;
mod vectors;
mod workbench;

/// What samesay can be asked to do.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Say whether two sentences say the same thing, and why
    Compare(compare::Args),
    /// Train a model on labelled pairs, and score it by cross-validation
    Train(train::Args),
    /// Write a prediction for each pair of a file
    Predict(predict::Args),
    /// Score a model on labelled pairs
    Evaluate(evaluate::Args),
    /// Find the paraphrases in a list of texts
    Mine(mine::Args),
    /// Run an experiment and write its tables
    Run(run::Args),
    /// Write out the bundled configs, with the papers' published figures
    Configs(configs::Args),
    /// Write a commented starting config for a file of pairs
    Init(workbench::InitArgs),
    /// Validate a config, and show its data and systems
    Check(crate::flags::ConfigFlags),
    /// Export an experiment's pairs with their stable ids
    Pairs(workbench::PairsArgs),
    /// Export a sample of an experiment's errors, to be tagged
    Errors(workbench::ErrorsArgs),
    /// Write the features of each pair as a table
    Features(features::Args),
    /// Tag and parse text, and write CoNLL-U
    Annotate(annotate::Args),
    /// Show the feature sets, learners, corpora and languages, or the columns of one set
    List(list::Args),
    /// Train or score a tagger and parser on a treebank
    Parser(parser::Args),
    /// Train word vectors on plain text
    Vectors(vectors::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Compare(args) => compare::run(args),
            Self::Train(args) => train::run(args),
            Self::Predict(args) => predict::run(args),
            Self::Evaluate(args) => evaluate::run(args),
            Self::Mine(args) => mine::run(args),
            Self::Run(args) => run::run(args),
            Self::Configs(args) => configs::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Init(args) => workbench::init(args),
            Self::Check(args) => workbench::check(args),
            Self::Pairs(args) => workbench::pairs(args),
            Self::Errors(args) => workbench::errors(args),
            Self::Features(args) => features::run(args),
            Self::Annotate(args) => annotate::run(args),
            Self::List(args) => list::run(args),
            Self::Vectors(args) => vectors::run(args),
            Self::Parser(args) => parser::run(args),
        }
    }
}
