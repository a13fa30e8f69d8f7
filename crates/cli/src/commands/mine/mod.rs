//! `samesay mine`

mod labels;
mod write;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use samesay::mining::{Candidates, Miner, sample};
use samesay_corpus::{Column, TableFormat, TextOptions, Texts};
use samesay_resources::{Destination, Output};

use self::write::Writer;
use crate::flags::{ModelFlags, share};
use crate::output::{TableFlags, complete, keep_existing};
use crate::terminal;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("mode").args(["clusters", "dedup", "sample"]))]
pub struct Args {
    /// Lines of text, a table, or - for standard input
    file: PathBuf,
    /// Match FILE against this list, and not against itself
    #[arg(long, value_name = "OTHER", conflicts_with = "clusters")]
    against: Option<PathBuf>,
    /// Keep at most this many matches for each line of FILE
    #[arg(long, value_name = "K", requires = "against", conflicts_with = "mode")]
    top: Option<NonZeroUsize>,
    /// Write groups, each with a representative, in place of pairs
    #[arg(long)]
    clusters: bool,
    /// Write FILE without its repeats, or without what OTHER has
    #[arg(long, conflicts_with = "format")]
    dedup: bool,
    /// Where --dedup records what went and why [default: beside the output, or <FILE's name>.removed.csv here]
    #[arg(long, value_name = "FILE", requires = "dedup")]
    removed: Option<PathBuf>,
    /// Write this many candidates from across the range of probability, to be labelled
    #[arg(long, value_name = "N", conflicts_with_all = ["threshold", "labels"])]
    sample: Option<usize>,
    /// Set the threshold from a sample whose `label` column has been filled in
    #[arg(long, value_name = "FILE", conflicts_with = "threshold")]
    labels: Option<PathBuf>,
    /// The precision that --labels aims for
    #[arg(long, value_name = "SHARE", value_parser = share, requires = "labels", default_value = "0.9")]
    target_precision: f64,
    /// The least probability of a match [default: the model's own; with --dedup, at least 0.98]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    threshold: Option<f64>,
    /// The candidates that are verified for each line
    #[arg(long, value_name = "N", default_value = "8", value_parser = clap::value_parser!(u16).range(1..=1000))]
    neighbours: u16,
    /// Take candidates from a sentence encoder, which is downloaded, and not from spelling
    #[arg(long)]
    encoder: bool,
    /// A table's column of texts, by name or numbered from 1
    #[arg(long, value_name = "COLUMN", alias = "text")]
    column: Option<Column>,
    /// A table's column of ids, to be written beside the line numbers
    #[arg(long, value_name = "COLUMN")]
    id: Option<Column>,
    /// The files' encoding, such as windows-1251 [default: UTF-8, or what a byte order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    model: ModelFlags,
}

pub fn run(args: Args) -> Result<()> {
    let own_model = args.model.own()?;
    let mut inputs = args.model.files(own_model.as_ref());
    inputs.extend([&args.file].into_iter().chain(&args.against).chain(&args.labels).cloned());
    let destination = args.table.destination();
    if args.sample.is_some() {
        keep_existing(destination)?;
    }
    let record = args.removed.clone().unwrap_or_else(|| write::record_path(&args.file, destination));
    let mut destinations = vec![destination];
    if args.dedup {
        destinations.push(Destination::of_argument(Some(&record)));
    }
    let mut outputs = Output::open_all(&inputs, &destinations)?;
    let (format, record_format) = (args.table.format()?, TableFormat::of_name(&record)?);

    let options = TextOptions {
        columns: args.column.iter().cloned().collect(),
        within: Vec::new(),
        id: args.id.clone(),
        encoding: args.encoding.clone(),
    };
    let read = |path: &Path| {
        Texts::read(path, &options).inspect(|file| file.notes.iter().for_each(|note| terminal::say(note)))
    };
    let (own, other) = (read(&args.file)?, args.against.as_deref().map(read).transpose()?);
    let (texts, against) = (own.texts(), other.as_ref().map(Texts::texts));
    let model = args.model.or_miner(own_model, &texts)?;

    let mut miner = if args.dedup { Miner::cautious(&model) } else { Miner::new(&model) };
    let learned = args.labels.as_deref().map(|path| labels::threshold(path, args.target_precision)).transpose()?;
    miner.threshold = args.threshold.or(learned).or(args.sample.map(|_| 0.0)).unwrap_or(miner.threshold);
    miner.neighbours = args.neighbours.into();
    miner.top = args.top.map(NonZeroUsize::get);
    miner.candidates = if args.encoder { Candidates::Encoder } else { Candidates::Spelling };

    let writer = Writer { sides: [&own, other.as_ref().unwrap_or(&own)], name: args.table.name(), format };
    let found = miner.mine(&texts, against.as_deref())?;
    let output = outputs.remove(0);
    if let Some(count) = args.sample {
        return complete(output, |out| writer.sample(out, &sample(&found.matches, count, 1)));
    }
    let (matches, verified, threshold) = (found.matches.len(), found.verified, miner.threshold);
    terminal::say(&format!("{matches} matches at a threshold of {threshold:.3}, from {verified} verified candidates"));
    match outputs.pop() {
        Some(record_output) => {
            let removed = found.removals();
            writer.deduplicated(output, record_output, record_format, &removed)?;
            terminal::say(&format!("removed {} rows; {} says which and why", removed.len(), record.display()));
            Ok(())
        }
        None if args.clusters => complete(output, |out| writer.clusters(out, &found.clusters())),
        None => complete(output, |out| writer.pairs(out, &found.matches)),
    }
}
