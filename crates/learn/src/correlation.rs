//! How well scores follow graded labels.

/// Pearson's correlation, or `None` if either side is constant, empty or not finite.
///
/// # Panics
/// If the slices differ in length.
pub fn pearson(a: &[f64], b: &[f64]) -> Option<f64> {
    assert_eq!(a.len(), b.len(), "a correlation needs paired values");
    let (a, b) = (deviations(a)?, deviations(b)?);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    Some((dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()).clamp(-1.0, 1.0))
}

/// Spearman's correlation: [`pearson`] of the ranks, with tied values sharing their mean rank.
///
/// # Panics
/// If the slices differ in length.
pub fn spearman(a: &[f64], b: &[f64]) -> Option<f64> {
    a.iter().chain(b).all(|value| value.is_finite()).then(|| pearson(&ranks(a), &ranks(b)))?
}

/// Distances from the mean, scaled so that their squares neither overflow nor vanish.
fn deviations(values: &[f64]) -> Option<Vec<f64>> {
    if values.iter().all(|&value| value == values[0]) || !values.iter().all(|value| value.is_finite()) {
        return None;
    }
    let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
    let mean = values.iter().map(|value| value / largest).sum::<f64>() / values.len() as f64;
    Some(values.iter().map(|value| value / largest - mean).collect())
}

fn ranks(values: &[f64]) -> Vec<f64> {
    crate::ranked::Sorted::new(values).ranks(&vec![1.0; values.len()]).iter().map(|below| below + 0.5).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constant_side_has_no_correlation_and_scale_does_not_matter() {
        for correlation in [pearson, spearman] {
            assert_eq!(correlation(&[0.1; 3], &[1., 2., 3.]), None);
            assert_eq!(correlation(&[1., 2.], &[0.0, -0.0]), None);
            assert_eq!(correlation(&[1., 2.], &[1., f64::NAN]), None);
            assert_eq!(correlation(&[], &[]), None);
            assert_eq!(correlation(&[1e300, -1e300], &[-1e-300, 1e-300]), Some(-1.0));
        }
    }
}
