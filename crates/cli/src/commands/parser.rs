//! `samesay parser`: train and score the built-in tagger and parser.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::bail;
use samesay::abstractions::Language;
use samesay_corpus::check_plain_name;
use samesay_depparse::{Accuracy, BundledParser, Model, conllu};
use samesay_resources::{Destination, Output};

use crate::output::{complete, guard_printing};
use crate::terminal;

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
        /// The treebank's language: any code. With `ru`, tags, lemmas and cases come from the built-in
        /// Russian dictionary
        #[arg(long, value_name = "CODE")]
        language: Option<String>,
    },
    /// Print UPOS, lemma, UAS and LAS scores, with the treebank's own tokens
    Evaluate {
        /// A CoNLL-U file
        treebank: PathBuf,
        /// A trained model [default: the built-in one of --language]
        #[arg(long, value_name = "FILE")]
        parser: Option<PathBuf>,
        /// Which built-in model to score [default: en]
        #[arg(long, value_name = "CODE", conflicts_with = "parser")]
        language: Option<String>,
    },
}

/// Runs the subcommand.
pub fn run(args: Args) -> anyhow::Result<()> {
    match args.action {
        Action::Train { treebanks, output, seed, language } => {
            let language = Language::new(language.as_deref().unwrap_or("und"))?;
            let destination = Destination::of_argument(Some(&output));
            let file = Output::open(&treebanks, destination)?;
            check_plain_name(&output, "a parser")?;
            let mut sentences = Vec::new();
            for treebank in &treebanks {
                sentences.extend(conllu::read_file(treebank)?);
            }
            let model = match language.parser {
                Some(BundledParser::Russian) => Model::train_russian(&sentences, seed)?,
                _ => Model::train(&sentences, seed)?,
            };
            complete(file, |out| Ok(out.write_all(&model.to_bytes())?))?;
            terminal::say(&format!("wrote a parser trained on {} sentences to {destination}", sentences.len()));
            Ok(())
        }
        Action::Evaluate { treebank, parser, language } => {
            guard_printing(&[&treebank].into_iter().chain(&parser).cloned().collect::<Vec<_>>())?;
            let language = Language::new(language.as_deref().unwrap_or("en"))?;
            let model = match (parser, language.parser) {
                (Some(path), _) => Model::open(&path)?.into(),
                (None, Some(bundled)) => bundled.model()?,
                (None, None) => bail!(
                    "there is no built-in parser for {}, only for en and ru; give --parser FILE from `samesay parser train`",
                    language.name
                ),
            };
            let accuracy = Accuracy::of(&model, &conllu::read_file(&treebank)?)?;
            Ok(writeln!(io::stdout(), "{accuracy}")?)
        }
    }
}
