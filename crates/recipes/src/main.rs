//! Trains a built-in model, saves it, and scores it on the development cases or on other files of cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use samesay_recipes::{cases, english, russian};
use samesay_resources::Store;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [language, output, more_cases @ ..] = &arguments[..] else {
        bail!("usage: samesay-recipes english|russian OUT.model [CASES.tsv...]");
    };
    let store = Store::from_env();
    let recipe = match language.as_str() {
        "english" => english::recipe(&store)?,
        "russian" => russian::recipe(&store)?,
        _ => bail!("there is no recipe for `{language}`; choose english or russian"),
    };
    let same = recipe.rows.iter().filter(|row| row.2).count();
    println!("{} pairs, of which {same} say the same", recipe.rows.len());
    let model = recipe.train()?;
    model.save(output)?;
    println!("{:.1}% right in cross-validation", model.cross_validation().accuracy);

    let own_cases = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("cases/{language}.tsv"));
    for path in [own_cases].into_iter().chain(more_cases.iter().map(PathBuf::from)) {
        println!("\n{}\n{}", path.display(), cases::report(&model, &path)?);
    }
    Ok(())
}
