//! Where a corpus comes from, and its rows as they are written there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use samesay_resources::Store;

use crate::lines::Input;
use crate::named::{Contents, NamedCorpus, Part, translation_sets};
use crate::spelling::is_missing;
use crate::{Column, Error, PairReader, ReadOptions, Record, TextPair, translations};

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
    /// Translations of the same sentences, from which a training and a test part are built.
    Translations {
        /// Each set is two or more files, aligned by line.
        sets: Vec<Vec<PathBuf>>,
    },
}

/// The rows of one part of a corpus, with their labels still as written.
pub(crate) struct PairFile {
    pub name: String,
    pub notes: Vec<String>,
    pub records: Vec<Record>,
}

/// Reads sources, and keeps what it learns about them.
pub(crate) struct SourceReader<'a> {
    pub options: &'a ReadOptions,
    pub store: &'a Store,
    pub seed: u64,
    /// Each file read so far: a name that is the same on every machine, and its SHA-256.
    pub files: Vec<(String, String)>,
    pub language: Option<String>,
}

/// The training part, and perhaps a test part.
type Parts = (PairFile, Option<PairFile>);

impl SourceReader<'_> {
    pub fn read(&mut self, source: &Source) -> Result<Parts, Error> {
        match source {
            Source::Named(name) => self.named(NamedCorpus::find(name)?),
            Source::Files { train, test } => {
                let namesakes = have_namesakes(std::iter::once(train).chain(test));
                let options = self.options;
                let mut file = |path, part| PairFile::read(self.open_path(path, namesakes.then_some(part))?, options);
                Ok((file(train, "train")?, test.as_deref().map(|test| file(test, "test")).transpose()?))
            }
            Source::Translations { sets } => {
                if sets.is_empty() || sets.iter().any(|set| set.len() < 2) {
                    return Err(Error::TooFewTranslations);
                }
                let namesakes = have_namesakes(sets.iter().flatten());
                let open_set = |(set, paths): (usize, &Vec<PathBuf>)| {
                    let open = |(file, path): (usize, &PathBuf)| {
                        self.open_path(path, namesakes.then_some(&format!("{set}.{file}")))
                    };
                    (1..).zip(paths).map(open).collect()
                };
                let sets = (1..).zip(sets).map(open_set).collect::<Result<_, _>>()?;
                self.translations(sets)
            }
        }
    }

    fn named(&mut self, corpus: &NamedCorpus) -> Result<Parts, Error> {
        self.language = Some(corpus.language.to_owned());
        match &corpus.contents {
            Contents::Pairs { train, test } => {
                let (train, test) = (self.open_part(train)?, self.open_part(test)?);
                let mut options = self.options.clone();
                options.columns.label = options.columns.label.or(corpus.label.map(|name| Column::Name(name.into())));
                Ok((PairFile::read(train, &options)?, Some(PairFile::read(test, &options)?)))
            }
            Contents::Translations(folders) => {
                let open_set = |set: Vec<Part>| set.iter().map(|part| self.open_part(part)).collect();
                let sets = translation_sets(folders).into_iter().map(open_set).collect::<Result<_, _>>()?;
                self.translations(sets)
            }
        }
    }

    fn translations(&self, sets: Vec<Vec<Input>>) -> Result<Parts, Error> {
        if self.options.columns.given().next().is_some() {
            return Err(Error::ColumnsOfTranslations);
        }
        let split = translations::split(sets, self.options.encoding.as_deref(), self.seed)?;
        let part = |name: &str, notes, records| PairFile { name: format!("translations, {name} part"), notes, records };
        Ok((part("training", vec![split.note], split.train), Some(part("test", Vec::new(), split.test))))
    }

    fn open_part(&mut self, part: &Part) -> Result<Input, Error> {
        let mut input = part.open(self.store)?;
        self.files.push((input.name.clone(), input.checksum()?));
        Ok(input)
    }

    /// `role` tells apart files of the same name.
    fn open_path(&mut self, path: &Path, role: Option<&str>) -> Result<Input, Error> {
        let mut input = Input::open(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.files.push((role.map_or(name.to_string(), |role| format!("{role}/{name}")), input.checksum()?));
        Ok(input)
    }
}

fn have_namesakes<'a>(mut paths: impl Iterator<Item = &'a PathBuf>) -> bool {
    let mut names = BTreeSet::new();
    paths.any(|path| !names.insert(path.file_name()))
}

impl PairFile {
    pub fn from_pairs(rows: impl IntoIterator<Item = (TextPair, String)>) -> Self {
        let record = |((pair, label), row): ((TextPair, String), usize)| {
            let [a, b, label] = [pair.a, pair.b, label].map(|cell| cell.trim().to_owned());
            let label = Some(label).filter(|label| !is_missing(label));
            Record { row, line: row, pair: TextPair { a, b, ..pair }, label, kept: Vec::new() }
        };
        Self {
            name: "the data".to_owned(),
            notes: Vec::new(),
            records: rows.into_iter().zip(1..).map(record).collect(),
        }
    }

    pub fn read(input: Input, options: &ReadOptions) -> Result<Self, Error> {
        let mut reader = PairReader::from_input(input, options)?;
        reader.require_label()?;
        let (name, notes) = (reader.name().to_owned(), reader.notes().to_vec());
        Ok(Self { name, notes, records: reader.collect::<Result<_, _>>()? })
    }
}
