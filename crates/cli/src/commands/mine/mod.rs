//! `samesay mine`

mod dedup;
mod labels;
mod places;
mod write;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use samesay::mining::{List, Request, sample};
use samesay_corpus::{Column, TextListOptions, Texts};
use samesay_resources::Output;

use self::dedup::Records;
use self::places::Stem;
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
    /// Write FILE without its repeats, or without what OTHER has. Only harmless differences count, unless --threshold is given
    #[arg(long)]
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
    /// The least probability of a match [default: the model's own]. With --dedup, it lets the model's matches go too
    #[arg(long, value_name = "SHARE", value_parser = share)]
    threshold: Option<f64>,
    /// The candidates that are verified for each line
    #[arg(long, value_name = "N", default_value = "8", value_parser = clap::value_parser!(u16).range(1..=1000))]
    neighbours: u16,
    /// Take candidates from a sentence encoder, which is downloaded, and not from spelling
    #[arg(long)]
    encoder: bool,
    /// A table's columns of texts, by name or numbered from 1, with commas between them
    #[arg(long, value_name = "COLUMNS", alias = "text", value_delimiter = ',')]
    column: Vec<Column>,
    /// Compare only rows that agree in these columns
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    within: Vec<Column>,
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
    let learned = args.labels.as_deref().map(|path| labels::threshold(path, args.target_precision)).transpose()?;
    let request = Request {
        dedup: args.dedup,
        // A sample is drawn from all the candidates.
        threshold: args.threshold.or(learned).or(args.sample.map(|_| 0.0)),
        neighbours: NonZeroUsize::new(args.neighbours.into()),
        top: args.top,
        encoder: args.encoder,
    };
    let (output, format) = (Output::open(&inputs, destination)?, args.table.format()?);
    let stem = Stem::new(args.removed.as_deref(), &args.file, destination);
    let records = args.dedup.then(|| Records::new(stem, &inputs, &args.table)).transpose()?;

    let options = TextListOptions { columns: args.column, within: args.within, id: args.id, encoding: args.encoding };
    let own = read(&args.file, &options)?;
    let other = args.against.map(|path| read(&path, &options)).transpose()?;
    let kind = if args.dedup { own.check_copy(args.table.copy_target())? } else { Some(format.kind()) };
    if let Some(kind) = kind {
        args.table.announce(&output, kind)?;
    }
    let [own_surplus, other_surplus] =
        [Some(&own), other.as_ref()].map(|texts| texts.filter(|_| args.dedup).map(surplus));
    let (rows, against) =
        (list(&own, own_surplus.as_deref()), other.as_ref().map(|other| list(other, other_surplus.as_deref())));
    let found =
        request.run(&rows, against.as_ref(), own_model.as_ref(), &args.model.choices, &terminal::environment())?;

    let writer = Writer { sides: [&own, other.as_ref().unwrap_or(&own)], format };
    if let Some(count) = args.sample {
        return complete(output, |out| writer.sample(out, &sample(&found.matches, count, 1)));
    }
    if let Some(records) = records {
        return records.write(&found, &writer, output);
    }
    let (matches, verified, threshold) = (found.matches.len(), found.verified, found.threshold.unwrap_or(1.0));
    terminal::say(&format!("{matches} matches at a threshold of {threshold:.3}, from {verified} verified candidates"));
    if args.clusters {
        complete(output, |out| writer.clusters(out, &found.clusters()))
    } else {
        complete(output, |out| writer.pairs(out, &found.matches))
    }
}

fn read(path: &Path, options: &TextListOptions) -> Result<Texts> {
    let texts = Texts::read(path, options)?;
    texts.notes.iter().for_each(|note| terminal::say(note));
    Ok(texts)
}

fn surplus(texts: &Texts) -> Vec<String> {
    (0..texts.texts().len()).map(|position| texts.surplus(position)).collect()
}

/// Rows that are compared must agree in their `surplus` too, if that is given.
fn list<'a>(texts: &'a Texts, surplus: Option<&'a [String]>) -> List<'a> {
    let mut list = List::default();
    for position in 0..texts.texts().len() {
        list.push(texts.parts(position), texts.scope(position));
    }
    list.within.extend(surplus.map(|cells| cells.iter().map(String::as_str).collect()));
    list
}
