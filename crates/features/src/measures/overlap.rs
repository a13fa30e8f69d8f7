//! What two sequences share when order is ignored.

use samesay_abstractions::{Symbol, Symbols};

/// Sums over the symbol counts of two sequences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlap {
    /// The length of each sequence.
    pub lengths: [usize; 2],
    /// The number of distinct symbols in each.
    pub types: [usize; 2],
    /// Symbols in both, repeats included: the sum of the smaller counts.
    pub shared: usize,
    /// Distinct symbols in both.
    pub shared_types: usize,
    /// The squares of all counts of both sequences, summed.
    pub squares: usize,
    /// The dot product of the counts.
    pub dot: usize,
}

impl Overlap {
    /// The overlap of a pair of sequences.
    pub fn of(symbols: &Symbols) -> Self {
        Bags::new(symbols.alphabet(), symbols.a(), symbols.b()).overlap
    }

    /// Shared symbols as a share of all symbols, repeats included. Two empty sequences give 0.
    pub fn dice(&self) -> f64 {
        super::ratio(2 * self.shared, self.lengths[0] + self.lengths[1])
    }

    /// The same, except that two empty sequences agree, and give 1.
    pub fn agreement(&self) -> f64 {
        if self.lengths == [0, 0] { 1.0 } else { self.dice() }
    }
}

/// The counts behind an [`Overlap`], kept so that a window can slide along the second sequence in
/// constant time.
pub(super) struct Bags {
    counts: Vec<[u32; 2]>,
    pub overlap: Overlap,
}

impl Bags {
    pub fn new(alphabet: usize, a: &[Symbol], b: &[Symbol]) -> Self {
        let mut counts = vec![[0_u32; 2]; alphabet];
        a.iter().for_each(|&symbol| counts[symbol as usize][0] += 1);
        b.iter().for_each(|&symbol| counts[symbol as usize][1] += 1);
        let mut overlap = Overlap { lengths: [a.len(), b.len()], ..Overlap::default() };
        counts.iter().for_each(|&count| overlap.tally(count, usize::wrapping_add));
        Self { counts, overlap }
    }

    /// Replaces one symbol of the second sequence by another.
    pub fn replace(&mut self, old: Symbol, new: Symbol) {
        for (symbol, change) in [(old, -1), (new, 1)] {
            let count = &mut self.counts[symbol as usize];
            self.overlap.tally(*count, usize::wrapping_sub);
            count[1] = count[1].wrapping_add_signed(change);
            self.overlap.tally(*count, usize::wrapping_add);
        }
    }
}

impl Overlap {
    /// Adds or takes away one symbol's part in every sum.
    #[inline]
    fn tally(&mut self, counts: [u32; 2], apply: impl Fn(usize, usize) -> usize) {
        let [a, b] = counts.map(|count| count as usize);
        self.types = [apply(self.types[0], a.min(1)), apply(self.types[1], b.min(1))];
        self.shared = apply(self.shared, a.min(b));
        self.shared_types = apply(self.shared_types, a.min(b).min(1));
        self.squares = apply(self.squares, a * a + b * b);
        self.dot = apply(self.dot, a * b);
    }
}
