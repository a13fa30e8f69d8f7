//! Scores a model on a file of cases, with the columns `kind`, `sentence1`, `sentence2` and `label`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail};
use samesay::Model;
use samesay_corpus::read_lines;

/// The misses, each with the features that misled most, and then the hit rate by kind and by label.
pub fn report(model: &Model, path: &Path) -> Result<String> {
    let mut text = String::new();
    let mut tallies: BTreeMap<(&str, &str), [usize; 2]> = BTreeMap::new();
    let lines = read_lines(path, None)?;
    for line in lines.iter().skip(1) {
        let [kind, a, b, label @ ("0" | "1")] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{}: expected a kind, two sentences and 0 or 1, but found `{line}`", path.display());
        };
        let mut explanation = model.compare(a, b)?;
        let is_hit = explanation.predicted == label;
        for kind in [kind, "ALL"] {
            let [hits, all] = tallies.entry((if label == "1" { "same" } else { "different" }, kind)).or_default();
            (*hits, *all) = (*hits + usize::from(is_hit), *all + 1);
        }
        if !is_hit {
            let sign = if label == "1" { 1.0 } else { -1.0 };
            explanation.contributions.sort_by(|x, y| (sign * x.contribution).total_cmp(&(sign * y.contribution)));
            write!(text, "miss {kind} {:.2}: {a} | {b}\n    ", explanation.probability)?;
            for part in explanation.contributions.iter().take(3) {
                write!(text, " {}={:.2} ({:+.1})", part.feature, part.value, part.contribution)?;
            }
            writeln!(text)?;
        }
    }
    for ((label, kind), [hits, all]) in tallies {
        writeln!(text, "{label:<10}{kind:<16}{hits:>4}/{all:<4}{:>6.1}%", 100.0 * hits as f64 / all as f64)?;
    }
    Ok(text)
}
