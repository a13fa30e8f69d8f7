//! Writes the fingerprints of the pairs that a built-in model was trained on.

use anyhow::{Result, bail, ensure};
use samesay::{Fingerprints, Model};
use samesay_recipes::{english, russian};
use samesay_resources::Store;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, output] = &arguments[..] else { bail!("usage: fingerprints NAME OUT.fingerprints") };
    let recipe = match name.as_str() {
        "english" => english::recipe(&Store::from_env())?,
        "russian" => russian::recipe(&Store::from_env())?,
        _ => bail!("there is no recipe for `{name}`; choose english or russian"),
    };
    let same = recipe.rows.iter().filter(|row| row.2).count();
    let built = [recipe.rows.len() - same, same];
    let model = Model::built_in(&recipe.setup.language)?;
    let trained: Vec<usize> = model.cross_validation().confusion.iter().map(|row| row.iter().sum()).collect();
    ensure!(trained == built, "the recipe's classes have {built:?} pairs, but the model's had {trained:?}; retrain it");

    let fingerprints = Fingerprints::of(recipe.rows.iter().map(|(a, b, _)| [a.as_str(), b.as_str()]));
    std::fs::write(output, fingerprints.as_bytes())?;
    println!("{} pairs in {} bytes", recipe.rows.len(), fingerprints.as_bytes().len());
    Ok(())
}
