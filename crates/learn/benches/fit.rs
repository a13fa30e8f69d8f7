//! Fits a learner to a matrix from `bench/trees.py`, and prints its held-out accuracy as JSON.
//!
//! Arguments: the learner, the number of columns, a training file and a held-out file. A file holds little-endian
//! `f32` rows, each its label and then its features.

use std::error::Error;

use samesay_learn::{Confusion, Dataset, Learner, Matrix, Metric};

fn read(path: &str, columns: usize) -> Result<Dataset, Box<dyn Error>> {
    let values = std::fs::read(path)?.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    let table = Matrix::new(columns + 1, values);
    let labels: Vec<usize> = table.iter_rows().map(|row| row[0] as usize).collect();
    let classes = labels.iter().max().map_or(0, |last| last + 1);
    Ok(Dataset { features: table.select_columns(&Vec::from_iter(1..=columns)), labels, classes, grades: Vec::new() })
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [learner, columns, train, test] = &arguments[..] else {
        return Err("expected LEARNER COLUMNS TRAIN TEST; `just bench trees` supplies them".into());
    };
    let learner: Learner = serde::Deserialize::deserialize(toml::de::ValueDeserializer::parse(learner)?)?;
    let (train, test) = (read(train, columns.parse()?)?, read(test, columns.parse()?)?);
    let predicted = learner.fit(&train, 0)?.predict_all(&test.features);
    let accuracy = Confusion::new(train.classes, &test.labels, &predicted).score(Metric::Accuracy);
    println!("{}", serde_json::json!({ "accuracy": accuracy }));
    Ok(())
}
