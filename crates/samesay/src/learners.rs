//! The learners of a system.

use std::ops::Deref;

use samesay_learn::Learner;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// One learner or more. It reads from a learner, or from a list of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Learners(Vec<Learner>);

impl Default for Learners {
    fn default() -> Self {
        Learner::default().into()
    }
}

impl From<Learner> for Learners {
    fn from(learner: Learner) -> Self {
        Self(vec![learner])
    }
}

impl Deref for Learners {
    type Target = [Learner];

    fn deref(&self) -> &[Learner] {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Learners {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let listed = one_or_many(Value::deserialize(deserializer)?);
        let learners: Vec<_> =
            listed.into_iter().map(Learner::deserialize).collect::<Result<_, _>>().map_err(Error::custom)?;
        if learners.is_empty() {
            Err(Error::custom("the list is empty; give at least one learner"))
        } else {
            Ok(Self(learners))
        }
    }
}

fn one_or_many(value: Value) -> Vec<Value> {
    match value {
        Value::Array(values) => values,
        value => vec![value],
    }
}
