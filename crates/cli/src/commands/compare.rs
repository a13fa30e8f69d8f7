//! `samesay compare`

use crate::flags::ModelFlags;
use crate::output::{Format, guard_printing};
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The first sentence
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// The second sentence
    #[arg(allow_hyphen_values = true)]
    b: String,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    model: ModelFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let own = args.model.own()?;
    guard_printing(&args.model.files(own.as_ref()))?;
    let model = args.model.or_built_in(own, &[&args.a, &args.b])?;
    args.format.print(&model.compare_with(&args.a, &args.b, &Terminal::default())?)
}
