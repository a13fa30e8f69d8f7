//! Reads back a sample that has been labelled.

use std::path::Path;

use anyhow::{Context, Result};
use samesay::mining::{Estimate, threshold_for};
use samesay_corpus::{LabelOptions, Labels, ReadOptions, load_against};

use crate::terminal;

/// The threshold for a precision of `target`.
pub fn threshold(path: &Path, target: f64) -> Result<f64> {
    let read = ReadOptions { keep: vec!["probability".parse()?, "weight".parse()?], ..ReadOptions::default() };
    let (sample, notes) =
        load_against(path, &read, &LabelOptions::default(), &Labels::binary(), &LabelOptions::default())?;
    notes.iter().for_each(|note| terminal::say(note));
    let row = |(cells, &class): (&Vec<String>, &usize)| {
        // A spreadsheet may have saved them with decimal commas.
        let number = |cell: &String| {
            let number =
                cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
            number.with_context(|| {
                format!("{}: `{cell}` is no probability or weight; change only the labels", path.display())
            })
        };
        Ok((number(&cells[0])?, number(&cells[1])?, class == 1))
    };
    let labelled = sample.kept.iter().zip(&sample.classes).map(row).collect::<Result<Vec<_>>>()?;
    let Estimate { threshold, precision, interval: (low, high), pairs } = threshold_for(target, &labelled)?;
    let [precision, low, high] = [precision, low, high].map(|share| 100.0 * share);
    terminal::say(&format!(
        "--threshold {threshold} gives a precision of {precision:.1}% (95% interval {low:.1} to {high:.1}), on {pairs} labelled pairs"
    ));
    Ok(threshold)
}
