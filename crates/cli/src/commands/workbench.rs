//! `samesay init`, `check`, `pairs` and `errors`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use samesay_runner::{Plan, template};

use crate::flags::{ConfigFlags, LabelFlags, LanguageFlags, ReadFlags};
use crate::output::{keep_existing, write_to};
use crate::records::{Field, Records, RowFormat};
use crate::terminal;

#[derive(clap::Args)]
pub struct InitArgs {
    /// A file of labelled pairs
    pairs: PathBuf,
    /// Write the config here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    labels: LabelFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

pub fn init(args: InitArgs) -> Result<()> {
    let output = args.output.as_deref();
    ensure!(args.pairs.as_os_str() != "-", "a config names its pairs by path, so save them to a file first");
    keep_existing(output)?;
    let (folder, options) =
        (output.and_then(Path::parent).unwrap_or(".".as_ref()), (args.read.into(), args.labels.into()));
    let config = template(&args.pairs, folder, options, args.language.choices().setup(), &terminal::environment())?;
    write_to(output, &[], |out| Ok(out.write_all(config.as_bytes())?))
}

pub fn check(config: ConfigFlags) -> Result<()> {
    let tables: Vec<_> = config.plan()?.describe()?.iter().map(ToString::to_string).collect();
    Ok(writeln!(io::stdout(), "{}", tables.join("\n\n"))?)
}

#[derive(clap::Args)]
pub struct PairsArgs {
    #[command(flatten)]
    config: ConfigFlags,
    /// Write here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write the rows; only jsonl has every text verbatim
    #[arg(long, value_enum, default_value_t)]
    format: RowFormat,
}

pub fn pairs(args: PairsArgs) -> Result<()> {
    keep_existing(args.output.as_deref())?;
    // The files to import are made from this export, so they need not exist yet.
    let pairs = args.config.read()?.pairs(&terminal::environment())?;
    write_to(args.output.as_deref(), &[], |out| {
        let mut records = Records::new(out, args.format, Plan::PAIR_COLUMNS.map(String::from).into())?;
        Ok(pairs.iter().try_for_each(|cells| records.write(cells.iter().map(|cell| Field::Text(cell))))?)
    })
}

#[derive(clap::Args)]
pub struct ErrorsArgs {
    #[command(flatten)]
    config: ConfigFlags,
    /// Whose errors to sample [default: any system's]
    #[arg(long, value_name = "NAME")]
    system: Option<String>,
    /// How many pairs to draw
    #[arg(long, value_name = "N", default_value_t = 100)]
    sample: usize,
    /// Write here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn errors(args: ErrorsArgs) -> Result<()> {
    keep_existing(args.output.as_deref())?;
    let sample = args.config.plan()?.errors(args.system.as_deref(), args.sample)?;
    write_to(args.output.as_deref(), &[], |out| Ok(out.write_all(sample.to_csv().as_bytes())?))
}
