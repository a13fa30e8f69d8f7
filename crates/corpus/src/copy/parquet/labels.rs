//! The row labels of a pandas `RangeIndex`.
//!
//! pandas saves such an index as its two ends, which cannot describe it once rows have gone.

use parquet::file::metadata::KeyValue;
use serde_json::{Value, json};

/// What pandas calls the column of an index that has no name.
const FIELD: &str = "__index_level_0__";

pub(in crate::copy) struct RowLabels {
    name: Option<String>,
    pub values: Vec<i64>,
}

impl RowLabels {
    /// `None` also for the default index, which has no name and only counts the rows from 0.
    pub(super) fn find(metadata: &[KeyValue], rows: usize) -> Option<Self> {
        let description = description(metadata)?;
        let index = description.pointer("/index_columns/0").filter(|index| index["kind"] == "range")?;
        let name = match &index["name"] {
            Value::Null => None,
            Value::String(name) => Some(name.clone()),
            other => Some(other.to_string()),
        };
        let (start, stop, step) = (index["start"].as_i64()?, index["stop"].as_i64()?, index["step"].as_i64()?);
        let is_default = name.is_none() && (start, step) == (0, 1);
        let values: Vec<_> = std::iter::successors(Some(start), |last| last.checked_add(step)).take(rows).collect();
        let fits = stop.abs_diff(start).div_ceil(step.unsigned_abs().max(1)) == rows as u64 && values.len() == rows;
        (fits && !is_default).then_some(Self { name, values })
    }

    /// The name of their column in another format.
    pub fn heading(&self) -> &str {
        self.name.as_deref().unwrap_or(FIELD)
    }

    /// Changes `metadata` to say that the labels are in a column, and gives that column's name.
    pub(super) fn declare(&self, metadata: &mut [KeyValue]) -> Option<&'static str> {
        let mut description = description(metadata)?;
        *description.pointer_mut("/index_columns/0")? = FIELD.into();
        let column = json!({
            "name": self.name, "field_name": FIELD, "pandas_type": "int64", "numpy_type": "int64", "metadata": null
        });
        description["columns"].as_array_mut()?.push(column);
        metadata.iter_mut().find(|entry| entry.key == "pandas")?.value = Some(description.to_string());
        Some(FIELD)
    }
}

fn description(metadata: &[KeyValue]) -> Option<Value> {
    serde_json::from_str(metadata.iter().find(|entry| entry.key == "pandas")?.value.as_ref()?).ok()
}
