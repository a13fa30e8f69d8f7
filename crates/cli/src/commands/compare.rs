//! `samesay compare`

use crate::flags::ModelFlags;
use crate::output::Format;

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
    args.format.print(&args.model.open(&[&args.a, &args.b])?.compare(&args.a, &args.b)?)
}
