//! Runs a plan from text to files.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::ownership::{self, INTERRUPTED_SEARCH};
use crate::report::{self, Findings};
use crate::schedule::{Log, score_all};
use crate::trial::Trial;
use crate::{Error, Plan, Table, lock, output};

/// How a plan is run.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions<'a> {
    /// Where the results go, in place of `results/<name>`.
    pub out: Option<&'a Path>,
    /// Whether to refuse to run unless everything is as the earlier run's `lock.toml` says.
    pub locked: bool,
}

/// What a finished run has to show.
pub struct Summary {
    /// Where the files are.
    pub folder: PathBuf,
    /// The main table.
    pub results: Table,
}

/// Scores every system and writes the results. It replaces or removes only files that a run wrote.
pub fn run(plan: &Plan, options: RunOptions<'_>) -> Result<Summary, Error> {
    let usual = Path::new("results").join(&plan.config.name);
    let folder = options.out.map_or_else(|| usual.clone(), Path::to_owned);
    let lock = lock::lock(plan)?;
    if options.locked {
        let own = folder.join(lock::FILE);
        lock::check(&if own.exists() { own } else { usual.join(lock::FILE) }, &lock)?;
    }
    output::prepare(plan, &folder)?;

    let mut log = Log::default();
    let trials = (0..plan.trials.len()).map(|index| Trial::new(plan, index)).collect::<Result<Vec<_>, _>>()?;
    let scores =
        score_all(plan, &trials, &plan.entries, &mut log).or_else(|error| save_search(plan, &folder, error))?;
    let findings = log.time("statistics", || Findings::new(plan, &trials, &scores))?;
    let mut files = log.time("report", || findings.files())?;
    files.push((lock::FILE, Some(lock)));

    let searches = scores[0].iter().filter_map(|system| system.selection.as_ref());
    let record = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "threads": rayon::current_num_threads(),
        "pairs": plan.data().parts().map(|(_, part)| part.len()).sum::<usize>(),
        "seconds": log.seconds,
        "cached": log.cached,
        "subsets_scored": searches.map(|search| search.subsets_scored).sum::<usize>(),
        "files": ownership::checksums(&files),
    });
    files.push((ownership::RECORD, Some(format!("{record:#}\n"))));
    files.push((INTERRUPTED_SEARCH, None));
    if plan.environment.progress.interrupted() {
        return Err(samesay_engine::Error::Interrupted.into());
    }
    output::write(plan, &folder, &files)?;
    Ok(Summary { folder, results: findings.results() })
}

/// Writes the path of an interrupted search, and passes the error on.
fn save_search<T>(plan: &Plan, folder: &Path, error: Error) -> Result<T, Error> {
    let Error::System { name, source } = &error else { return Err(error) };
    let samesay_engine::Error::SearchInterrupted(outcome) = &**source else { return Err(error) };
    let path = report::selection_path([(&plan.entries[plan.position(name)?], &**outcome)]).to_csv();
    output::write(plan, folder, &[(INTERRUPTED_SEARCH, Some(path))])?;
    Err(Error::SearchInterrupted(folder.join(INTERRUPTED_SEARCH)))
}
