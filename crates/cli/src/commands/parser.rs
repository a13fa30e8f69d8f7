//! `samesay parser`: train and score the built-in tagger and parser.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::anyhow;
use samesay_depparse::{Accuracy, Model, conllu};
use samesay_resources::write_atomically;

/// Train or score a tagger and dependency parser
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Train a tagger, lemmatiser and parser on treebanks of any language
    Train {
        /// CoNLL-U files
        #[arg(required = true, value_name = "TREEBANK")]
        treebanks: Vec<PathBuf>,
        /// Where to write the model
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Seed of the order of examples
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Print UPOS, lemma, UAS and LAS scores, with the treebank's own tokens
    Evaluate {
        /// A CoNLL-U file
        treebank: PathBuf,
        /// A trained model [default: the built-in English one]
        #[arg(long, value_name = "FILE")]
        parser: Option<PathBuf>,
    },
}

/// Runs the subcommand.
pub fn run(args: Args) -> anyhow::Result<()> {
    match args.action {
        Action::Train { treebanks, output, seed } => {
            let mut sentences = Vec::new();
            for treebank in &treebanks {
                sentences.extend(conllu::read_file(treebank)?);
            }
            write_atomically(&output, Model::train(&sentences, seed)?.to_bytes())
                .map_err(|cause| anyhow!("cannot write {}: {cause}", output.display()))
        }
        Action::Evaluate { treebank, parser } => {
            let model = match parser {
                Some(path) => Model::open(&path)?.into(),
                None => Model::english(),
            };
            let accuracy = Accuracy::of(&model, &conllu::read_file(&treebank)?)?;
            Ok(writeln!(io::stdout(), "{accuracy}")?)
        }
    }
}
