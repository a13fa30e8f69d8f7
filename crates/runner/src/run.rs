//! Runs a plan from text to files.

use std::path::{Path, PathBuf};
use std::time::Instant;

use samesay::FeatureTable;
use serde_json::{Map, Value, json};

use crate::report::{self, Findings};
use crate::score::Bench;
use crate::{Error, Plan, Table, lock, output};

const INTERRUPTED_SEARCH: &str = "selection-interrupted.csv";

/// What a finished run has to show.
pub struct Summary {
    /// Where the files are.
    pub folder: PathBuf,
    /// The main table.
    pub results: Table,
}

/// Scores every system and writes the results to `out`, or else to `results/<name>`.
pub fn run(plan: &Plan, out: Option<&Path>) -> Result<Summary, Error> {
    let folder = out.map_or_else(|| Path::new("results").join(&plan.config.name), Path::to_owned);
    output::prepare(&folder)?;
    let mut seconds = Stopwatch::default();

    let layouts: Vec<_> = plan.layouts.iter().collect();
    let table =
        seconds.time("features", || FeatureTable::compute_with_progress(&plan.pipeline, &plan.pairs, &layouts))?;

    let bench = Bench::new(plan, &table)?;
    let mut systems = Vec::new();
    for (system, layout) in plan.config.systems.iter().zip(layouts) {
        match seconds.time(&format!("system {}", system.name), || bench.score(system, layout)) {
            Ok(scored) => systems.push(scored),
            Err(samesay::Error::SearchInterrupted(outcome)) => {
                let path = report::selection_path([(&*system.name, layout, &*outcome)]).to_csv();
                output::write(&folder, &[(INTERRUPTED_SEARCH, Some(path))])?;
                return Err(Error::SearchInterrupted(folder.join(INTERRUPTED_SEARCH)));
            }
            Err(source) => return Err(Error::System { name: system.name.clone(), source: source.into() }),
        }
    }

    let constant = bench.constant();
    let shared_rows = bench.folds.as_ref().map_or(0, |folds| folds.shared_rows);
    let findings = seconds.time("statistics", || Findings::new(plan, &systems, &constant, shared_rows));
    let searches = systems.iter().filter_map(|system| system.selection.as_ref());
    let record = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "threads": rayon::current_num_threads(),
        "pairs": plan.pairs.len(),
        "seconds": seconds.0,
        "subsets_scored": searches.map(|search| search.subsets_scored).sum::<usize>(),
    });
    let mut files = findings.files();
    files.push(("lock.toml", Some(lock::lock(plan)?)));
    files.push(("run.json", Some(format!("{record:#}\n"))));
    files.push((INTERRUPTED_SEARCH, None));
    output::write(&folder, &files)?;
    Ok(Summary { folder, results: findings.results() })
}

#[derive(Default)]
struct Stopwatch(Map<String, Value>);

impl Stopwatch {
    fn time<T>(&mut self, stage: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0.insert(stage.into(), start.elapsed().as_secs_f64().into());
        result
    }
}
