//! The inner product.

use multiversion::multiversion;

/// Partial sums kept side by side. The number is fixed so that every processor rounds alike.
const LANES: usize = 32;

/// The inner product over the shorter length, with the same bits on every processor.
#[multiversion(targets("x86_64+avx2"))]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a[..length].as_chunks::<LANES>(), b[..length].as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let eight: [f32; 8] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 16] + sums[lane + 24]));
    let rest: f32 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    eight.iter().sum::<f32>() + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_sum_of_squares_at_every_length() {
        let numbers: Vec<f32> = (1..=100u8).map(f32::from).collect();
        for n in 0..=100 {
            assert_eq!(dot(&numbers[..n], &numbers), (n * (n + 1) * (2 * n + 1) / 6) as f32);
        }
    }
}
