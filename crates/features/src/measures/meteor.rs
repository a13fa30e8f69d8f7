//! METEOR's score (Lavie and Agarwal 2007) of a given alignment, with their weights for English.

use super::ratio;

/// The weight of recall against precision.
const ALPHA: f64 = 0.9;
/// The share of the score that is lost when no two matched words stay together.
const GAMMA: f64 = 0.5;

/// METEOR, from 0 to 1, of each sentence against the other. `links` holds the positions of the
/// matched words, in the order of the first sentence.
pub fn meteor(links: impl Iterator<Item = (usize, usize)>, lengths: [usize; 2]) -> [f64; 2] {
    let (mut matches, mut chunks, mut continuation) = (0, 0, None);
    for (a, b) in links {
        matches += 1;
        chunks += usize::from(continuation.replace((a + 1, b + 1)) != Some((a, b)));
    }
    let fragmentation = ratio(chunks, matches);
    let kept = 1.0 - GAMMA * fragmentation * fragmentation * fragmentation;
    [0, 1].map(|candidate| {
        let length = ALPHA * lengths[1 - candidate] as f64 + (1.0 - ALPHA) * lengths[candidate] as f64;
        if matches == 0 { 0.0 } else { kept * matches as f64 / length }
    })
}
