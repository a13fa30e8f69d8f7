//! Rows of numbers, and products of matrices.

use std::ops::Range;

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::{Matrix, MatrixLayout};

/// Rows that are worth handing to another thread.
const TASK_ROWS: usize = 64;

/// One row for each token of a batch. Sequences lie end to end, so nothing is padded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    pub values: Vec<f32>,
    pub width: usize,
}

impl Rows {
    pub fn zeros(count: usize, width: usize) -> Self {
        Self { values: vec![0.0; count * width], width }
    }

    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }

    pub fn par_iter(&self) -> impl IndexedParallelIterator<Item = &[f32]> {
        self.values.par_chunks_exact(self.width).with_min_len(TASK_ROWS)
    }

    pub fn par_iter_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [f32]> {
        self.values.par_chunks_exact_mut(self.width).with_min_len(TASK_ROWS)
    }

    pub fn slice(&self, rows: Range<usize>) -> &[f32] {
        &self.values[rows.start * self.width..rows.end * self.width]
    }

    pub fn matrix(&self) -> Matrix<'_> {
        Matrix::from_data([self.count(), self.width], &self.values[..])
    }

    /// The first row of each span.
    pub fn firsts(&self, spans: &[Range<usize>]) -> Self {
        Self {
            values: spans.iter().flat_map(|span| self.slice(span.start..span.start + 1)).copied().collect(),
            width: self.width,
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.par_iter_mut().zip(other.par_iter()).for_each(|(own, other)| add(own, other));
    }

    pub fn column_sums(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.width];
        self.iter().for_each(|row| add(&mut sums, row));
        sums
    }
}

#[inline]
pub(crate) fn add(sum: &mut [f32], more: &[f32]) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// `a · b`.
pub(crate) fn product(a: Matrix<'_>, b: Matrix<'_>) -> Rows {
    // The library sums a single row in another order, which depends on the number of threads.
    let padded = a.broadcast([if a.rows() == 1 { 2 } else { a.rows() }, a.cols()]);
    let mut out = Rows::zeros(padded.rows(), b.cols());
    let (left, right) = (GemmInputA::Unpacked(padded), GemmInputB::Unpacked(b));
    GemmExecutor::<f32>::new().gemm(&mut out.values, left, right, GemmOptions::default()).expect("the shapes agree");
    out.values.truncate(a.rows() * b.cols());
    out
}
