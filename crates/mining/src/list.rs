//! The rows that are mined.

use std::borrow::Cow;

/// Rows of one or more texts, held by column. Two rows match only if every column does.
#[derive(Clone, Debug, Default)]
pub struct List<'a> {
    /// The texts that are compared. All columns are equally long.
    pub columns: Vec<Vec<&'a str>>,
    /// Two rows are compared only if they agree in these columns, but for surrounding spaces.
    pub within: Vec<Vec<&'a str>>,
}

impl<'a> List<'a> {
    /// One text to a row.
    pub fn of(texts: &[&'a str]) -> Self {
        Self { columns: vec![texts.to_vec()], within: Vec::new() }
    }

    /// Adds a row of `texts`, with the cells that say what it may be compared with.
    pub fn push(&mut self, texts: Vec<&'a str>, scope: Vec<&'a str>) {
        for (columns, cells) in [(&mut self.columns, texts), (&mut self.within, scope)] {
            columns.resize(columns.len().max(cells.len()), Vec::new());
            columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// A row's texts as one.
    pub(crate) fn joined(&self, row: usize) -> Cow<'a, str> {
        match &self.columns[..] {
            [only] => only[row].into(),
            several => several.iter().map(|column| column[row]).collect::<Vec<_>>().join(" ").into(),
        }
    }

    /// These rows, and then those of `other`. `None` unless both have the same columns, one at least, each as long as the others.
    pub(crate) fn followed_by(&self, other: &Self) -> Option<Self> {
        let chained = |own: &[Vec<&'a str>], others: &[Vec<&'a str>]| {
            let is_even = own.iter().all(|cells| cells.len() == self.len())
                && others.iter().all(|cells| cells.len() == other.len())
                && own.len() == others.len();
            is_even.then(|| own.iter().zip(others).map(|(own, other)| [&own[..], other].concat()).collect())
        };
        if self.columns.is_empty() {
            return None;
        }
        Some(Self { columns: chained(&self.columns, &other.columns)?, within: chained(&self.within, &other.within)? })
    }

    /// The same columns with no rows.
    pub(crate) fn emptied(&self) -> Self {
        Self { columns: vec![Vec::new(); self.columns.len()], within: vec![Vec::new(); self.within.len()] }
    }
}
