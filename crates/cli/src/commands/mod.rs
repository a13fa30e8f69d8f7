//! One file for each command.

mod annotate;
mod features;
mod list;
mod parser;
mod run;
mod vectors;

/// What samesay can be asked to do.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Run an experiment and write its tables
    Run(run::Args),
    /// Write the features of each pair as CSV
    Features(features::Args),
    /// Tag and parse text, and write CoNLL-U
    Annotate(annotate::Args),
    /// Show the feature sets, learners, corpora and languages, or the columns of one set
    List(list::Args),
    /// Train or score a tagger and parser on a treebank
    Parser(parser::Args),
    /// Train word vectors on plain text
    Vectors(vectors::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Features(args) => features::run(args),
            Self::Annotate(args) => annotate::run(args),
            Self::List(args) => list::run(args),
            Self::Vectors(args) => vectors::run(args),
            Self::Parser(args) => parser::run(args),
        }
    }
}
