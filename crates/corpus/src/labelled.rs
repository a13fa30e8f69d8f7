//! Labelled pairs in memory, in parts for training, dev and test.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

use crate::{LabelOptions, Labels, TextPair};

/// Pairs, and the class of each.
///
/// Its serialisation holds only what a model can learn from or be scored by.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LabelledPairs {
    /// The pairs, in the file's order.
    pub pairs: Vec<TextPair>,
    /// For each pair, an index into [`Labels::names`].
    pub classes: Vec<usize>,
    /// For each pair, its label as written, if that is a number.
    pub grades: Vec<Option<f64>>,
    /// In regression, each pair's grade, and otherwise empty. The classes are then only the lower and upper half.
    pub targets: Vec<f64>,
    /// Whether a cut-off made the classes out of the grades.
    #[serde(skip)]
    pub has_cutoff: bool,
    /// For each pair, the id that it was read with, which stays if the pair is given another.
    #[serde(skip)]
    pub source_ids: Vec<String>,
    /// For each pair, the cells of [`ReadOptions::keep`](crate::ReadOptions::keep).
    #[serde(skip)]
    pub kept: Vec<Vec<String>>,
}

impl LabelledPairs {
    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The number of pairs in `class`.
    pub fn count_of(&self, class: usize) -> usize {
        self.classes.iter().filter(|&&own| own == class).count()
    }

    /// The grades of regression, or those that a cut-off made the classes from if every pair has one.
    pub fn cut_grades(&self) -> Option<Vec<f64>> {
        if !self.targets.is_empty() {
            return Some(self.targets.clone());
        }
        if self.has_cutoff { self.grades.iter().copied().collect() } else { None }
    }

    /// The lowest and the highest grade, in regression.
    pub fn grade_range(&self) -> Option<[f64; 2]> {
        let extreme = |pick: fn(f64, f64) -> f64| self.targets.iter().copied().reduce(pick);
        Some([extreme(f64::min)?, extreme(f64::max)?])
    }

    /// The pairs at these positions.
    pub fn select(&self, positions: &[usize]) -> Self {
        fn pick<T: Clone>(values: &[T], positions: &[usize]) -> Vec<T> {
            positions.iter().filter_map(|&position| values.get(position).cloned()).collect()
        }
        Self {
            pairs: pick(&self.pairs, positions),
            classes: pick(&self.classes, positions),
            grades: pick(&self.grades, positions),
            targets: pick(&self.targets, positions),
            has_cutoff: self.has_cutoff,
            source_ids: pick(&self.source_ids, positions),
            kept: pick(&self.kept, positions),
        }
    }

    /// Adds the pairs of `other`, whose classes must mean the same as these.
    pub fn append(&mut self, other: Self) {
        let Self { pairs, classes, grades, targets, has_cutoff, source_ids, kept } = other;
        self.has_cutoff = has_cutoff && (self.has_cutoff || self.is_empty());
        self.pairs.extend(pairs);
        self.classes.extend(classes);
        self.grades.extend(grades);
        self.targets.extend(targets);
        self.source_ids.extend(source_ids);
        self.kept.extend(kept);
    }
}

/// Training, dev and test pairs that have the same classes. The last two parts may be empty.
///
/// Its serialisation holds only what a model can learn from or be scored by.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Corpus {
    /// The classes, as the training file defines them.
    pub labels: Labels,
    /// The pairs to learn from.
    pub train: LabelledPairs,
    /// The pairs that guide selection and tuning in place of folds.
    pub dev: LabelledPairs,
    /// The pairs to report results on.
    pub test: LabelledPairs,
    /// How the training labels were read, which a model remembers for its test files.
    #[serde(skip)]
    pub label_options: LabelOptions,
    /// The language's code, known for named corpora.
    #[serde(skip)]
    pub language: Option<String>,
    /// Each file's name, which is the same on every machine, and its SHA-256.
    #[serde(skip)]
    pub files: Vec<(String, String)>,
    /// The label mapping with counts and every row left out, for the caller to print.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl Corpus {
    /// A corpus that has the classes and the task of this one, and nothing else.
    pub fn without_pairs(&self) -> Self {
        let (train, dev, test, language, files, notes) = Default::default();
        let (labels, label_options) = (self.labels.clone(), self.label_options.clone());
        Self { labels, train, dev, test, label_options, language, files, notes }
    }

    /// Whether the task is regression.
    pub fn is_graded(&self) -> bool {
        self.label_options.is_graded()
    }

    /// Whether there are test pairs.
    pub fn has_test_set(&self) -> bool {
        !self.test.is_empty()
    }

    /// The pairs that results are reported on: the test set or, without one, the training pairs out of fold.
    pub fn scored(&self) -> &LabelledPairs {
        if self.has_test_set() { &self.test } else { &self.train }
    }

    /// The true classes of [`Corpus::scored`].
    pub fn truth(&self) -> &[usize] {
        &self.scored().classes
    }

    /// The name of a class.
    pub fn class_name(&self, class: usize) -> &str {
        &self.labels.names()[class]
    }

    /// The parts that have pairs, with their names, in the order of [`Corpus::all_pairs`].
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &LabelledPairs)> {
        let parts = [("train", &self.train), ("dev", &self.dev), ("test", &self.test)];
        parts.into_iter().filter(|(_, part)| !part.is_empty())
    }

    /// The training pairs, then the dev pairs.
    pub fn pairs_without_test(&self) -> Cow<'_, [TextPair]> {
        let (train, dev) = (&self.train.pairs[..], &self.dev.pairs[..]);
        if dev.is_empty() { train.into() } else { [train, dev].concat().into() }
    }

    /// The training pairs, then the dev pairs, then the test pairs.
    pub fn all_pairs(&self) -> Cow<'_, [TextPair]> {
        let mut pairs = self.pairs_without_test();
        if self.has_test_set() {
            pairs.to_mut().extend_from_slice(&self.test.pairs);
        }
        pairs
    }

    /// The class of the pair at `row` of [`Corpus::all_pairs`].
    pub fn class_at(&self, row: usize) -> usize {
        let mut classes = self.train.classes.iter().chain(&self.dev.classes).chain(&self.test.classes);
        *classes.nth(row).expect("a row of the corpus")
    }

    /// The grade of the pair at `row` of [`Corpus::all_pairs`], in regression.
    pub fn target_at(&self, row: usize) -> Option<f64> {
        self.train.targets.iter().chain(&self.dev.targets).chain(&self.test.targets).nth(row).copied()
    }

    /// Where [`Corpus::all_pairs`] has the dev pairs.
    pub fn dev_rows(&self) -> Range<usize> {
        self.train.len()..self.train.len() + self.dev.len()
    }

    /// Where [`Corpus::all_pairs`] has the test pairs.
    pub fn test_rows(&self) -> Range<usize> {
        let start = self.dev_rows().end;
        start..start + self.test.len()
    }
}
