//! The learners of a system.

use std::ops::Deref;

use samesay_learn::Learner;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

const LARGEST_GRID: usize = 10_000;

/// One learner or more. It reads from a learner or a list of them, and a parameter with a list of
/// values gives a learner for each.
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
        let listed = one_or_many(Value::deserialize(deserializer)?).into_iter().map(grid).collect::<Option<Vec<_>>>();
        let listed =
            listed.ok_or_else(|| Error::custom(format!("the grid has over {LARGEST_GRID} learners")))?.concat();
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

/// Every combination of a table's values, unless there are too many.
fn grid(learner: Value) -> Option<Vec<Value>> {
    let Value::Object(mut parameters) = learner else { return Some(vec![learner]) };
    parameters.entry("kind").or_insert(Learner::default().name().into());
    let mut tables = vec![serde_json::Map::new()];
    for (name, values) in parameters {
        let values = Some(one_or_many(values)).filter(|values| tables.len() * values.len() <= LARGEST_GRID)?;
        let with = |table: &serde_json::Map<_, _>, value: &Value| {
            table.clone().into_iter().chain([(name.clone(), value.clone())]).collect()
        };
        tables = tables.iter().flat_map(|table| values.iter().map(|value| with(table, value))).collect();
    }
    Some(tables.into_iter().map(Value::Object).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_make_a_grid() {
        let grid = r#"["gbt", {"kind": "maxent", "l2": [1, 10, 100], "standardize": [true, false]}]"#;
        let learners: Learners = serde_json::from_str(grid).unwrap();
        assert_eq!(learners.len(), 7);
        assert_eq!(learners[4], serde_json::from_str(r#"{"kind": "maxent", "l2": 10, "standardize": false}"#).unwrap());
        assert!(serde_json::from_str::<Learners>(r#"{"kind": "maxent", "l2": []}"#).is_err());
    }
}
