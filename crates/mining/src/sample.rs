//! Sets a threshold from a labelled sample of the candidates.

use samesay_learn::{accuracy_interval, shuffled};

use crate::{Error, Match};

/// The equally wide bands of probability that a sample is spread over.
const BANDS: usize = 10;
/// The fewest labelled pairs that must lie above a threshold.
const LEAST_SUPPORT: usize = 5;

/// `count` of `candidates` from across the range of probability, best first, each with how many
/// candidates it stands for.
pub fn sample(candidates: &[Match], count: usize, seed: u64) -> Vec<(Match, f64)> {
    let mut bands = vec![Vec::new(); BANDS];
    for candidate in shuffled(candidates.len(), seed).into_iter().map(|at| candidates[at]).filter(|one| !one.is_repeat)
    {
        bands[((candidate.probability * BANDS as f64) as usize).min(BANDS - 1)].push(candidate);
    }
    // The smallest bands go first, and leave the rest of their share to the others.
    bands.sort_by_key(Vec::len);
    let mut drawn = Vec::new();
    for (done, band) in bands.iter().enumerate() {
        let taken = band.len().min((count - drawn.len()) / (BANDS - done));
        drawn.extend(band[..taken].iter().map(|&candidate| (candidate, band.len() as f64 / taken as f64)));
    }
    drawn.sort_by(|x, y| y.0.probability.total_cmp(&x.0.probability));
    drawn
}

/// A threshold, and the precision of the matches at or above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The probability of some labelled pair.
    pub threshold: f64,
    /// From 0 to 1.
    pub precision: f64,
    /// Wilson's 95% interval, at the weighted sample's effective size.
    pub interval: (f64, f64),
    /// The labelled pairs at or above the threshold.
    pub pairs: usize,
}

/// The threshold with the most matches at an estimated precision of `target`, from each labelled
/// pair's probability, weight and whether it is a paraphrase.
pub fn threshold_for(target: f64, labelled: &[(f64, f64, bool)]) -> Result<Estimate, Error> {
    let mut rows = labelled.to_vec();
    rows.sort_by(|x, y| y.0.total_cmp(&x.0));
    let (mut right, mut all, mut squares, mut pairs, mut estimates) = (0.0, 0.0, 0.0, 0, Vec::new());
    for tied in rows.chunk_by(|x, y| x.0 == y.0) {
        for &(_, weight, is_same) in tied {
            (right, all, squares, pairs) =
                (right + weight * f64::from(is_same), all + weight, squares + weight * weight, pairs + 1);
        }
        let (precision, size) = (right / all, (all * all / squares).round());
        let interval = accuracy_interval((precision * size).round() as usize, size as usize);
        if pairs >= LEAST_SUPPORT && tied.iter().any(|row| row.2) {
            estimates.push(Estimate { threshold: tied[0].0, precision, interval, pairs });
        }
    }
    let best = 100.0 * estimates.iter().map(|estimate| estimate.precision).fold(0.0, f64::max);
    estimates.into_iter().rfind(|estimate| estimate.precision >= target).ok_or(Error::UnreachableTarget(best))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_covers_the_range_and_its_weights_add_up() {
        let candidate =
            |at: usize| Match { a: 0, b: at, probability: if at < 3 { 0.95 } else { 0.05 }, is_repeat: false };
        let drawn = sample(&(0..1003).map(candidate).collect::<Vec<_>>(), 13, 1);
        assert_eq!(
            drawn.iter().map(|(_, weight)| *weight).collect::<Vec<_>>(),
            [[1.0; 3].to_vec(), [100.0; 10].to_vec()].concat()
        );
    }

    #[test]
    fn weights_decide_the_precision() {
        let labelled =
            [vec![(0.9, 10.0, true); 9], vec![(0.6, 5.0, true), (0.6, 5.0, false), (0.2, 100.0, false)]].concat();
        let estimate = threshold_for(0.95, &labelled).unwrap();
        assert_eq!((estimate.threshold, estimate.precision), (0.6, 0.95));
        assert!(estimate.interval.0 < 0.8 && threshold_for(0.99, &labelled).unwrap().threshold == 0.9);
        assert!(threshold_for(0.9, &labelled[8..]).is_err());
    }
}
