//! `samesay vectors`: train word vectors.

use std::path::{Path, PathBuf};

use samesay::abstractions::Language;
use samesay_corpus::text_compression;
use samesay_resources::{Destination, Output};
use samesay_vectors::{SkipGram, train};

use crate::output::complete;
use crate::terminal;

/// Train word vectors
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Train skip-gram vectors on plain text, on one thread so that a seed fixes the result
    Train {
        /// UTF-8 text, a sentence or paragraph to a line, or - for standard input
        text: PathBuf,
        /// Where to write the vectors, as word2vec text, gzipped if the name ends in .gz
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// The most words on each side that are a word's context
        #[arg(long, value_name = "N", default_value_t = SkipGram::default().window)]
        window: u16,
        /// Rarer words get no vector
        #[arg(long, value_name = "N", default_value_t = SkipGram::default().min_count)]
        min_count: u16,
        /// The length of a vector
        #[arg(long, value_name = "N", default_value_t = SkipGram::default().dimensions)]
        dimensions: u16,
        /// Passes over the text
        #[arg(long, value_name = "N", default_value_t = SkipGram::default().epochs)]
        epochs: u16,
        /// Seed of the first vectors and of all sampling
        #[arg(long, default_value_t = SkipGram::default().seed)]
        seed: u32,
        /// The language of the text; `samesay list` shows the codes
        #[arg(long, value_name = "CODE", default_value = "en")]
        language: String,
    },
}

/// Runs the subcommand.
pub fn run(args: Args) -> anyhow::Result<()> {
    let Action::Train { text, output, window, min_count, dimensions, epochs, seed, language } = args.action;
    let destination = Destination::of_argument(Some(&output));
    let file = Output::open(std::slice::from_ref(&text), destination)?;
    let compression = text_compression(&output, "word2vec text")?;
    // Beside the output if it is a file, because the system's temporary folder is often memory.
    let scratch = destination.file().and_then(Path::parent).map_or_else(std::env::temp_dir, Path::to_owned);

    let language = Language::new(&language)?;
    let tokenize = |line: &str| {
        language.tokenizer.tokenize(line).tokens.iter().map(|token| language.fold(&token.form).into()).collect()
    };
    let settings = SkipGram { window, min_count, dimensions, epochs, seed };
    let vectors = train(&text, &scratch, &settings, tokenize, terminal::environment().progress.as_ref())?;
    let words = complete(file, |out| {
        let mut out = compression.writer(out);
        let words = vectors.write(&mut out)?;
        out.finish()?;
        Ok(words)
    })?;
    terminal::say(&format!("wrote {words} vectors of {dimensions} dimensions to {destination}"));
    Ok(())
}
