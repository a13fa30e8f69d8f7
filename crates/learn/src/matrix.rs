//! A dense table of feature values.

/// Feature values, one row for each example, stored row by row.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    values: Vec<f32>,
}

impl Matrix {
    /// Wraps `values`, laid out row by row. With no columns there are no rows.
    ///
    /// # Panics
    /// If `values` is not a whole number of rows.
    pub fn new(columns: usize, values: Vec<f32>) -> Self {
        let rows = values.len().checked_div(columns).unwrap_or(0);
        assert_eq!(rows * columns, values.len(), "values must fill whole rows of {columns}");
        Self { rows, columns, values }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One row.
    #[inline]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.columns..][..self.columns]
    }

    /// The rows in order.
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        (0..self.rows).map(|index| self.row(index))
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The same without a copy.
    pub fn into_values(self) -> Vec<f32> {
        self.values
    }

    /// A copy of the given rows, in the given order.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        let mut values = Vec::with_capacity(rows.len() * self.columns);
        for &row in rows {
            values.extend_from_slice(self.row(row));
        }
        Self { rows: rows.len(), columns: self.columns, values }
    }

    /// A copy of the given columns, in the given order.
    pub fn select_columns(&self, columns: &[usize]) -> Self {
        let mut values = Vec::with_capacity(self.rows * columns.len());
        for row in self.iter_rows() {
            values.extend(columns.iter().map(|&column| row[column]));
        }
        Self { rows: self.rows, columns: columns.len(), values }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selects_rows_and_columns() {
        let matrix = Matrix::new(3, vec![1., 2., 3., 4., 5., 6.]);
        assert_eq!(matrix.select_rows(&[1, 0]).values(), [4., 5., 6., 1., 2., 3.]);
        assert_eq!(matrix.select_columns(&[2, 0]).values(), [3., 1., 6., 4.]);
        assert_eq!(matrix.select_columns(&[]).rows(), 2);
    }
}
