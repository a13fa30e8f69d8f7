//! Tells the files that a run wrote from the user's own files of the same names.
//!
//! `run.json` has the checksum of each file. But a folder from version control has no `run.json`, and that of
//! samesay 0.1.0 has no checksums, so there a file is known by the way that it starts.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use samesay_resources::{sha256, sha256_file};
use serde::Deserialize;

use crate::lock;

/// A file's name and content. An earlier run's file is removed if this one has no content, lest it be taken for it.
pub(crate) type File = (&'static str, Option<String>);

pub(crate) const RECORD: &str = "run.json";
/// Written on its own, so that no record lists it.
pub(crate) const INTERRUPTED_SEARCH: &str = "selection-interrupted.csv";

/// How much of a file is read to recognise it: enough for the record of thousands of systems.
const OPENING_BYTES: u64 = 1 << 20;
const PLOT: [&str; 2] = ["<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 520 ", "role='img'"];
const SEARCH_PATH: [&str; 2] = ["system,size,search_score,features", ""];

/// Each file that a run can write, what it starts with, and what follows soon after. A file of two forms is here twice.
const OPENINGS: &[(&str, [&str; 2])] = &[
    (lock::FILE, ["samesay = \"", "[data]"]),
    (RECORD, ["{", "\"subsets_scored\":"]),
    (INTERRUPTED_SEARCH, SEARCH_PATH),
    ("results.csv", ["system,features,accuracy,precision,recall,f1,", "scored_on"]),
    ("results.md", ["# ", "## Overlap | Trained on | Tested on |"]),
    ("results.md", ["# ", "| Features | Accuracy | Precision | Recall |"]),
    ("results.tex", ["% Needs \\usepackage[", "{booktabs,graphicx}"]),
    ("report.html", ["<!doctype html>", " · samesay</title>"]),
    ("confusion.csv", ["system,label,predicted,pairs", ""]),
    ("predictions.csv", ["system,id,label,predicted,", ",source_id"]),
    ("seeds.csv", ["system,seed,accuracy,precision,recall,f1", ""]),
    ("curve.csv", ["system,training_pairs,metric,score", ""]),
    ("folds.csv", ["system,metric,repeat,fold,score", ""]),
    ("ttests.csv", ["system_a,system_b,metric,mean_difference,t,p,", ""]),
    ("mcnemar.csv", ["system_a,system_b,only_a_right,only_b_right,", ""]),
    ("bootstrap.csv", ["system_a,system_b,metric,difference,low,high,", ""]),
    ("selected.csv", ["system,rank,feature", ""]),
    ("selection.csv", SEARCH_PATH),
    ("selection-frequency.csv", ["system,feature,chosen,folds", ""]),
    ("correlations.csv", ["kind,name,pearson,spearman", ""]),
    ("phenomena.csv", ["system,phenomenon,source,pairs,errors,", ""]),
    ("disagreements.csv", ["id,text_a,text_b,label,", ""]),
    ("transfer.csv", ["system,train,test,", "test_pairs"]),
    ("precision-recall.svg", PLOT),
    ("calibration.svg", PLOT),
    ("selection-path.svg", PLOT),
    ("learning-curves.svg", PLOT),
    ("importance.svg", PLOT),
];

/// The SHA-256 of each file that has content, for `run.json`.
pub(crate) fn checksums(files: &[File]) -> BTreeMap<&'static str, String> {
    files.iter().filter_map(|(name, content)| Some((*name, sha256(content.as_ref()?)))).collect()
}

/// The part of `run.json` that is read back.
#[derive(Deserialize)]
struct Record {
    files: BTreeMap<String, String>,
}

/// What is known of the run that last wrote to a folder.
pub(crate) struct EarlierRun<'a> {
    folder: &'a Path,
    evidence: Evidence,
}

enum Evidence {
    /// No run has finished here.
    None,
    /// One has, but its record is missing or has no checksums.
    Openings,
    Checksums(BTreeMap<String, String>),
}

impl<'a> EarlierRun<'a> {
    pub fn file_names() -> impl Iterator<Item = &'static str> {
        OPENINGS.chunk_by(|a, b| a.0 == b.0).map(|forms| forms[0].0)
    }

    pub fn in_folder(folder: &'a Path) -> Self {
        let has_lock = opens_as_a_runs(folder, lock::FILE);
        let evidence = match recorded_checksums(folder) {
            // Version control has brought another run's tables, and left the record of ours.
            Some(files) if has_lock && !has_checksum(folder, lock::FILE, &files) => Evidence::Openings,
            Some(files) => Evidence::Checksums(files),
            None if has_lock || opens_as_a_runs(folder, RECORD) => Evidence::Openings,
            None => Evidence::None,
        };
        Self { folder, evidence }
    }

    /// Whether the folder has a file of this name that is as a run left it.
    pub fn wrote(&self, name: &str) -> bool {
        match &self.evidence {
            _ if [RECORD, INTERRUPTED_SEARCH].contains(&name) => opens_as_a_runs(self.folder, name),
            Evidence::None => false,
            Evidence::Openings => opens_as_a_runs(self.folder, name),
            Evidence::Checksums(files) => has_checksum(self.folder, name, files),
        }
    }
}

fn recorded_checksums(folder: &Path) -> Option<BTreeMap<String, String>> {
    if !opens_as_a_runs(folder, RECORD) {
        return None;
    }
    let record: Record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
    Some(record.files)
}

fn has_checksum(folder: &Path, name: &str, files: &BTreeMap<String, String>) -> bool {
    let path = folder.join(name);
    path.is_file() && sha256_file(&path).is_ok_and(|found| files.get(name) == Some(&found))
}

fn opens_as_a_runs(folder: &Path, name: &str) -> bool {
    let Some(text) = opening(&folder.join(name)) else { return false };
    OPENINGS.iter().any(|(known, [start, later])| *known == name && text.starts_with(start) && text.contains(later))
}

/// The start of an ordinary file, with single spaces where a table's cells are padded.
fn opening(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    fs::File::open(path).ok()?.take(OPENING_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).split_whitespace().collect::<Vec<_>>().join(" "))
}
