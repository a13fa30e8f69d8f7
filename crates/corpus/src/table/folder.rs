//! The folder of parts that Spark, Hive, Dask and pyarrow write for one table.

use std::path::{Path, PathBuf};
use std::{fs, io};

use percent_encoding::percent_decode_str;

use crate::Error;
use crate::error::unreadable;

/// How a folder's name spells a missing value.
const MISSING: &str = "__HIVE_DEFAULT_PARTITION__";

/// One file of the folder.
#[derive(Clone)]
pub(crate) struct Part {
    pub path: PathBuf,
    /// The column and the value that each `key=value` folder above it gives to its rows.
    pub partition: Vec<(String, Option<String>)>,
}

/// The parts in the order of their names. There is at least one.
pub(crate) fn parts(folder: &Path) -> Result<Vec<Part>, Error> {
    let file = folder.display().to_string();
    // Its log says which of its files are still part of it.
    if folder.join("_delta_log").exists() {
        return Err(Error::Unsupported { file, format: "a Delta Lake table" });
    }
    let mut parts = Vec::new();
    collect(folder, &[], &mut parts).map_err(unreadable(&file))?;
    if parts.is_empty() {
        return Err(Error::Unsupported { file, format: "a folder without Parquet files" });
    }
    Ok(parts)
}

fn collect(folder: &Path, partition: &[(String, Option<String>)], parts: &mut Vec<Part>) -> io::Result<()> {
    let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort_by_cached_key(|name| (natural_order(&name.to_string_lossy()), name.clone()));
    for name in names {
        let (path, name) = (folder.join(&name), name.to_string_lossy());
        // A column's name may begin with an underscore.
        if name.starts_with('.') || (name.starts_with('_') && !name.contains('=')) {
            continue;
        }
        let metadata = fs::metadata(&path)?;
        if metadata.is_dir() {
            collect(&path, &[partition, key_and_value(&name).as_slice()].concat(), parts)?;
        } else if metadata.len() > 0 {
            parts.push(Part { path, partition: partition.to_vec() });
        }
    }
    Ok(())
}

fn key_and_value(name: &str) -> Option<(String, Option<String>)> {
    let (key, value) = name.split_once('=')?;
    let [key, value] = [key, value].map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
    Some((key, Some(value).filter(|value| value != MISSING)))
}

/// Puts `part-2` before `part-10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run.to_vec())).collect()
}
