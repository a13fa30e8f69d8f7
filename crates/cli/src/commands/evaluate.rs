//! `samesay evaluate`

use std::path::PathBuf;

use crate::flags::{LabelFlags, ModelFlags, ReadFlags};
use crate::output::Format;

#[derive(clap::Args)]
pub struct Args {
    /// A file of labelled pairs, or - for standard input
    pairs: PathBuf,
    /// How to print the scores
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    labels: LabelFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let model = args.model.open()?;
    args.format.print(&model.evaluate(&args.pairs, &args.read.into(), &args.labels.into())?)
}
