//! Merging, renaming and dropping labels.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::Error;
use crate::columns::Scalar;
use crate::spelling::canonical;

/// New names for labels: `0=yes,1=yes,-1=no,x=` as a flag, a table in a config.
///
/// An empty target drops the rows. A label that is not listed stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct LabelMap {
    targets: BTreeMap<String, String>,
}

impl LabelMap {
    /// What `label` becomes, or `None` if its rows are dropped.
    pub fn apply<'a>(&'a self, label: &'a str) -> Option<&'a str> {
        let target = self.targets.get(&canonical(label)).map_or(label, String::as_str);
        (!target.is_empty()).then_some(target)
    }

    /// The labels that are listed, in canonical spelling.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &String> {
        self.targets.keys()
    }

    fn insert(&mut self, label: &str, target: &str) -> Result<(), Error> {
        let invalid = |problem| Error::InvalidLabelMap { entry: format!("{label}={target}"), problem };
        if label.trim().is_empty() {
            return Err(invalid("names no label"));
        }
        match self.targets.insert(canonical(label), target.trim().to_owned()) {
            Some(earlier) if canonical(&earlier) != canonical(target) => {
                Err(invalid("contradicts another entry for the same label"))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for LabelMap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut map = Self::default();
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let (label, target) = entry
                .split_once('=')
                .ok_or_else(|| Error::InvalidLabelMap { entry: entry.to_owned(), problem: "has no `=`" })?;
            map.insert(label, target)?;
        }
        Ok(map)
    }
}

impl<'de> Deserialize<'de> for LabelMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut map = Self::default();
        for (label, Scalar(target)) in BTreeMap::<String, Scalar>::deserialize(deserializer)? {
            map.insert(&label, &target).map_err(de::Error::custom)?;
        }
        Ok(map)
    }
}
