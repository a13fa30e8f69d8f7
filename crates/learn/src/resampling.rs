//! Seeded permutations and resamples.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A seeded permutation of `0..count`.
pub fn shuffled(count: usize, seed: u64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    order
}

/// The Poisson bootstrap: each item is drawn a Poisson(1) number of times, so a pool of n items takes one draw
/// from Poisson(n), however large n is.
pub(crate) struct Resampler {
    pools: Vec<Poisson>,
    drawn: Vec<f64>,
    rng: ChaCha8Rng,
}

impl Resampler {
    /// There must be a pool, and none may be empty.
    pub fn new(pool_sizes: impl Iterator<Item = usize>, seed: u64) -> Self {
        let pools: Vec<_> = pool_sizes.map(Poisson::new).collect();
        assert!(!pools.is_empty(), "there is nothing to resample");
        Self { drawn: vec![0.0; pools.len()], pools, rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// How many items the next resample takes from each pool. It is never empty.
    pub fn draw(&mut self) -> &[f64] {
        loop {
            for (drawn, pool) in self.drawn.iter_mut().zip(&self.pools) {
                *drawn = pool.quantile(self.rng.random()) as f64;
            }
            if self.drawn.iter().any(|&drawn| drawn > 0.0) {
                return &self.drawn;
            }
        }
    }

    /// A standard normal value, by Box and Muller's transform.
    pub fn normal(&mut self) -> f64 {
        let (radius, turn): (f64, f64) = self.rng.random();
        (-2.0 * libm::log(1.0 - radius)).sqrt() * libm::cos(std::f64::consts::TAU * turn)
    }
}

/// A Poisson distribution as a table, made by plain arithmetic so that every processor draws the same.
struct Poisson {
    least: usize,
    cumulative: Vec<f64>,
}

impl Poisson {
    fn new(mean: usize) -> Self {
        // Less than 10⁻¹² of the probability lies further out.
        let reach = 8 * mean.isqrt() + 8;
        let least = mean.saturating_sub(reach);
        let (mut mass, mut sum) = (1.0, 0.0);
        let accumulate = |value: usize| {
            sum += mass;
            mass *= mean as f64 / (value + 1) as f64;
            sum
        };
        Self { least, cumulative: (least..=mean + reach).map(accumulate).collect() }
    }

    fn quantile(&self, share: f64) -> usize {
        let target = share * self.cumulative[self.cumulative.len() - 1];
        self.least + self.cumulative.partition_point(|&sum| sum < target)
    }
}

/// The bounds of the middle 95% of the values, of which there must be some.
pub(crate) fn middle_95(mut values: Vec<f64>) -> (f64, f64) {
    values.sort_unstable_by(f64::total_cmp);
    let tail = values.len() / 40;
    (values[tail], values[values.len() - 1 - tail])
}

#[cfg(test)]
mod tests {
    use statrs::distribution::DiscreteCDF;

    use super::*;

    #[test]
    fn poisson_quantiles_agree_with_statrs() {
        for mean in [1, 3, 40, 100_000] {
            let reference = statrs::distribution::Poisson::new(mean as f64).unwrap();
            for share in [0.001, 0.3, 0.5, 0.975, 0.999_999] {
                let value = Poisson::new(mean).quantile(share) as u64;
                assert!(reference.cdf(value) >= share && (value == 0 || reference.cdf(value - 1) < share));
            }
        }
    }

    #[test]
    fn a_shuffle_is_a_permutation_that_follows_the_seed() {
        let mut order = shuffled(50, 1);
        assert_eq!(order, shuffled(50, 1));
        assert_ne!(order, shuffled(50, 2));
        order.sort_unstable();
        assert!(order.into_iter().eq(0..50));
    }
}
