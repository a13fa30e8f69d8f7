//! `samesay list`

use std::io::{self, Write};

use samesay::Preset;
use samesay::abstractions::Language;
use samesay::features::FeatureSet;
use samesay_corpus::named_corpora;
use samesay_learn::Learner;
use samesay_lexicon::Thesaurus;

#[derive(clap::Args)]
pub struct Args {
    /// A feature set whose columns to show
    set: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let registry = samesay::Environment::default().registry;
    if let Some(name) = args.set {
        let set = registry.get(&name)?;
        return section(&set.description, set.columns.iter().map(|column| (&*column.name, &column.meaning)));
    }
    let languages = Language::codes().map(Language::new).collect::<Result<Vec<_>, _>>()?;
    section("Feature sets", registry.sets().iter().map(|set| (&*set.name, summary(set))))?;
    section("\nLearners", Learner::KINDS.iter().copied())?;
    section("\nPresets", Preset::all().map(|preset| (preset.name(), preset.system().features.join(", "))))?;
    section("\nCorpora", named_corpora())?;
    section("\nThesauri", Thesaurus::NAMES.iter().copied())?;
    section("\nLanguages", languages.iter().map(|language| (&*language.code, &language.name)))
}

fn summary(set: &FeatureSet) -> String {
    let needs: Vec<_> = set.needs().iter().map(|need| need.to_string()).collect();
    let needs = if needs.is_empty() { String::new() } else { format!(". Needs {}", needs.join(", ")) };
    format!("{:>3}  {}{needs}", set.columns.len(), set.description)
}

fn section<'a>(title: &str, entries: impl Iterator<Item = (&'a str, impl std::fmt::Display)>) -> anyhow::Result<()> {
    let entries: Vec<_> = entries.collect();
    let width = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    writeln!(out, "{title}")?;
    for (name, description) in entries {
        writeln!(out, "  {name:width$}  {description}")?;
    }
    Ok(())
}
