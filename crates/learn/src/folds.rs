//! Stratified folds that keep related pairs together.

mod groups;

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use self::groups::Groups;
use crate::Error;
use crate::dataset::{class_counts, require_two_classes};

/// The rows on each side of one fold, in ascending order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows held out.
    pub test: Vec<usize>,
}

/// Whether pairs that share a sentence stay in one fold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    /// They do. Only a connected group that outgrows a fold is split, and repeated pairs still stay together.
    #[default]
    Grouped,
    /// Sentences are ignored, as in the papers.
    Plain,
}

/// What ties rows to each other.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Links {
    /// The ids of each pair's two sentences. Empty when the rows are not pairs.
    pub sentences: Vec<[u32; 2]>,
    /// A user's group for each row. Such a group is never split, even in plain folds.
    pub groups: Option<Vec<u32>>,
}

impl Links {
    /// The links of the given rows, in the given order.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        fn pick<T: Copy>(values: &[T], rows: &[usize]) -> Vec<T> {
            if values.is_empty() { Vec::new() } else { rows.iter().map(|&row| values[row]).collect() }
        }
        Self { sentences: pick(&self.sentences, rows), groups: self.groups.as_ref().map(|groups| pick(groups, rows)) }
    }

    /// Each row's connected group, numbered from 0 in order of appearance. Rows are connected by a shared sentence
    /// or by the user's group. Links that hold neither give an empty list.
    pub fn components(&self) -> Vec<u32> {
        let rows = self.sentences.len().max(self.groups.as_ref().map_or(0, Vec::len));
        let (mut numbers, mut next) = (vec![None; rows], 0..);
        let number = |root: usize| *numbers[root].get_or_insert_with(|| next.next().unwrap_or(u32::MAX));
        Groups::connected(rows, self, rows).into_roots().into_iter().map(number).collect()
    }

    /// Every (sentence, row), sorted so that the uses of one sentence are adjacent.
    fn sentence_uses(&self) -> Vec<(u32, usize)> {
        let mut uses: Vec<_> = self.sentences.iter().zip(0..).flat_map(|(ids, row)| ids.map(|id| (id, row))).collect();
        uses.sort_unstable();
        uses
    }

    fn validate(&self, labels: usize) -> Result<(), Error> {
        match (self.sentences.len(), self.groups.as_ref().map_or(labels, Vec::len)) {
            (found, _) if found != 0 && found != labels => Err(Error::Length { what: "sentence pairs", found, labels }),
            (_, found) if found != labels => Err(Error::Length { what: "group ids", found, labels }),
            _ => Ok(()),
        }
    }

    fn shared_rows(&self, fold_of: &[usize]) -> usize {
        let mut shared = vec![false; fold_of.len()];
        for uses in self.sentence_uses().chunk_by(|a, b| a.0 == b.0) {
            if uses.iter().any(|&(_, row)| fold_of[row] != fold_of[uses[0].1]) {
                uses.iter().for_each(|&(_, row)| shared[row] = true);
            }
        }
        shared.into_iter().filter(|&shared| shared).count()
    }
}

/// A partition of the rows for cross-validation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folds {
    /// Each row is held out by exactly one, and none is empty.
    pub folds: Vec<Fold>,
    /// The number of rows that share a sentence with a row of another fold.
    pub shared_rows: usize,
}

impl Folds {
    /// The folds that hold out each row as given. They must be numbered from 0, with every number used.
    ///
    /// # Panics
    /// If `links` has sentences for more rows than there are.
    pub fn given(fold_of_row: &[usize], links: &Links) -> Self {
        let count = fold_of_row.iter().max().map_or(0, |last| last + 1);
        let fold = |index| {
            let (test, train) = (0..fold_of_row.len()).partition(|&row| fold_of_row[row] == index);
            Fold { train, test }
        };
        Self { folds: (0..count).map(fold).collect(), shared_rows: links.shared_rows(fold_of_row) }
    }

    /// How many folds there are and how far they overlap, in words for the user.
    pub fn summary(&self) -> String {
        format!("{} folds, in which {} pairs share a sentence with another fold", self.folds.len(), self.shared_rows)
    }
}

/// Makes `count` folds whose class proportions are as even as the grouping allows.
pub fn folds(
    labels: &[usize],
    classes: usize,
    links: &Links,
    grouping: Grouping,
    count: usize,
    seed: u64,
) -> Result<Folds, Error> {
    let rows = labels.len();
    if count < 2 {
        return Err(Error::FewFolds { folds: count });
    }
    links.validate(rows)?;
    let sizes = class_counts(labels, classes)?;
    require_two_classes(&sizes)?;
    if let Some((size, class)) = sizes.into_iter().zip(0..).filter(|(size, _)| (1..count).contains(size)).min() {
        return Err(Error::SmallClass { class, count: size, folds: count });
    }

    let groups = match grouping {
        Grouping::Plain => Groups::declared(rows, links),
        // Groups the size of the larger folds can be too few to go round; then the smaller folds set the limit.
        Grouping::Grouped => Some(Groups::connected(rows, links, rows.div_ceil(count)))
            .filter(|groups| groups.count() >= count)
            .unwrap_or_else(|| Groups::connected(rows, links, rows / count)),
    };
    if groups.count() < count {
        return Err(Error::FewGroups { groups: groups.count(), folds: count });
    }
    Ok(Folds::given(&stratify(&groups.into_roots(), labels, classes, count, seed), links))
}

/// The fold of each row. Groups go, largest first, to the fold that has least of their classes, then to the
/// smallest; so an empty fold is always filled first.
pub(crate) fn stratify(group_of: &[usize], labels: &[usize], classes: usize, count: usize, seed: u64) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..labels.len()).collect();
    rows.sort_by_key(|&row| group_of[row]);
    let mut groups: Vec<&[usize]> = rows.chunk_by(|&a, &b| group_of[a] == group_of[b]).collect();
    groups.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    groups.sort_by_key(|group| Reverse(group.len()));

    let mut class_sizes = vec![0.0; classes];
    labels.iter().for_each(|&label| class_sizes[label] += 1.0);
    let (mut held, mut sizes) = (vec![vec![0.0; classes]; count], vec![0_usize; count]);
    let mut fold_of = vec![0; labels.len()];
    for group in groups {
        let crowding = |fold: usize| -> f64 {
            group.iter().map(|&row| labels[row]).map(|class| held[fold][class] / class_sizes[class]).sum()
        };
        // Non-negative floats sort as their bits do.
        let fold = (0..count).min_by_key(|&fold| (crowding(fold).to_bits(), sizes[fold])).unwrap_or(0);
        sizes[fold] += group.len();
        for &row in group {
            held[fold][labels[row]] += 1.0;
            fold_of[row] = fold;
        }
    }
    fold_of
}
