//! The columns of a table that is being written, and the values in them.

/// One value of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field<'a> {
    /// No value, in a column of any kind.
    Missing,
    /// Text, which stays text even if it looks like a number.
    Text(&'a str),
    /// A whole number that is never negative.
    Count(usize),
    /// A whole number of either sign.
    Integer(i64),
    /// A 64-bit float.
    Number(f64),
    /// A 32-bit float, which takes fewer digits.
    Single(f32),
    /// True or false.
    Flag(bool),
}

impl Field<'_> {
    /// JSON and xlsx have no infinity and no NaN, so in every format those are missing values.
    pub(super) fn finite(self) -> Self {
        match self {
            Self::Number(number) if !number.is_finite() => Self::Missing,
            Self::Single(number) if !number.is_finite() => Self::Missing,
            _ => self,
        }
    }
}

/// Which [`Field`]s a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// [`Field::Text`].
    Text,
    /// [`Field::Count`].
    Count,
    /// [`Field::Integer`].
    Integer,
    /// [`Field::Number`].
    Number,
    /// [`Field::Single`].
    Single,
    /// [`Field::Flag`].
    Flag,
}

impl FieldKind {
    /// A column of this kind.
    pub fn column(self, name: impl Into<String>) -> OutputColumn {
        OutputColumn { name: name.into(), kind: self }
    }
}

/// A column of a table that is being written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputColumn {
    /// Its heading.
    pub name: String,
    /// What it holds. Parquet declares this before the first row.
    pub kind: FieldKind,
}
