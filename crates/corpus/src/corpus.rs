//! Reads a whole labelled corpus, and turns its labels into classes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use samesay_resources::Store;

use crate::error::{excerpt, listed};
use crate::labelling::{Labelling, MANY_ROWS, odd_one};
use crate::lines::Input;
use crate::source::{PairFile, SourceReader};
use crate::spelling::{canonical, value};
use crate::{Corpus, Error, LabelOptions, LabelledPairs, Labels, ReadOptions, Record, RowFault, Source, TextPair};

/// Reads a corpus and turns its labels into classes. The first bad row is an error.
///
/// `seed` decides the split and the negatives of a corpus that is built from translations.
pub fn load(
    source: &Source,
    read: &ReadOptions,
    labels: &LabelOptions,
    store: &Store,
    seed: u64,
) -> Result<Corpus, Error> {
    let mut reader = SourceReader { options: read, store, seed, files: Vec::new(), language: None };
    let (train, test) = reader.read(source)?;
    let SourceReader { files, language, .. } = reader;
    Ok(Corpus { language, files, ..label(train, test, labels)? })
}

impl Corpus {
    /// Reads one training file, or standard input for `-`, with every option at its default.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut input = Input::open(path.as_ref())?;
        let files = vec![(input.name.clone(), input.checksum()?)];
        let train = PairFile::read(input, &ReadOptions::default())?;
        Ok(Self { files, ..label(train, None, &LabelOptions::default())? })
    }

    /// Training pairs from rows of two texts and a label, under the same rules as a file's.
    pub fn from_rows<A: Into<String>, B: Into<String>, L: ToString>(
        rows: impl IntoIterator<Item = (A, B, L)>,
        options: &LabelOptions,
    ) -> Result<Self, Error> {
        let row = |((a, b, label), row): ((A, B, L), usize)| {
            (TextPair { id: row.to_string(), a: a.into(), b: b.into(), group: None }, label.to_string())
        };
        Self::from_pairs(rows.into_iter().zip(1..).map(row), options)
    }

    /// Like [`Corpus::from_rows`], but for pairs that have ids or groups.
    pub fn from_pairs(
        rows: impl IntoIterator<Item = (TextPair, String)>,
        options: &LabelOptions,
    ) -> Result<Self, Error> {
        label(PairFile::from_pairs(rows), None, options)
    }
}

/// Turns the labels of a corpus into the classes that its training file defines.
fn label(train: PairFile, test: Option<PairFile>, labels: &LabelOptions) -> Result<Corpus, Error> {
    let parts = || std::iter::once(&train).chain(&test);
    let mut notes = Vec::new();
    if let Some(map) = &labels.label_map {
        let present: BTreeSet<_> = parts().flat_map(PairFile::labels).map(canonical).collect();
        let unused = map.sources().filter(|label| !present.contains(*label));
        notes.extend(unused.map(|label| format!("the label map lists `{label}`, which no row has")));
    }

    let mapped: Vec<_> = train.labels().filter_map(|label| labels.mapped(label)).collect();
    let unlabelled: Vec<_> =
        train.records.iter().filter(|record| record.label.is_none()).map(|record| record.row).collect();
    let with_unlabelled = |error| match error {
        Error::OneClass { .. } if !unlabelled.is_empty() => {
            Error::Unlabelled { cause: Box::new(error), rows: rows(&unlabelled) }
        }
        other => other,
    };
    let learnt = Labelling::learn(&train.name, &mapped, labels);
    let (labelling, classes) = learnt.map_err(|error| with_unlabelled(train.locate(error, labels)))?;
    let mut classify = |file: PairFile| file.classify(&labelling, &classes, labels, &mut notes);
    let file = train.name.clone();
    let train = classify(train)?;
    if let Some(&class) = train.classes.first()
        && train.classes.iter().all(|&other| other == class)
    {
        if labels.is_graded() {
            return Err(Error::OneGrade { file, count: train.len() });
        }
        let class = classes.names()[class].clone();
        return Err(with_unlabelled(Error::OneClass { file, class, count: train.classes.len() }));
    }
    let test = test.map(classify).transpose()?.unwrap_or_default();
    Ok(Corpus {
        labels: classes,
        train,
        dev: LabelledPairs::default(),
        test,
        label_options: labels.clone(),
        language: None,
        files: Vec::new(),
        notes,
    })
}

impl PairFile {
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        self.records.iter().filter_map(|record| record.label.as_deref())
    }

    /// The row to blame for an error about the labels as a whole, if there is one; else that error.
    pub(crate) fn locate(&self, error: Error, options: &LabelOptions) -> Error {
        let stray = match &error {
            Error::StrayLabel { label, .. } => Some(label.as_str()),
            Error::Graded { .. } | Error::OtherClasses { .. } => {
                odd_one(&self.labels().filter_map(|label| options.mapped(label)).collect::<Vec<_>>())
            }
            _ => None,
        };
        let blame = |record: &Record| {
            let label = record.label.as_ref().filter(|label| stray.is_some() && options.mapped(label) == stray)?;
            let fault = RowFault::StrayLabel(label.clone());
            Some(Error::Row { file: self.name.clone(), row: record.row, line: record.line, fault })
        };
        self.records.iter().find_map(blame).unwrap_or(error)
    }

    pub(crate) fn classify(
        self,
        labelling: &Labelling,
        classes: &Labels,
        options: &LabelOptions,
        notes: &mut Vec<String>,
    ) -> Result<LabelledPairs, Error> {
        let file = self.name;
        let mut kept = LabelledPairs { has_cutoff: options.cutoff.is_some(), ..LabelledPairs::default() };
        let mut spellings = vec![Tally::new(); classes.names().len()];
        let (mut unlabelled, mut dropped) = (Vec::new(), Tally::new());
        let mut members = vec![Vec::new(); classes.names().len()];
        for Record { row, line, pair, label, kept: cells } in self.records {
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
            kept.targets.extend(value(mapped).filter(|_| options.is_graded()));
            kept.grades.push(value(&label));
            kept.kept.push(cells);
            *spellings[class].entry(label).or_default() += 1;
            kept.source_ids.push(pair.id.clone());
            kept.pairs.push(pair);
            kept.classes.push(class);
            members[class].push(row);
        }
        if kept.pairs.is_empty() {
            return Err(Error::NoLabels { file });
        }

        notes.extend(self.notes);
        let mapping = (0..spellings.len()).map(|class| describe(class, classes, &spellings[class], options));
        let summary = match kept.grade_range() {
            Some([lowest, highest]) => format!("grades from {lowest} to {highest}"),
            None => mapping.collect::<Vec<_>>().join("; "),
        };
        notes.push(format!("{file}: {} pairs: {summary}", kept.pairs.len()));
        for (name, members) in classes.names().iter().zip(members) {
            if members.len() <= 2 && kept.pairs.len() >= MANY_ROWS && !members.is_empty() && !options.is_graded() {
                notes.push(format!("{file}: the class {} is only in {}", excerpt(name), rows(&members)));
            }
        }
        if !dropped.is_empty() {
            notes.push(format!("{file}: dropped by the label map: {}", counted(&dropped)));
        }
        if !unlabelled.is_empty() {
            let noun = if unlabelled.len() == 1 { "row" } else { "rows" };
            notes.push(format!("{file}: {} unlabelled {noun} left out: {}", unlabelled.len(), rows(&unlabelled)));
        }
        Ok(kept)
    }
}

fn rows(numbers: &[usize]) -> String {
    format!("{} {}", if numbers.len() == 1 { "row" } else { "rows" }, listed(numbers))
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
