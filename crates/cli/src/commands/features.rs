//! `samesay features`

use std::path::PathBuf;

use samesay::{Extractor, Model};
use samesay_corpus::{FieldKind, PairReader, TableWriter};
use samesay_engine::texts_of;

use crate::flags::{LabelFlags, ReadFlags};
use crate::output::{TableFlags, complete};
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
    /// A model whose options and fitted sets to use: a file, or fast
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// Count synonyms across a pair as one token
    #[arg(long)]
    synonyms: bool,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    _labels: LabelFlags,
    #[command(flatten)]
    choices: samesay::Choices,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (choices, environment) = (&args.choices, terminal::environment());
    let model = args.model.as_deref().map(|path| choices.own_model(path, &environment)).transpose()?.flatten();
    let mut inputs = model.as_ref().map_or_else(|| args.choices.setup().files(), Model::files);
    inputs.push(args.pairs.clone());
    inputs.extend(args.model.clone().filter(|_| model.is_some()));
    let (output, format) = args.table.open(&inputs)?;

    let mut records = PairReader::open(&args.pairs, &args.read.into())?;
    records.notes().iter().for_each(|note| terminal::say(note));
    let mut batch = || records.by_ref().take(BATCH).map(|record| Ok(record?.pair)).collect::<anyhow::Result<Vec<_>>>();
    let pairs = batch()?;
    let extractor = match model {
        Some(model) => model.extractor(args.set, args.synonyms, &environment)?,
        None if args.model.is_some() => {
            choices.built_in(&texts_of(&pairs), &environment)?.extractor(args.set, args.synonyms, &environment)?
        }
        None => {
            let setup = choices.setup().or_language_of(&texts_of(&pairs), &*environment.progress);
            Extractor::new(args.set.unwrap_or(vec!["init".into()]), args.synonyms, setup, &environment)?
        }
    };
    let columns: Vec<_> = extractor.names().iter().map(|name| FieldKind::Single.column(name.to_string())).collect();
    // Before the header is written, so that a missing resource leaves no output.
    let first = extractor.extract(&pairs, &*environment.progress)?;
    complete(output, move |out| {
        let mut table = TableWriter::new(out, format, &columns)?;
        table.write_matrix(first.values())?;
        drop((first, pairs));
        loop {
            let pairs = batch()?;
            if pairs.is_empty() {
                return Ok(table.finish()?);
            }
            table.write_matrix(extractor.extract(&pairs, &*environment.progress)?.values())?;
        }
    })
}
