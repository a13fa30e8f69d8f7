//! The samesay command: a thin front end over the library and the runner.

mod commands;
mod flags;
mod output;
mod records;
mod terminal;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;

// Annotation and measuring allocate many small vectors, on several threads at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Decides whether two sentences say the same thing.
#[derive(Parser)]
#[command(name = "samesay", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Threads to work on [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, NonZeroUsize::get)).build_global()?;
    cli.command.run()
}

/// A reader such as `head` that has seen enough is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
