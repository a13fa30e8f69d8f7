//! Renumbers the items of two sequences from zero, so that measures can count in plain arrays.

/// An item's number within one pair.
pub type Symbol = u32;

/// Two sequences over the alphabet `0..alphabet`.
#[derive(Clone, Debug)]
pub struct Symbols {
    items: Vec<Symbol>,
    boundary: usize,
    alphabet: usize,
}

impl Symbols {
    /// Numbers the keys in order of appearance. Equal keys get equal symbols.
    pub fn new(a: impl Iterator<Item = u64>, b: impl Iterator<Item = u64>) -> Self {
        let mut keys = Vec::with_capacity(a.size_hint().1.unwrap_or(0) + b.size_hint().1.unwrap_or(0));
        keys.extend(a);
        let boundary = keys.len();
        keys.extend(b);

        // A quarter-full open table of positions in `keys`: several times faster here than a HashMap.
        let slots = (keys.len() * 4).next_power_of_two().max(2);
        let mut first_seen = vec![u32::MAX; slots];
        let mut items: Vec<Symbol> = Vec::with_capacity(keys.len());
        let mut alphabet = 0;
        for (position, &key) in keys.iter().enumerate() {
            let mut slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - slots.ilog2())) as usize;
            while keys.get(first_seen[slot] as usize).is_some_and(|&other| other != key) {
                slot = (slot + 1) & (slots - 1);
            }
            let known = items.get(first_seen[slot] as usize).copied();
            first_seen[slot] = position as u32;
            items.push(known.unwrap_or(alphabet));
            alphabet += Symbol::from(known.is_none());
        }
        Self { items, boundary, alphabet: alphabet as usize }
    }

    /// The first sequence.
    #[inline]
    pub fn a(&self) -> &[Symbol] {
        &self.items[..self.boundary]
    }

    /// The second sequence.
    #[inline]
    pub fn b(&self) -> &[Symbol] {
        &self.items[self.boundary..]
    }

    /// The number of distinct symbols.
    #[inline]
    pub fn alphabet(&self) -> usize {
        self.alphabet
    }

    /// For each item of the first sequence and then of the second, whether the other has it.
    pub fn shared(&self) -> impl Iterator<Item = bool> {
        let mut sides = vec![0_u8; self.alphabet];
        self.a().iter().for_each(|&symbol| sides[symbol as usize] |= 1);
        self.b().iter().for_each(|&symbol| sides[symbol as usize] |= 2);
        self.items.iter().map(move |&symbol| sides[symbol as usize] == 3)
    }

    /// The sequences of runs of `n` symbols. A sequence shorter than `n` has none.
    ///
    /// Runs of up to four symbols below 65,536 are told apart exactly, and longer ones by a hash.
    pub fn ngrams(&self, n: usize) -> Self {
        let key = |gram: &[Symbol]| {
            gram.iter().fold(0_u64, |key, &symbol| key.wrapping_mul(65_537).wrapping_add(symbol.into()))
        };
        Self::new(self.a().windows(n).map(key), self.b().windows(n).map(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_share_a_symbol_across_the_pair() {
        let symbols = Symbols::new([70, 80, 70].into_iter(), [90, 80].into_iter());
        assert_eq!((symbols.a(), symbols.b(), symbols.alphabet()), (&[0, 1, 0][..], &[2, 1][..], 3));
    }

    #[test]
    fn ngrams_depend_on_order() {
        let bigrams = Symbols::new([1, 2, 1].into_iter(), [2, 1].into_iter()).ngrams(2);
        assert_eq!((bigrams.a(), bigrams.b()), (&[0, 1][..], &[1][..]));
        assert_eq!(bigrams.ngrams(3).alphabet(), 0);
    }
}
