//! Which rows must stay in one fold.

use super::Links;

/// An oversized group is cut into pieces of at most this fraction of a fold, which leaves room to stratify.
const PIECES_PER_FOLD: usize = 4;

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
