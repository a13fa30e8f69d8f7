//! `samesay completions`

use std::io::{self, Write};

use clap::CommandFactory;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "samesay", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
