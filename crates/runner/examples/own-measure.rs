//! Adds a feature set from outside the workspace, and runs an experiment that can name it.
//!
//! In a crate of your own, depend on `samesay` and `samesay-runner`. Here:
//! `cargo run --release -p samesay-runner --example own-measure -- CONFIG`

use samesay::Environment;
use samesay::abstractions::Pair;
use samesay::features::{Column, FeatureSet};
use samesay_runner::{ConfigFile, Plan, RunOptions, run};

fn same_first_word(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let [a, b] = pair.words().sides.each_ref().map(|words| words.first().map(|word| word.lemma));
    row.push(f32::from(a == b));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let columns = vec![Column::new("opening.same", "both sentences open with the same word")];
    let mut environment = Environment::default();
    environment.registry.add(FeatureSet::fixed("opening", "How the sentences open", columns, same_first_word))?;

    let config = std::env::args().nth(1).ok_or("give a config whose systems use `opening`")?;
    let plan = Plan::new(&ConfigFile::read(config.as_ref(), &[])?, environment)?;
    println!("{}", run(&plan, RunOptions::default())?.results);
    Ok(())
}
