//! The samesay command: a thin front end over the library and the runner.
//!
//! It is a library so that the Python package can install the same command.

mod commands;
mod flags;
mod interrupts;
mod output;
mod terminal;

use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;

use clap::Parser;
use samesay_resources::{Advice, FrontEnd, OutputError};

pub use terminal::Terminal;

/// Decides whether two sentences say the same thing.
#[derive(Parser)]
#[command(name = "samesay", bin_name = "samesay", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// Runs the command line `arguments`, which start with the program's name, and gives the exit status.
///
/// It takes over the process: its thread pool, Ctrl-C and, on wrong usage, its exit.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match run(Cli::parse_from(arguments)) {
        Ok(()) => 0,
        Err(error) => {
            // Every other stream's errors come with its name.
            let error = match error.downcast::<io::Error>() {
                Ok(cause) => OutputError::StandardOutput(cause).into(),
                Err(other) => other,
            };
            // A reader such as `head` that has seen enough is no failure.
            if let Some(OutputError::StandardOutput(cause)) = error.downcast_ref()
                && cause.kind() == io::ErrorKind::BrokenPipe
            {
                return 0;
            }
            terminal::say(&format!("error: {}", message(&error)));
            if interrupts::is_pending() { interrupts::STATUS } else { 1 }
        }
    }
}

/// The cause of `error`, and any advice in terms of flags.
fn message(error: &anyhow::Error) -> String {
    let hint = error
        .downcast_ref()
        .and_then(samesay::Error::hint)
        .or_else(|| error.downcast_ref().and_then(samesay_engine::Error::hint))
        .or_else(|| error.downcast_ref().and_then(samesay_corpus::Error::hint));
    hint.map_or_else(|| error.to_string(), |hint| hint.after(error, FrontEnd::Command))
}

fn run(cli: Cli) -> anyhow::Result<()> {
    interrupts::watch().map_err(|error| anyhow::anyhow!("cannot listen for signals: {error}"))?;
    rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, NonZeroUsize::get)).build_global()?;
    cli.command.run()
}
