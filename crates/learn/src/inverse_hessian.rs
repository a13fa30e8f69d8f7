//! The inverse of a positive definite matrix that grows by one row and column at a time.

/// The inverse of a Hessian H, held as directions v with H⁻¹ = Σ v vᵀ: the rows of its inverse Cholesky factor.
///
/// Adding a feature to a model adds one direction and leaves the others alone, which is what makes forward
/// selection cheap.
#[derive(Debug, Clone, Default)]
pub struct InverseHessian {
    /// Direction `i` has `i + 1` entries; they lie end to end.
    triangle: Vec<f64>,
    size: usize,
}

impl InverseHessian {
    /// Adds a row of H, given up to and including its diagonal entry.
    ///
    /// Returns false if the earlier rows explain all but `precision` of that entry, so that what is left may be
    /// rounding error. The row is then added as if that much were left, which shortens steps along it.
    pub fn extend(&mut self, row: &[f64], precision: f64) -> bool {
        let (cross, diagonal) = (&row[..self.size], row[self.size]);
        let (explained, length) = self.solve(cross);
        let (left, least) = (diagonal - length * length, (diagonal * precision).max(f64::MIN_POSITIVE));
        let scale = left.max(least).sqrt().recip();
        self.triangle.reserve(self.size + 1);
        self.triangle.extend(explained.iter().map(|value| -value * scale));
        self.triangle.push(scale);
        self.size += 1;
        left > least
    }

    /// H⁻¹g, and the length of that step in the metric of H: √(gᵀH⁻¹g).
    pub fn solve(&self, gradient: &[f64]) -> (Vec<f64>, f64) {
        let (mut step, mut squared_length) = (vec![0.0; self.size], 0.0);
        for direction in (0..self.size).map(|index| self.direction(index)) {
            let along: f64 = direction.iter().zip(gradient).map(|(v, g)| v * g).sum();
            squared_length += along * along;
            step.iter_mut().zip(direction).for_each(|(step, v)| *step += along * v);
        }
        (step, squared_length.sqrt())
    }

    /// The direction that row `index` added. It has `index + 1` entries; the rest are zero.
    #[inline]
    pub fn direction(&self, index: usize) -> &[f64] {
        &self.triangle[index * (index + 1) / 2..][..=index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_a_system_and_notices_a_dependent_row() {
        let mut inverse = InverseHessian::default();
        for row in [&[4.0][..], &[2.0, 5.0], &[0.0, 1.0, 3.0]] {
            assert!(inverse.extend(row, 1e-12));
        }
        // H · (1, -1, 2) = (2, -1, 5), and their product is 13.
        let (step, length) = inverse.solve(&[2.0, -1.0, 5.0]);
        assert!(step.iter().zip([1.0, -1.0, 2.0]).all(|(found, expected)| (found - expected).abs() < 1e-12));
        assert!((length * length - 13.0).abs() < 1e-12);
        assert!(!inverse.extend(&[4.0, 2.0, 0.0, 4.0], 1e-12));
    }
}
