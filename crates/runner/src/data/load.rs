//! Reads the files that `[data]` names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use samesay_corpus::{
    self as corpus, Column, Corpus, LabelOptions, LabelledPairs, Labels, ReadOptions, Source, TextPair,
};
use samesay_engine::links;
use samesay_resources::{Store, sha256, sha256_file};

use super::{Details, Pairs};
use crate::config::{Data, ScoreOn};
use crate::{ConfigFile, Error};

/// One pair with all that is known of it.
type Row = (TextPair, usize, Details);

impl Pairs {
    pub fn load(file: &ConfigFile, store: &Store, seed: u64) -> Result<Self, Error> {
        let data = &file.config.data;
        let (mut read, options) = data.options();
        let tests = [data.test.is_some(), data.test_corpus.is_some(), data.test_share.is_some()];
        if tests.iter().filter(|&&given| given).count() > 1 {
            return Err(file.error("data", "give only one of `test`, `test_corpus` and `test_share`"));
        }
        // Tags are read from the file that is scored.
        let scores_test_file = data.test.is_some() && data.score_on == ScoreOn::Test;
        let tags = data.tags.as_ref();
        let extras = Extras { fold: data.fold.as_ref(), tags: tags.filter(|_| !scores_test_file) };
        read.keep = extras.columns();
        let Corpus { labels, train, test, language, files, notes } =
            load(&source(file)?, &read, &options, store, seed)?;
        let mut loader = Loader { file, labels, checksums: files, notes };

        let mut train = extras.rows(train, &options);
        let dev = data.dev.as_ref().map(|path| loader.against("dev", path, data.options(), Extras::default()));
        let test_options = data.test_options.as_ref().map_or_else(|| data.options(), |own| own.options());
        let test = if let Some(share) = data.test_share {
            hold_out(&mut train, share, &loader.labels, data, seed)?
        } else if data.score_on == ScoreOn::Folds {
            Vec::new()
        } else if let Some(path) = &data.test {
            loader.against("test", path, test_options, Extras { fold: None, tags })?
        } else if let Some(name) = &data.test_corpus {
            let (read, options) = data.test_options.clone().unwrap_or_default().options();
            let other = load(&named(file, "data.test_corpus", name)?, &read, &options, store, seed)?;
            loader.other_corpus(other, &options)?
        } else {
            extras.rows(test.unwrap_or_default(), &options)
        };
        let test = if data.score_on == ScoreOn::Test { test } else { Vec::new() };
        let dev = dev.transpose()?.unwrap_or_default();

        let ends = [train.len(), train.len() + dev.len(), train.len() + dev.len() + test.len()];
        let (mut pairs, classes, details): (Vec<_>, _, _) = train.into_iter().chain(dev).chain(test).collect();
        give_stable_ids(&mut pairs, data.id.is_some());
        let Loader { labels, checksums, notes, .. } = loader;
        let (train, dev, test) = (0..ends[0], ends[0]..ends[1], ends[1]..ends[2]);
        Ok(Self { labels, pairs, classes, details, train, dev, test, language, checksums, notes })
    }
}

fn load(source: &Source, read: &ReadOptions, labels: &LabelOptions, store: &Store, seed: u64) -> Result<Corpus, Error> {
    Ok(corpus::load(source, read, labels, store, seed).map_err(samesay_engine::Error::from)?)
}

/// The columns that are read besides the usual ones.
#[derive(Clone, Copy, Default)]
struct Extras<'a> {
    fold: Option<&'a Column>,
    tags: Option<&'a Column>,
}

impl Extras<'_> {
    fn columns(&self) -> Vec<Column> {
        self.fold.into_iter().chain(self.tags).cloned().collect()
    }

    fn rows(&self, part: LabelledPairs, options: &LabelOptions) -> Vec<Row> {
        let mut kept = part.kept.into_iter().map(Vec::into_iter);
        let mut grades = part.grades.into_iter().filter(|_| options.cutoff.is_some());
        let row = |(pair, class): (TextPair, usize)| {
            let mut cells = kept.next().unwrap_or_default();
            let [fold, tags] = [self.fold, self.tags].map(|column| column.and_then(|_| cells.next()));
            let details = Details { source_id: pair.id.clone(), grade: grades.next().flatten(), fold, tags };
            (pair, class, details)
        };
        part.pairs.into_iter().zip(part.classes).map(row).collect()
    }
}

/// Reads further parts against the training file's classes.
struct Loader<'a> {
    file: &'a ConfigFile,
    labels: Labels,
    checksums: Vec<(String, String)>,
    notes: Vec<String>,
}

impl Loader<'_> {
    fn against(
        &mut self,
        part: &str,
        path: &Path,
        (mut read, options): (ReadOptions, LabelOptions),
        extras: Extras<'_>,
    ) -> Result<Vec<Row>, Error> {
        let path = self.file.resolve(path);
        read.keep = extras.columns();
        let loaded = corpus::load_against(&path, &read, &options, &self.labels, &LabelOptions::default());
        let (pairs, notes) = loaded.map_err(samesay_engine::Error::from)?;
        self.notes.extend(notes);
        let name = format!("{part}: {}", path.file_name().unwrap_or_default().display());
        self.checksums.push((name, sha256_file(&path).map_err(|source| Error::Read { path, source })?));
        Ok(extras.rows(pairs, &options))
    }

    fn other_corpus(&mut self, other: Corpus, options: &LabelOptions) -> Result<Vec<Row>, Error> {
        let [own, theirs] = [&self.labels, &other.labels].map(Labels::names);
        if own != theirs && (own.len(), theirs.len()) != (2, 2) {
            let message =
                format!("its classes are {theirs:?}, but training has {own:?}; give `test_options.label_map`");
            return Err(self.file.error("data.test_corpus", message));
        }
        self.notes.extend(other.notes);
        self.checksums.extend(other.files);
        Ok(Extras::default().rows(other.test.unwrap_or_default(), options))
    }
}

fn source(file: &ConfigFile) -> Result<Source, Error> {
    let data = &file.config.data;
    let resolve = |paths: &Vec<PathBuf>| paths.iter().map(|path| file.resolve(path)).collect();
    match (&data.corpus, &data.train, &data.translations) {
        (Some(name), None, None) => named(file, "data.corpus", name),
        (None, Some(train), None) => Ok(Source::Files { train: file.resolve(train), test: None }),
        (None, None, Some(sets)) => Ok(Source::Translations { sets: sets.iter().map(resolve).collect() }),
        _ => Err(file.error("data", "give one of `corpus`, `train` and `translations`")),
    }
}

fn named(file: &ConfigFile, key: &str, name: &str) -> Result<Source, Error> {
    let known: Vec<_> = corpus::named_corpora().map(|(name, _)| name).collect();
    let unknown = || file.error(key, format!("unknown corpus `{name}`; choose from {}", known.join(", ")));
    known.contains(&name).then(|| Source::Named(name.into())).ok_or_else(unknown)
}

/// Takes a share of the rows, to the nearest percent, out of `train`.
fn hold_out(train: &mut Vec<Row>, share: f64, labels: &Labels, data: &Data, seed: u64) -> Result<Vec<Row>, Error> {
    let percent = (100.0 * share).round() as usize;
    let parts = (2..=100).find(|parts| (parts * percent).is_multiple_of(100)).unwrap_or(100);
    let (pairs, classes): (Vec<_>, Vec<_>) = train.iter().map(|(pair, class, _)| (pair.clone(), *class)).unzip();
    let folds = samesay_engine::folds(&classes, labels.names(), &links(&pairs), data.grouping, parts, seed)?.folds;
    let held: HashSet<_> = folds[..parts * percent / 100].iter().flat_map(|fold| &fold.test).collect();
    let mut rows = 0..;
    Ok(train.extract_if(.., |_| rows.next().is_some_and(|row| held.contains(&row))).collect())
}

/// The user's own ids, or else a hash of the two texts, which survives sorting and editing other rows.
/// Repeats are numbered.
fn give_stable_ids(pairs: &mut [TextPair], has_own_ids: bool) {
    let (mut taken, mut repeats) = (HashSet::new(), HashMap::new());
    for pair in pairs {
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
