//! A whole labelled corpus in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use samesay_resources::{Store, sha256};

use crate::error::{excerpt, listed};
use crate::labelling::Labelling;
use crate::lines::{Input, unreadable};
use crate::named::NamedCorpus;
use crate::spelling::canonical;
use crate::{Error, LabelOptions, Labels, Pair, PairReader, ReadOptions, Record, RowFault};

/// Where a corpus comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// One of [`named_corpora`](crate::named_corpora).
    Named(String),
    /// The user's own files. `-` is standard input.
    Files {
        /// The training pairs.
        train: PathBuf,
        /// The test pairs, if there are any.
        test: Option<PathBuf>,
    },
}

/// Pairs, and the class of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelledPairs {
    /// The pairs, in the file's order.
    pub pairs: Vec<Pair>,
    /// For each pair, an index into [`Labels::names`].
    pub classes: Vec<usize>,
}

/// Training pairs, perhaps test pairs, and their classes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corpus {
    /// The classes, as the training file defines them.
    pub labels: Labels,
    /// The training pairs.
    pub train: LabelledPairs,
    /// The test pairs, if there are any.
    pub test: Option<LabelledPairs>,
    /// The language's code, known for named corpora.
    pub language: Option<String>,
    /// Each file's name, which is the same on every machine, and its SHA-256.
    pub files: Vec<(String, String)>,
    /// The label mapping with counts and every row left out, for the caller to print.
    pub notes: Vec<String>,
}

/// Reads a corpus and turns its labels into classes. The first bad row is an error.
pub fn load(source: &Source, read: &ReadOptions, labels: &LabelOptions, store: &Store) -> Result<Corpus, Error> {
    let (train, test, language) = match source {
        Source::Named(name) => {
            let corpus = NamedCorpus::find(name)?;
            let file = |input: Input| PairFile::read(input.name.clone(), input, read);
            let (train, test) = (corpus.train.open(store)?, corpus.test.open(store)?);
            (file(train)?, Some(file(test)?), Some(corpus.language.to_owned()))
        }
        Source::Files { train, test } => {
            let namesakes = test.as_ref().is_some_and(|test| test.file_name() == train.file_name());
            let file = |path: &Path, part: &str| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let name = if namesakes { format!("{part}/{name}") } else { name.into_owned() };
                PairFile::read(name, Input::open(path)?, read)
            };
            (file(train, "train")?, test.as_deref().map(|test| file(test, "test")).transpose()?, None)
        }
    };
    let parts = || std::iter::once(&train).chain(&test);
    let files = parts().map(|file| (file.stable_name.clone(), file.sha256.clone())).collect();
    let mut notes = Vec::new();
    if let Some(map) = &labels.label_map {
        let present: BTreeSet<_> = parts().flat_map(PairFile::labels).map(canonical).collect();
        let unused = map.sources().filter(|label| !present.contains(*label));
        notes.extend(unused.map(|label| format!("the label map lists `{label}`, which no row has")));
    }

    let mapped: Vec<_> = train.labels().filter_map(|label| labels.mapped(label)).collect();
    let (labelling, classes) = Labelling::learn(&train.name, &mapped, labels)?;
    let mut classify = |file: PairFile| file.classify(&labelling, &classes, labels, &mut notes);
    let file = train.name.clone();
    let train = classify(train)?;
    if let Some(&class) = train.classes.first()
        && train.classes.iter().all(|&other| other == class)
    {
        let class = classes.names()[class].clone();
        return Err(Error::OneClass { file, class, count: train.classes.len() });
    }
    let test = test.map(classify).transpose()?;
    Ok(Corpus { labels: classes, train, test, language, files, notes })
}

/// The rows of one file, with their labels still as written.
struct PairFile {
    name: String,
    stable_name: String,
    sha256: String,
    notes: Vec<String>,
    records: Vec<Record>,
}

impl PairFile {
    fn read(stable_name: String, input: Input, options: &ReadOptions) -> Result<Self, Error> {
        // Read once, so that the checksum is of the very bytes that are parsed, from a pipe too.
        let Input { name, bytes: mut stream } = input;
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map_err(unreadable(&name))?;
        let sha256 = sha256(&bytes);
        let reader = PairReader::from_input(Input::from_bytes(&name, bytes), options)?;
        reader.require_label()?;
        let notes = reader.notes().to_vec();
        Ok(Self { name, stable_name, sha256, notes, records: reader.collect::<Result<_, _>>()? })
    }

    fn labels(&self) -> impl Iterator<Item = &str> {
        self.records.iter().filter_map(|record| record.label.as_deref())
    }

    fn classify(
        self,
        labelling: &Labelling,
        classes: &Labels,
        options: &LabelOptions,
        notes: &mut Vec<String>,
    ) -> Result<LabelledPairs, Error> {
        let file = self.name;
        let mut kept = LabelledPairs::default();
        let mut spellings = vec![Tally::new(); classes.names().len()];
        let (mut unlabelled, mut dropped) = (Vec::new(), Tally::new());
        for Record { row, line, pair, label } in self.records {
            let Some(label) = label else {
                unlabelled.push(row);
                continue;
            };
            let Some(mapped) = options.mapped(&label) else {
                *dropped.entry(label).or_default() += 1;
                continue;
            };
            let class = match (pair.a.is_empty(), pair.b.is_empty()) {
                (true, _) => Err(RowFault::EmptyText("first")),
                (_, true) => Err(RowFault::EmptyText("second")),
                _ => labelling.class_of(mapped),
            };
            let class = class.map_err(|fault| Error::Row { file: file.clone(), row, line, fault })?;
            *spellings[class].entry(label).or_default() += 1;
            kept.pairs.push(pair);
            kept.classes.push(class);
        }
        if kept.pairs.is_empty() {
            return Err(Error::NoLabels { file });
        }

        notes.extend(self.notes);
        let mapping = (0..spellings.len()).map(|class| describe(class, classes, &spellings[class], options));
        notes.push(format!("{file}: {} pairs: {}", kept.pairs.len(), mapping.collect::<Vec<_>>().join("; ")));
        if !dropped.is_empty() {
            notes.push(format!("{file}: dropped by the label map: {}", counted(&dropped)));
        }
        if !unlabelled.is_empty() {
            let rows = if unlabelled.len() == 1 { "row" } else { "rows" };
            let (count, numbers) = (unlabelled.len(), listed(unlabelled));
            notes.push(format!("{file}: {count} unlabelled {rows} left out: {rows} {numbers}"));
        }
        Ok(kept)
    }
}

/// How many rows have each spelling.
type Tally = BTreeMap<String, usize>;

fn counted(tally: &Tally) -> String {
    listed(tally.iter().map(|(label, count)| format!("{count} × {}", excerpt(label))))
}

/// A class with its count, and the labels that went into it.
fn describe(class: usize, classes: &Labels, spellings: &Tally, options: &LabelOptions) -> String {
    let name = &classes.names()[class];
    let role = if classes.positive() == Some(class) { " (positive)" } else { "" };
    let origin = match options.cutoff {
        Some(cutoff) if class == 1 => format!(" from scores of {cutoff} or more"),
        Some(cutoff) => format!(" from scores below {cutoff}"),
        None if spellings.keys().all(|spelling| spelling == name) => String::new(),
        None => format!(" from {}", counted(spellings)),
    };
    format!("{} × `{name}`{role}{origin}", spellings.values().sum::<usize>())
}
