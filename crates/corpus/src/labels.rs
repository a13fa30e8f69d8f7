//! The classes of a task.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::{excerpt, listed};
use crate::spelling::canonical;

/// Class names in the training file's own spelling. Of two classes, index 1 is the positive one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Labels {
    names: Vec<String>,
}

impl Labels {
    /// Classes with these names, in this order. There must be two or more, all different.
    pub fn new(names: Vec<String>) -> Result<Self, Error> {
        let distinct: BTreeSet<_> = names.iter().map(|name| canonical(name)).collect();
        if names.len() < 2 || distinct.len() < names.len() {
            return Err(Error::InvalidClasses { names: listed(names.iter().map(excerpt)) });
        }
        Ok(Self { names })
    }

    /// The classes `0` and `1`.
    pub fn binary() -> Self {
        Self { names: vec!["0".to_owned(), "1".to_owned()] }
    }

    /// The name of each class, by its index.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The index of the positive class, if there are two classes.
    pub fn positive(&self) -> Option<usize> {
        (self.names.len() == 2).then_some(1)
    }

    /// The index of the class that `label` is a spelling of.
    pub fn class_of(&self, label: &str) -> Option<usize> {
        let label = canonical(label);
        self.names.iter().position(|name| canonical(name) == label)
    }
}

impl TryFrom<Vec<String>> for Labels {
    type Error = Error;

    fn try_from(names: Vec<String>) -> Result<Self, Error> {
        Self::new(names)
    }
}

impl From<Labels> for Vec<String> {
    fn from(labels: Labels) -> Self {
        labels.names
    }
}
