//! Shares and their means, defined for empty sentences too.

/// `part / whole`, or 0 when there is no whole.
#[inline]
pub fn ratio(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// The F-measure of two shares, or 0 when both are 0.
#[inline]
pub fn harmonic_mean(a: f64, b: f64) -> f64 {
    if a + b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 }
}
