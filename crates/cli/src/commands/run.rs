//! `samesay run`

use std::io::{self, Write};
use std::path::PathBuf;

use samesay_runner::{ConfigFile, Plan};

use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The experiment, a TOML file
    config: PathBuf,
    /// Where to write the results [default: results/<name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The language of the text, in place of the config's
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Compute everything afresh
    #[arg(long)]
    no_cache: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut file = ConfigFile::read(&args.config)?;
    file.config.data.language = args.language.or(file.config.data.language);
    let plan = Plan::new(&file, terminal::environment())?;
    terminal::defer_interrupts()?;
    let summary = samesay_runner::run(&plan, args.out.as_deref())?;
    terminal::say(&format!("wrote {}", summary.folder.display()));
    Ok(writeln!(io::stdout(), "{}", summary.results)?)
}
