//! `samesay features`

use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;
use samesay::{Extractor, texts_of};
use samesay_corpus::PairReader;

use crate::flags::{LabelFlags, LanguageFlags, ReadFlags};
use crate::terminal;

/// Pairs are read this many at a time, so that memory does not grow with the file.
const BATCH: usize = 8192;

#[derive(clap::Args)]
pub struct Args {
    /// A file of sentence pairs, or - for standard input
    pairs: PathBuf,
    /// The feature sets, with commas between them [default: init, or the model's]
    #[arg(long, value_name = "SETS", value_delimiter = ',')]
    set: Option<Vec<String>>,
    /// A model whose options and fitted sets to use
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// Count synonyms across a pair as one token
    #[arg(long)]
    synonyms: bool,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    _labels: LabelFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut records = PairReader::open(&args.pairs, &args.read.into())?;
    records.notes().iter().for_each(|note| terminal::say(note));
    let mut batch = || records.by_ref().take(BATCH).map(|record| Ok(record?.pair)).collect::<anyhow::Result<Vec<_>>>();
    let mut pairs = batch()?;
    let (choices, environment) = (args.language.choices(), terminal::environment());
    let extractor = match &args.model {
        Some(path) => choices.open_model(path, environment)?.extractor(args.set, args.synonyms)?,
        None => {
            let setup = choices.setup().or_language_of(&texts_of(&pairs), &*environment.progress);
            Extractor::new(args.set.unwrap_or(vec!["init".into()]), args.synonyms, setup, environment)?
        }
    };
    let mut header = Some(extractor.names().join(",") + "\n");
    let mut out = io::stdout().lock();
    while !pairs.is_empty() {
        let matrix = extractor.extract(&pairs)?;
        let blocks: Vec<_> =
            matrix.values().par_chunks(64 * matrix.columns()).map(|rows| lines(rows, matrix.columns())).collect();
        out.write_all(header.take().unwrap_or_default().as_bytes())?;
        blocks.iter().try_for_each(|block| out.write_all(block))?;
        pairs = batch()?;
    }
    Ok(())
}

/// Each value in the fewest digits that read back as the same number.
fn lines(values: &[f32], columns: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(12 * values.len());
    let mut digits = zmij::Buffer::new();
    for row in values.chunks(columns) {
        for &value in row {
            text.extend_from_slice(digits.format_finite(value).as_bytes());
            text.push(b',');
        }
        text.pop();
        text.push(b'\n');
    }
    text
}
