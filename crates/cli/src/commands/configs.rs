//! `samesay configs`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use samesay_data_configs::FILES;
use samesay_resources::{Destination, Output};

use crate::output::{complete, keep_existing};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write configs/ and experiments/
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let files = FILES.iter().map(|&(name, content)| (args.folder.join(name), content));
    let new: Vec<_> =
        files.filter(|(path, content)| !fs::read(path).is_ok_and(|old| old == content.as_bytes())).collect();
    new.iter().try_for_each(|(path, _)| keep_existing(Destination::Path(path)))?;
    for (path, content) in new {
        let folder = path.parent().context("a bundled file has a folder")?;
        fs::create_dir_all(folder).map_err(|error| anyhow!("cannot write {}: {error}", folder.display()))?;
        complete(Output::open(&[], Destination::Path(&path))?, |out| Ok(out.write_all(content.as_bytes())?))?;
    }
    terminal::say(&format!(
        "wrote the configs; try: samesay run {}",
        args.folder.join("configs/quickstart.toml").display()
    ));
    Ok(())
}
