//! Stratified folds that keep related pairs together.

mod groups;

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use self::groups::Groups;
pub use self::groups::Links;
use crate::Error;
use crate::dataset::{Fold, class_counts, require_two_classes};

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

/// A partition of the rows for cross-validation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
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
