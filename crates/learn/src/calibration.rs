//! Whether probabilities mean what they say.

/// The number of equally wide bins of probability.
const BINS: usize = 10;
/// Keeps one confident mistake from making the log loss infinite.
const LEAST_PROBABILITY: f64 = 1e-15;

/// The rows whose probability falls in one bin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bin {
    /// How many there are.
    pub rows: usize,
    /// Their mean probability.
    pub claimed: f64,
    /// The share of them in which the event happened.
    pub observed: f64,
}

/// The bins that hold any of the `(probability, happened)` rows, in order.
pub fn calibration_bins(rows: impl IntoIterator<Item = (f64, bool)>) -> Vec<Bin> {
    let mut sums = [Bin::default(); BINS];
    for (probability, happened) in rows {
        let sum = &mut sums[((probability * BINS as f64) as usize).min(BINS - 1)];
        *sum = Bin {
            rows: sum.rows + 1,
            claimed: sum.claimed + probability,
            observed: sum.observed + f64::from(happened),
        };
    }
    let mean =
        |sum: Bin| Bin { claimed: sum.claimed / sum.rows as f64, observed: sum.observed / sum.rows as f64, ..sum };
    sums.into_iter().filter(|sum| sum.rows > 0).map(mean).collect()
}

/// The expected calibration error: the mean gap between claimed and observed, weighted by rows.
pub fn calibration_error(bins: &[Bin]) -> f64 {
    let gaps: f64 = bins.iter().map(|bin| bin.rows as f64 * (bin.claimed - bin.observed).abs()).sum();
    gaps / bins.iter().map(|bin| bin.rows).sum::<usize>().max(1) as f64
}

/// The mean negative natural logarithm of the probability that each row's true class was given.
pub fn log_loss(of_true_class: impl ExactSizeIterator<Item = f64>) -> f64 {
    let rows = of_true_class.len().max(1) as f64;
    of_true_class.map(|probability| -libm::log(probability.max(LEAST_PROBABILITY))).sum::<f64>() / rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_hand_calculation() {
        let bins = calibration_bins([(0.25, false), (0.25, true), (1.0, true), (0.95, false)]);
        assert!((calibration_error(&bins) - (0.25 + 0.475) / 2.0).abs() < 1e-12);
        assert!((log_loss([0.5, 0.125].into_iter()) - 4_f64.ln()).abs() < 1e-12);
        assert!(log_loss([0.0].into_iter()).is_finite());
    }
}
