//! The user's choice of columns.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

use crate::Error;

/// A column of a table. In a config it is a string or an integer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Column {
    /// Its name in the header, in any letter case.
    Name(String),
    /// Its position, from 1.
    Number(usize),
}

/// Which column holds what. A column that is not given is found by its usual names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Columns {
    /// The first text.
    pub text_a: Option<Column>,
    /// The second text.
    pub text_b: Option<Column>,
    /// The label.
    pub label: Option<Column>,
    /// The pair's id.
    pub id: Option<Column>,
    /// The group of related pairs. Used only when given.
    pub group: Option<Column>,
}

impl Columns {
    /// The columns that are given.
    pub(crate) fn given(&self) -> impl Iterator<Item = &Column> {
        [&self.text_a, &self.text_b, &self.label, &self.id, &self.group].into_iter().flatten()
    }
}

impl Column {
    /// Whether this is the name of a header's cell.
    pub(crate) fn names(&self, heading: &str) -> bool {
        matches!(self, Self::Name(name) if name.to_lowercase() == heading.to_lowercase())
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(given: &str) -> Result<Self, Error> {
        match (given.trim(), given.trim().parse()) {
            ("", _) | (_, Ok(0)) => Err(Error::InvalidColumn { given: given.to_owned() }),
            (_, Ok(number)) => Ok(Self::Number(number)),
            (name, Err(_)) => Ok(Self::Name(name.to_owned())),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}

impl<'de> Deserialize<'de> for Column {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Scalar::deserialize(deserializer)?.0.parse().map_err(de::Error::custom)
    }
}

/// A string, number or truth value in a config, as text.
pub(crate) struct Scalar(pub String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor).map(Self)
    }
}

struct ScalarVisitor;

impl Visitor<'_> for ScalarVisitor {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a name or a whole number")
    }

    fn visit_str<E>(self, value: &str) -> Result<String, E> {
        Ok(value.to_owned())
    }

    fn visit_i64<E>(self, value: i64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_u64<E>(self, value: u64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_bool<E>(self, value: bool) -> Result<String, E> {
        Ok(value.to_string())
    }
}

/// How to read a list of texts. Giving any column makes any file a table.
#[derive(Clone, Debug, Default)]
pub struct TextListOptions {
    /// The columns that make up a text. Without any, one is found by its name or content.
    ///
    /// Neighbours that spell a column's name when joined by commas are that one column, here and in `within`.
    pub columns: Vec<Column>,
    /// The columns that give [`crate::Texts::scope`].
    pub within: Vec<Column>,
    /// The column of the user's own ids.
    pub id: Option<Column>,
    /// As in [`crate::ReadOptions`].
    pub encoding: Option<String>,
}

impl TextListOptions {
    pub(crate) fn name_a_column(&self) -> bool {
        !self.columns.is_empty() || !self.within.is_empty() || self.id.is_some()
    }
}
