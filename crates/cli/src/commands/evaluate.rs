//! `samesay evaluate`

use std::path::PathBuf;

use samesay_corpus::{LabelOptions, Labels, load_against};
use samesay_engine::texts_of;

use crate::flags::{LabelFlags, ModelFlags, ReadFlags};
use crate::output::{Format, guard_printing};
use crate::terminal::{self, Terminal};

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
    let own = args.model.own()?;
    guard_printing(&[vec![args.pairs.clone()], args.model.files(own.as_ref())].concat())?;
    // The built-in models all have these labels, so the file can be read before its language is known.
    let built_in = (Labels::binary(), LabelOptions::default());
    let (labels, options) =
        own.as_ref().map_or((&built_in.0, &built_in.1), |model| (model.labels(), model.label_options()));
    let (test, notes) = load_against(&args.pairs, &args.read.into(), &args.labels.into(), labels, options)?;
    notes.iter().for_each(|note| terminal::say(note));
    let model = args.model.or_built_in(own, &texts_of(&test.pairs))?;
    args.format.print(&model.evaluate(&test, &Terminal::default())?)
}
