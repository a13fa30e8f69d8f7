//! The character n-gram F-score, chrF (Popović 2015), with sacreBLEU's defaults.

use samesay_abstractions::Symbol;

use super::ratio;

/// The longest run of characters.
const ORDERS: usize = 6;
/// Recall counts this many times as much as precision.
const BETA: f64 = 2.0;
/// Enough for any Unicode character, so a run and its side fit in one `u128`.
const BITS: usize = 21;

/// chrF, from 0 to 1, of each sequence against the other. The symbols are characters, or numbers
/// that are no larger, and spaces are already left out.
pub fn chrf(sides: [&[Symbol]; 2]) -> [f64; 2] {
    let shared = shared_runs(sides);
    let orders = ORDERS.min(sides[0].len()).min(sides[1].len());
    let shares = sides.map(|side| (0..orders).map(|order| ratio(shared[order], side.len() - order)).sum::<f64>());
    [0, 1].map(|candidate| {
        let [precision, recall] = [candidate, 1 - candidate].map(|side| shares[side] / orders as f64);
        if shared[0] == 0 { 0.0 } else { (1.0 + BETA * BETA) * precision * recall / (BETA * BETA * precision + recall) }
    })
}

/// How many runs of each length both sides have. Sorting the longest runs brings equal prefixes
/// together, so one sort serves every length.
fn shared_runs(sides: [&[Symbol]; 2]) -> [usize; ORDERS] {
    let mut runs = Vec::with_capacity(sides[0].len() + sides[1].len());
    for (side, symbols) in sides.into_iter().enumerate() {
        // Each side ends in a symbol of its own, so that a run past the end matches nothing.
        let mut run = (((1 << BITS) - 1 - side) as u128) << (128 - BITS);
        runs.extend(symbols.iter().rev().map(|&symbol| {
            run = (run >> BITS | u128::from(symbol) << (128 - BITS)) & !0 << (128 - ORDERS * BITS);
            run | side as u128
        }));
    }
    runs.sort_unstable();

    // `surplus` is how many more of the current prefix the second side has shown than the first.
    let (mut shared, mut surplus, mut previous) = ([0_i32; ORDERS], [0_i32; ORDERS], 0);
    for run in runs {
        let common = (run ^ previous).leading_zeros() as i32 / BITS as i32;
        let step = 2 * (run & 1) as i32 - 1;
        for order in 0..ORDERS {
            let before = surplus[order] & -i32::from((order as i32) < common);
            shared[order] += i32::from(before * step < 0);
            surplus[order] = before + step;
        }
        previous = run;
    }
    shared.map(|count| count as usize)
}
