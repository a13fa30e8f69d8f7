//! Reads the files that `[data]` names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use samesay_corpus::{self as corpus, Corpus, LabelOptions, LabelledPairs, Labels, ReadOptions, Source};
use samesay_engine::links;
use samesay_learn::Grouping;
use samesay_resources::{Store, sha256, sha256_file};

use crate::config::{Data, ScoreOn};
use crate::{ConfigFile, Error, transfer};

/// Reads every part of an experiment's corpus, and gives each pair a distinct id.
pub(crate) fn load_corpus(file: &ConfigFile, store: &Store, seed: u64) -> Result<Corpus, Error> {
    match &file.config.transfer {
        Some(transfer) => transfer::load_corpora(file, transfer, store, seed),
        None => load_table(file, "data", &file.config.data, store, seed),
    }
}

/// Reads the corpus of `data`, which is the config's table at `key`.
pub(crate) fn load_table(file: &ConfigFile, key: &str, data: &Data, store: &Store, seed: u64) -> Result<Corpus, Error> {
    if data.test_share.is_some_and(|share| !(0.01..=0.99).contains(&share)) {
        return Err(file.error(&format!("{key}.test_share"), "give a share from 0.01 to 0.99"));
    }
    let tests = [data.test.is_some(), data.test_corpus.is_some(), data.test_share.is_some()];
    if tests.iter().filter(|&&given| given).count() > 1 {
        return Err(file.error(key, "give only one of `test`, `test_corpus` and `test_share`"));
    }
    if data.test_options.as_ref().is_some_and(|own| own.task.is_some()) {
        return Err(file
            .error(&format!("{key}.test_options.task"), format!("an experiment has one task; give it under [{key}]")));
    }
    if let (None, None, None, Some(test)) = (&data.corpus, &data.train, &data.translations, &data.test) {
        return test_set_alone(file, test, store, seed);
    }
    // Tags are read from the file that is scored.
    let scores_test_file = data.test.is_some() && data.score_on == ScoreOn::Test;
    let (mut read, options) = data.options();
    read.keep = data.fold.iter().chain(data.tags.iter().filter(|_| !scores_test_file)).cloned().collect();
    let mut corpus = load(&source(file, key, data)?, &read, &options, store, seed)?;

    if let Some(path) = &data.dev {
        corpus.dev = read_part(&mut corpus, "dev", file.resolve(path), data.options())?;
    }
    if let Some(share) = data.test_share {
        hold_out(&mut corpus, share, data.grouping, seed)?;
    }
    if data.score_on == ScoreOn::Folds {
        corpus.test = LabelledPairs::default();
    } else if let Some(path) = &data.test {
        corpus.test = read_part(&mut corpus, "test", file.resolve(path), test_options(data))?;
    } else if let Some(name) = &data.test_corpus {
        let (read, options) = data.test_options.clone().unwrap_or_default().options();
        let options = LabelOptions { task: data.task, ..options };
        let key = format!("{key}.test_corpus");
        let other = load(&named(file, &key, name)?, &read, &options, store, seed)?;
        take_test_set(&mut corpus, other).map_err(|message| file.error(&key, message))?;
    }
    give_stable_ids(&mut corpus, data.id.is_some());
    Ok(corpus)
}

/// A corpus with no training pairs, which will do if no system is fitted.
fn test_set_alone(file: &ConfigFile, path: &Path, store: &Store, seed: u64) -> Result<Corpus, Error> {
    let (config, data) = (&file.config, &file.config.data);
    let fits_a_system = config.outside_systems().count() < config.systems.len();
    if fits_a_system || data.dev.is_some() || data.fold.is_some() || data.score_on == ScoreOn::Folds {
        return Err(no_source(file, "data"));
    }
    let (read, options) = test_options(data);
    let mut corpus = load(&Source::Files { train: file.resolve(path), test: None }, &read, &options, store, seed)?;
    corpus.test = std::mem::take(&mut corpus.train);
    give_stable_ids(&mut corpus, data.id.is_some());
    Ok(corpus)
}

/// A corpus of nothing but the test file at `path`, which is read against the classes of `other`.
pub(crate) fn load_test_file(file: &ConfigFile, data: &Data, path: &Path, other: &Corpus) -> Result<Corpus, Error> {
    let mut corpus = other.without_pairs();
    corpus.label_options.task = data.task.or(other.label_options.task);
    corpus.test = read_part(&mut corpus, "test", file.resolve(path), test_options(data))?;
    give_stable_ids(&mut corpus, data.id.is_some());
    Ok(corpus)
}

fn test_options(data: &Data) -> (ReadOptions, LabelOptions) {
    let (mut read, options) = data.test_options.as_ref().map_or_else(|| data.options(), |own| own.options());
    read.keep = data.tags.iter().cloned().collect();
    (read, options)
}

/// Each training pair's cell in the `fold` column, which [`load_corpus`] keeps first if the config names one.
pub(crate) fn fold_cells(corpus: &Corpus) -> impl Iterator<Item = Option<&str>> {
    corpus.train.kept.iter().map(|cells| cells.first().map(String::as_str))
}

/// Each scored pair's cell in the `tags` column, which [`load_corpus`] keeps last if the config names one.
pub(crate) fn tag_cells(corpus: &Corpus) -> Vec<Option<String>> {
    corpus.scored().kept.iter().map(|cells| cells.last().cloned()).collect()
}

fn load(source: &Source, read: &ReadOptions, labels: &LabelOptions, store: &Store, seed: u64) -> Result<Corpus, Error> {
    Ok(corpus::load(source, read, labels, store, seed).map_err(samesay_engine::Error::from)?)
}

/// Reads a further file against the classes of `corpus`, which takes its notes and its checksum.
fn read_part(
    corpus: &mut Corpus,
    part: &str,
    path: PathBuf,
    (read, options): (ReadOptions, LabelOptions),
) -> Result<LabelledPairs, Error> {
    let loaded = corpus::load_against(
        &path,
        &read,
        &options,
        &corpus.labels,
        &LabelOptions { task: corpus.label_options.task, ..LabelOptions::default() },
    );
    let (pairs, notes) = loaded.map_err(samesay_engine::Error::from)?;
    corpus.notes.extend(notes);
    let name = format!("{part}: {}", path.file_name().unwrap_or_default().display());
    corpus.files.push((name, sha256_file(&path).map_err(|source| Error::Read { path, source })?));
    Ok(pairs)
}

/// Makes the test set of `other` that of `corpus`, unless their classes differ.
fn take_test_set(corpus: &mut Corpus, other: Corpus) -> Result<(), String> {
    let [own, theirs] = [&corpus.labels, &other.labels].map(Labels::names);
    if own != theirs && (own.len(), theirs.len()) != (2, 2) {
        return Err(format!("its classes are {theirs:?}, but training has {own:?}; give `test_options.label_map`"));
    }
    corpus.notes.extend(other.notes);
    corpus.files.extend(other.files);
    corpus.test = other.test;
    Ok(())
}

fn source(file: &ConfigFile, key: &str, data: &Data) -> Result<Source, Error> {
    let resolve = |paths: &Vec<PathBuf>| paths.iter().map(|path| file.resolve(path)).collect();
    match (&data.corpus, &data.train, &data.translations) {
        (Some(name), None, None) => named(file, &format!("{key}.corpus"), name),
        (None, Some(train), None) => Ok(Source::Files { train: file.resolve(train), test: None }),
        (None, None, Some(sets)) => Ok(Source::Translations { sets: sets.iter().map(resolve).collect() }),
        _ => Err(no_source(file, key)),
    }
}

fn no_source(file: &ConfigFile, key: &str) -> Error {
    file.error(key, format!("give one of `corpus`, `train` and `translations` under [{key}]"))
}

fn named(file: &ConfigFile, key: &str, name: &str) -> Result<Source, Error> {
    let known: Vec<_> = corpus::named_corpora().map(|(name, _)| name).collect();
    let unknown = || file.error(key, format!("unknown corpus `{name}`; choose from {}", known.join(", ")));
    known.contains(&name).then(|| Source::Named(name.into())).ok_or_else(unknown)
}

/// Moves a share of the training pairs, to the nearest percent, to the test set.
fn hold_out(corpus: &mut Corpus, share: f64, grouping: Grouping, seed: u64) -> Result<(), Error> {
    let percent = (100.0 * share).round() as usize;
    let parts = (2..=100).find(|parts| (parts * percent).is_multiple_of(100)).unwrap_or(100);
    let (all, names) = (&corpus.train, corpus.labels.names());
    let folds = samesay_engine::folds(&all.classes, names, &links(&all.pairs), grouping, parts, seed);
    let folds = folds.map_err(|error| error.of_folds(corpus.is_graded()))?.folds;
    let held: HashSet<_> = folds[..parts * percent / 100].iter().flat_map(|fold| &fold.test).collect();
    let (test, train): (Vec<_>, Vec<_>) = (0..all.len()).partition(|row| held.contains(row));
    (corpus.train, corpus.test) = (all.select(&train), all.select(&test));
    Ok(())
}

/// The user's own ids, or else a hash of the two texts, which survives sorting and editing other rows.
/// Repeats are numbered.
fn give_stable_ids(corpus: &mut Corpus, has_own_ids: bool) {
    let (mut taken, mut repeats) = (HashSet::new(), HashMap::new());
    for pair in corpus.train.pairs.iter_mut().chain(&mut corpus.dev.pairs).chain(&mut corpus.test.pairs) {
        if !has_own_ids {
            // The letter keeps a spreadsheet from taking the id for a number.
            pair.id = format!("p{}", &sha256(format!("{}\0{}", pair.a, pair.b))[..12]);
        }
        let first = pair.id.clone();
        while !taken.insert(pair.id.clone()) {
            pair.id = format!("{first}-{}", repeats.entry(first.clone()).and_modify(|count| *count += 1).or_insert(2));
        }
    }
}
