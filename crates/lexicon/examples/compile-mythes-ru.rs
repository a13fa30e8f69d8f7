//! Compiles the Russian thesaurus of Debian's `mythes-ru`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use samesay_lexicon::Thesaurus;
use samesay_resources::Store;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [source, output] = arguments.as_slice() else {
        bail!("usage: compile-mythes-ru THESAURUS_FILE OUTPUT_FILE");
    };
    let empty_cache = tempfile::tempdir()?;
    let fold = |word: &str| word.to_lowercase().replace('ё', "е");
    let store = Store::new(None, empty_cache.path());
    let thesaurus = Thesaurus::open(std::slice::from_ref(source), Path::new("."), &fold, &store)?;
    let bytes = thesaurus.as_bytes();
    fs::write(output, bytes).with_context(|| format!("cannot write {output}"))?;
    println!("{output}: {} entries, {} bytes", thesaurus.entries().len(), bytes.len());
    Ok(())
}
