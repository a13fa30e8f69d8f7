//! The leading right singular vectors of a sparse matrix, by randomised subspace iteration
//! (Halko, Martinsson and Tropp 2011).

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use samesay_vectors::dot;

/// The number of singular vectors.
pub(super) const RANK: usize = 56;
/// The directions that are tracked. The spare ones speed up convergence.
const WIDTH: usize = RANK + 8;
const ITERATIONS: usize = 3;
const JACOBI_SWEEPS: usize = 8;
/// A direction that shrinks to this share of its length lay within the earlier ones.
const DEPENDENT: f32 = 1e-4;

/// The columns and values of the cells of a row that are not zero.
pub(super) type SparseRow = Vec<(u32, f32)>;

/// Each column's coordinate on each singular vector, the strongest first. Those beyond the matrix's
/// rank are zero.
pub(super) fn singular_vectors(rows: &[SparseRow], columns: usize, seed: u64) -> Vec<[f32; RANK]> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut basis: Vec<[f32; WIDTH]> =
        (0..columns).map(|_| std::array::from_fn(|_| rng.random::<f32>() - 0.5)).collect();
    for _ in 0..ITERATIONS {
        basis = orthonormal(&times_gram_matrix(rows, &basis));
    }
    let [left, right] = [&basis, &times_gram_matrix(rows, &basis)].map(|matrix| transposed(matrix));
    let within = (0..WIDTH).map(|i| std::array::from_fn(|j| dot(&left[i.min(j)], &right[i.max(j)]).into())).collect();
    let rotation = eigenvectors(within);
    basis.iter().map(|row| std::array::from_fn(|axis| dot(row, &rotation[axis]))).collect()
}

pub(super) fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// `AᵀA · basis`, a row of `A` at a time.
fn times_gram_matrix(rows: &[SparseRow], basis: &[[f32; WIDTH]]) -> Vec<[f32; WIDTH]> {
    let mut product = vec![[0.0; WIDTH]; basis.len()];
    for row in rows {
        let mut image = [0.0; WIDTH];
        row.iter().for_each(|&(column, value)| add_scaled(&mut image, value, &basis[column as usize]));
        row.iter().for_each(|&(column, value)| add_scaled(&mut product[column as usize], value, &image));
    }
    product
}

fn transposed(matrix: &[[f32; WIDTH]]) -> [Vec<f32>; WIDTH] {
    std::array::from_fn(|direction| matrix.iter().map(|row| row[direction]).collect())
}

/// Modified Gram-Schmidt, twice over, since once leaves too much rounding in single precision.
fn orthonormal(matrix: &[[f32; WIDTH]]) -> Vec<[f32; WIDTH]> {
    let mut directions = transposed(matrix);
    for at in 0..WIDTH {
        let (earlier, rest) = directions.split_at_mut(at);
        let direction = &mut rest[0];
        let before = dot(direction, direction).sqrt();
        for other in earlier.iter().chain(&*earlier) {
            let along = dot(direction, other);
            add_scaled(direction, -along, other);
        }
        let length = dot(direction, direction).sqrt();
        let scale = if length > DEPENDENT * before { 1.0 / length } else { 0.0 };
        direction.iter_mut().for_each(|value| *value *= scale);
    }
    (0..matrix.len()).map(|row| std::array::from_fn(|at| directions[at][row])).collect()
}

/// The eigenvectors of a symmetric matrix by Jacobi's rotations, from the largest eigenvalue down.
fn eigenvectors(mut matrix: Vec<[f64; WIDTH]>) -> Vec<[f32; WIDTH]> {
    let mut vectors: Vec<[f64; WIDTH]> = (0..WIDTH).map(|i| std::array::from_fn(|j| f64::from(i == j))).collect();
    let planes = (0..WIDTH).flat_map(|p| (p + 1..WIDTH).map(move |q| (p, q)));
    for (p, q) in std::iter::repeat_n(planes, JACOBI_SWEEPS).flatten() {
        if matrix[p][q].abs() <= 1e-9 * (matrix[p][p] + matrix[q][q]).abs() {
            continue;
        }
        let cotangent = (matrix[q][q] - matrix[p][p]) / (2.0 * matrix[p][q]);
        let tangent = cotangent.signum() / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
        let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
        let turned = |x: f64, y: f64| (cosine * (x - tangent * y), cosine * (y + tangent * x));
        for k in 0..WIDTH {
            (matrix[p][k], matrix[q][k]) = turned(matrix[p][k], matrix[q][k]);
            (vectors[p][k], vectors[q][k]) = turned(vectors[p][k], vectors[q][k]);
        }
        matrix.iter_mut().for_each(|row| (row[p], row[q]) = turned(row[p], row[q]));
    }
    let mut order: Vec<_> = (0..WIDTH).collect();
    order.sort_by(|&i, &j| matrix[j][j].total_cmp(&matrix[i][i]));
    order.into_iter().map(|at| vectors[at].map(|value| value as f32)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_vectors_of_a_matrix_of_low_rank() {
        // Orthogonal rows are their own singular vectors, and their lengths, 5 and 13, the values.
        let vectors = singular_vectors(&[vec![(0, 3.0), (2, 4.0)], vec![(1, 5.0), (3, 12.0)]], 4, 1);
        for (row, expected) in vectors.iter().zip([[0.0, 0.6], [5.0 / 13.0, 0.0], [0.0, 0.8], [12.0 / 13.0, 0.0]]) {
            let expected = expected.into_iter().chain(std::iter::repeat(0.0));
            assert!(row.iter().zip(expected).all(|(value, expected)| (value.abs() - expected).abs() < 1e-5), "{row:?}");
        }
    }

    #[test]
    fn keeps_the_strongest_directions_of_a_larger_matrix() {
        let rows: Vec<_> = (0..200_u32).map(|at| vec![(at, 10.0 / (at + 10) as f32)]).collect();
        let vectors = singular_vectors(&rows, 200, 1);
        assert!((0..20).all(|axis| vectors[axis][axis].abs() > 0.99));
    }
}
