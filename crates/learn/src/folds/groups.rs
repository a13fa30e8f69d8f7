//! Which rows must stay in one fold.

use crate::Error;

/// An oversized group is cut into pieces of at most this fraction of a fold, which leaves room to stratify.
const PIECES_PER_FOLD: usize = 4;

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

    pub(super) fn validate(&self, labels: usize) -> Result<(), Error> {
        match (self.sentences.len(), self.groups.as_ref().map_or(labels, Vec::len)) {
            (found, _) if found != 0 && found != labels => Err(Error::Length { what: "sentence pairs", found, labels }),
            (_, found) if found != labels => Err(Error::Length { what: "group ids", found, labels }),
            _ => Ok(()),
        }
    }

    pub(super) fn shared_rows(&self, fold_of: &[usize]) -> usize {
        let mut shared = vec![false; fold_of.len()];
        for uses in self.sentence_uses().chunk_by(|a, b| a.0 == b.0) {
            if uses.iter().any(|&(_, row)| fold_of[row] != fold_of[uses[0].1]) {
                uses.iter().for_each(|&(_, row)| shared[row] = true);
            }
        }
        shared.into_iter().filter(|&shared| shared).count()
    }
}

/// A partition of rows into groups, by union-find.
#[derive(Clone)]
pub(super) struct Groups {
    parent: Vec<usize>,
    size: Vec<usize>,
}

impl Groups {
    /// Every row alone, but for the user's groups.
    pub fn declared(rows: usize, links: &Links) -> Self {
        let mut groups = Self { parent: (0..rows).collect(), size: vec![1; rows] };
        groups.join_equal(links.groups.iter().flatten().zip(0..).collect());
        groups
    }

    /// Also joins rows that share a sentence. A connected group of more than `fold_size` rows is left in pieces,
    /// but the user's groups and repeated pairs always stay whole.
    pub fn connected(rows: usize, links: &Links, fold_size: usize) -> Self {
        let mut groups = Self::declared(rows, links);
        groups.join_equal(links.sentences.iter().map(|&[a, b]| (a.min(b), a.max(b))).zip(0..).collect());

        let uses = links.sentence_uses();
        let neighbours = || uses.windows(2).filter(|two| two[0].0 == two[1].0).map(|two| (two[0].1, two[1].1));
        let mut whole = groups.clone();
        neighbours().for_each(|(a, b)| whole.join(a, b, rows));
        for (a, b) in neighbours() {
            let root = whole.root(a);
            groups.join(a, b, if whole.size[root] > fold_size { fold_size / PIECES_PER_FOLD } else { rows });
        }
        groups
    }

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.parent.iter().enumerate().filter(|&(row, &parent)| row == parent).count()
    }

    /// For each row, the row that stands for its group.
    pub fn into_roots(mut self) -> Vec<usize> {
        (0..self.parent.len()).map(|row| self.root(row)).collect()
    }

    fn join_equal<Key: Ord>(&mut self, mut keyed_rows: Vec<(Key, usize)>) {
        keyed_rows.sort_unstable();
        for two in keyed_rows.windows(2).filter(|two| two[0].0 == two[1].0) {
            self.join(two[0].1, two[1].1, usize::MAX);
        }
    }

    /// Joins the groups of two rows, unless together they would have more than `limit` rows.
    fn join(&mut self, a: usize, b: usize, limit: usize) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b && self.size[a] + self.size[b] <= limit {
            let (small, large) = if self.size[a] < self.size[b] { (a, b) } else { (b, a) };
            self.parent[small] = large;
            self.size[large] += self.size[small];
        }
    }

    fn root(&mut self, mut row: usize) -> usize {
        while self.parent[row] != row {
            self.parent[row] = self.parent[self.parent[row]];
            row = self.parent[row];
        }
        row
    }
}
