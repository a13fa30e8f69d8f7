//! Runs a plan from text to files.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::config::Transfer;
use crate::ownership::{self, EarlierRun, File, INTERRUPTED_SEARCH};
use crate::report::{self, Findings};
use crate::schedule::{Log, score_all};
use crate::score::Scored;
use crate::trial::Trial;
use crate::{Error, Plan, Table, lock, output, transfer};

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
    /// The CSV file that has its figures: `results.csv`, or `transfer.csv` for a transfer.
    pub main_file: PathBuf,
}

/// What an experiment of either kind gives.
struct Outcome {
    files: Vec<File>,
    main_file: &'static str,
    results: Table,
    subsets_scored: usize,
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
    let outcome = match &plan.config.transfer {
        Some(transfer) => across_corpora(plan, transfer, &mut log),
        None => on_one_corpus(plan, &mut log),
    };
    let Outcome { mut files, main_file, results, subsets_scored } =
        outcome.or_else(|error| save_search(plan, &folder, error))?;
    files.push((lock::FILE, Some(lock)));

    let record = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "threads": rayon::current_num_threads(),
        "pairs": plan.data().parts().map(|(_, part)| part.len()).sum::<usize>(),
        "seconds": log.seconds,
        "cached": log.cached,
        "subsets_scored": subsets_scored,
        "files": ownership::checksums(&files),
    });
    files.push((ownership::RECORD, Some(format!("{record:#}\n"))));
    let unwritten: Vec<_> = EarlierRun::file_names().filter(|name| files.iter().all(|file| file.0 != *name)).collect();
    files.extend(unwritten.into_iter().map(|name| (name, None)));
    if plan.environment.progress.interrupted() {
        return Err(samesay_engine::Error::Interrupted.into());
    }
    output::write(plan, &folder, &files)?;
    Ok(Summary { main_file: folder.join(main_file), folder, results })
}

fn on_one_corpus(plan: &Plan, log: &mut Log) -> Result<Outcome, Error> {
    let trials = (0..plan.trials.len()).map(|index| Trial::new(plan, index)).collect::<Result<Vec<_>, _>>()?;
    let scores = score_all(plan, &trials, &plan.entries, log)?;
    let findings = log.time("statistics", || Findings::new(plan, &trials, &scores))?;
    Ok(Outcome {
        files: log.time("report", || findings.files())?,
        main_file: "results.csv",
        results: findings.results(),
        subsets_scored: subsets_scored(&scores[0]),
    })
}

fn across_corpora(plan: &Plan, transfer: &Transfer, log: &mut Log) -> Result<Outcome, Error> {
    let contenders = transfer::score_all(plan, transfer, log)?;
    let findings = log.time("statistics", || transfer::Findings::new(plan, transfer, &contenders));
    Ok(Outcome {
        files: log.time("report", || findings.files()),
        main_file: transfer::MAIN_FILE,
        results: findings.results(),
        subsets_scored: subsets_scored(contenders.iter().map(|contender| &contender.by_seed[0])),
    })
}

fn subsets_scored<'a>(systems: impl IntoIterator<Item = &'a Scored>) -> usize {
    systems.into_iter().filter_map(|system| system.selection.as_ref()).map(|search| search.subsets_scored).sum()
}

/// Writes the path of an interrupted search, and passes the error on.
fn save_search<T>(plan: &Plan, folder: &Path, error: Error) -> Result<T, Error> {
    let Error::System { name, source } = &error else { return Err(error) };
    let samesay_engine::Error::SearchInterrupted(outcome) = &**source else { return Err(error) };
    let path = report::selection_path([(&plan.entries[plan.position(name)?], &**outcome)]).to_csv();
    output::write(plan, folder, &[(INTERRUPTED_SEARCH, Some(path))])?;
    Err(Error::SearchInterrupted(folder.join(INTERRUPTED_SEARCH)))
}
