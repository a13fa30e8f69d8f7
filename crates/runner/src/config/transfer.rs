//! The `[transfer]` table, which takes its pairs from `[corpora]`.

use std::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Serialize};

/// What joins the names of pooled corpora.
pub(crate) const POOL_SIGN: &str = "+";

/// The corpora to train on, and those to score on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Transfer {
    pub train: Vec<TrainingSet>,
    pub test: Vec<String>,
}

impl Transfer {
    /// Each corpus that some training set has, in order of first mention.
    pub fn trained_on(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self.train.iter().flat_map(|set| &set.0) {
            if !names.contains(&name.as_str()) {
                names.push(name.as_str());
            }
        }
        names
    }
}

/// The names of one corpus, or of several whose training pairs are pooled.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct TrainingSet(pub Vec<String>);

impl TrainingSet {
    pub fn name(&self) -> String {
        self.0.join(POOL_SIGN)
    }
}

impl<'de> Deserialize<'de> for TrainingSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrNames).map(Self)
    }
}

struct NameOrNames;

impl<'de> Visitor<'de> for NameOrNames {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a corpus, or a list of names to pool")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(vec![name.into()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, names: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(names))
    }
}
