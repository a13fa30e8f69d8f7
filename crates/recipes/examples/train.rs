//! Trains a built-in model, saves it, and scores it on the development cases or on other files of cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use samesay_recipes::{cases, english, mining, russian};
use samesay_resources::Store;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, output, more_cases @ ..] = &arguments[..] else {
        bail!("usage: train NAME OUT.model [CASES.tsv...]");
    };
    let store = Store::from_env();
    let recipe = match name.as_str() {
        "english" => english::recipe(&store)?,
        "russian" => russian::recipe(&store)?,
        "english-mining" => mining::english(&store)?,
        "russian-mining" => mining::russian(&store)?,
        _ => bail!("there is no recipe for `{name}`; choose english, russian, english-mining or russian-mining"),
    };
    let same = recipe.rows.iter().filter(|row| row.2).count();
    println!("{} pairs, of which {same} say the same", recipe.rows.len());
    let model = recipe.train()?;
    model.save(output)?;
    println!("{:.1}% right in cross-validation", model.cross_validation().accuracy);

    let language = name.trim_end_matches("-mining");
    let own_cases = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("cases/{language}.tsv"));
    for path in [own_cases].into_iter().chain(more_cases.iter().map(PathBuf::from)) {
        println!("\n{}\n{}", path.display(), cases::report(&model, &path)?);
    }
    Ok(())
}
