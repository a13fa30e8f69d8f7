//! Copies of the repository's `configs/`, and of the published figures that they name.
//!
//! A crate cannot hold files from above its own folder. `just bundle-configs` refreshes the copies.

macro_rules! files {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../", $name)))),*] };
}

/// Each file's path from the top of the repository, and its content.
pub const FILES: &[(&str, &str)] = files![
    "configs/msr-ablation.toml",
    "configs/msr-base.toml",
    "configs/msr-best.toml",
    "configs/msr-choices.toml",
    "configs/msr-neural.toml",
    "configs/msr.toml",
    "configs/mtc.toml",
    "configs/outside.toml",
    "configs/paraphraser-best-two.toml",
    "configs/paraphraser-best.toml",
    "configs/paraphraser-gold.toml",
    "configs/paraphraser-grouped.toml",
    "configs/paraphraser-loose.toml",
    "configs/paraphraser-neural.toml",
    "configs/paraphraser-precise.toml",
    "configs/paraphraser.toml",
    "configs/quickstart.toml",
    "configs/sick.toml",
    "configs/stsb.toml",
    "configs/transfer.toml",
    "experiments/best/msr-neural.csv",
    "experiments/best/msr.csv",
    "experiments/best/paraphraser-neural.csv",
    "experiments/best/paraphraser-two.csv",
    "experiments/msr/published.csv",
    "experiments/mtc/published.csv",
    "experiments/outside/difflib.csv",
    "experiments/paraphraser/published.csv",
];
