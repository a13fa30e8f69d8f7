//! `samesay run`

use std::io::{self, Write};
use std::path::PathBuf;

use samesay_runner::RunOptions;

use crate::flags::ConfigFlags;
use crate::output::guard_printing;
use crate::{interrupts, terminal};

#[derive(clap::Args)]
#[command(mut_arg("overrides", |arg| arg.requires("out")))]
pub struct Args {
    #[command(flatten)]
    config: ConfigFlags,
    /// Where to write the results, which --override needs [default: results/<name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Refuse to run if the config, data or assets differ from the earlier run's lock.toml
    #[arg(long)]
    locked: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let config = args.config.read()?;
    guard_printing(&config.inputs())?;
    let plan = args.config.plan(&config)?;
    interrupts::defer();
    let summary = samesay_runner::run(&plan, RunOptions { out: args.out.as_deref(), locked: args.locked })?;
    terminal::say(&format!("wrote {0}; open {0}/report.html", summary.folder.display()));
    Ok(writeln!(io::stdout(), "{}", summary.results)?)
}
