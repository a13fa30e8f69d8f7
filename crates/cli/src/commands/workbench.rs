//! `samesay init`, `check`, `pairs` and `errors`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use samesay_corpus::check_plain_name;
use samesay_resources::{Destination, Output};
use samesay_runner::{PAIR_COLUMNS, template};

use crate::flags::{ConfigFlags, LabelFlags, ReadFlags};
use crate::output::{TableFlags, complete, guard_printing, keep_existing, write_texts};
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
    choices: samesay::Choices,
}

pub fn init(args: InitArgs) -> Result<()> {
    ensure!(args.pairs.as_os_str() != "-", "a config names its pairs by path, so save them to a file first");
    let destination = Destination::of_argument(args.output.as_deref());
    keep_existing(destination)?;
    let output = Output::open(&[vec![args.pairs.clone()], args.choices.setup().files()].concat(), destination)?;
    if let Some(path) = destination.file() {
        check_plain_name(path, "a config")?;
    }
    let folder = destination.file().and_then(Path::parent).unwrap_or(".".as_ref());
    let options = (args.read.into(), args.labels.into());
    let config = template(&args.pairs, folder, options, args.choices.setup(), &terminal::environment())?;
    complete(output, |out| Ok(out.write_all(config.as_bytes())?))
}

pub fn check(flags: ConfigFlags) -> Result<()> {
    let config = flags.read()?;
    guard_printing(&config.inputs())?;
    let tables: Vec<_> = flags.plan(&config)?.describe()?.iter().map(ToString::to_string).collect();
    Ok(writeln!(io::stdout(), "{}", tables.join("\n\n"))?)
}

#[derive(clap::Args)]
pub struct PairsArgs {
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn pairs(args: PairsArgs) -> Result<()> {
    keep_existing(args.table.destination())?;
    let config = args.config.read()?;
    let (output, format) = args.table.open(&config.inputs())?;
    // The files to import are made from this export, so they need not exist yet.
    let pairs = config.pairs(&terminal::environment())?;
    let rows = pairs.iter().map(|cells| cells.iter().map(String::as_str));
    complete(output, |out| write_texts(out, format, &PAIR_COLUMNS, rows))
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
    #[command(flatten)]
    table: TableFlags,
}

pub fn errors(args: ErrorsArgs) -> Result<()> {
    keep_existing(args.table.destination())?;
    let config = args.config.read()?;
    let (output, format) = args.table.open(&config.inputs())?;
    let sample = args.config.plan(&config)?.errors(args.system.as_deref(), args.sample)?;
    let rows = sample.rows.iter().map(|cells| cells.iter().map(|cell| cell.as_str()));
    complete(output, |out| write_texts(out, format, &sample.header, rows))
}
