//! What a cell's trimmed text does not tell.

use crate::RowFault;

/// Most cells have no mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Text as it is stored: with spaces around it, or empty and yet not missing.
    Exact(String),
    /// A number, and no text that looks like one.
    Number,
    /// A float, even if its text is that of a whole number.
    Float,
    /// The number behind the name of a class.
    Class(String),
    /// True or false.
    Flag,
    /// An object or an array, written out.
    Nested,
    /// Bytes that are no text, and so read as an empty cell.
    Binary,
    /// What the cell holds besides, or in place of, its text.
    Inexact(&'static str),
    /// There is no telling what the cell holds.
    Unreadable(Box<RowFault>),
    /// Cells follow the last column, and may be the rest of this one.
    MayBeCut(Box<RowFault>),
    /// The row has more cells than the header, from this one on.
    Surplus,
}

/// The marks of one row, each with its column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks(Vec<(usize, Mark)>);

impl Marks {
    pub fn add(&mut self, column: usize, mark: Mark) {
        self.0.push((column, mark));
    }

    /// The text without the spaces around it, which are remembered.
    pub fn trim(&mut self, column: usize, text: &str) -> String {
        if text.trim().len() < text.len() {
            self.add(column, Mark::Exact(text.to_owned()));
        }
        text.trim().to_owned()
    }

    /// Like [`Marks::trim`], for formats in which an empty text is not a missing one.
    pub fn trim_present(&mut self, column: usize, text: &str) -> String {
        if text.is_empty() {
            self.add(column, Mark::Exact(String::new()));
        }
        self.trim(column, text)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(usize, Mark)> {
        self.0.iter()
    }

    pub fn has(&self, column: usize, mark: &Mark) -> bool {
        self.0.iter().any(|(marked, found)| *marked == column && found == mark)
    }

    pub fn has_unreadable(&self) -> bool {
        self.0.iter().any(|(_, mark)| matches!(mark, Mark::Unreadable(_)))
    }

    /// Why the row cannot be trusted by one who reads these columns of text, and these `others`.
    pub fn fault(&self, texts: &[usize], others: &[usize]) -> Option<RowFault> {
        self.0.iter().find_map(|(column, mark)| match mark {
            Mark::Unreadable(fault) if texts.contains(column) || others.contains(column) => Some(*fault.clone()),
            Mark::MayBeCut(fault) if texts.contains(column) => Some(*fault.clone()),
            _ => None,
        })
    }
}
