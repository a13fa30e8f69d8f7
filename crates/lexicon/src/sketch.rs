//! Compares each of many words with each of many others, mostly without reading the thesaurus.

use crate::{Entry, Thesaurus};

/// An entry with a bit for each of its synsets and families. Two entries that share no bit share none of those.
#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    entry: Entry,
    synsets: u128,
    families: u128,
}

impl Sketch {
    /// The sketch of an entry of `thesaurus`.
    pub fn new(thesaurus: &Thesaurus, entry: Entry) -> Self {
        let set = |bits: u128, number: u32| bits | 1 << (number.wrapping_mul(0x9e37_79b9) >> 25);
        Self {
            entry,
            synsets: thesaurus.synsets(entry).map(|synset| synset.0).fold(0, set),
            families: thesaurus.families(entry).map(|family| family.0).fold(0, set),
        }
    }

    /// The same as [`Thesaurus::are_synonyms`].
    #[inline]
    pub fn is_synonym(&self, other: &Self, thesaurus: &Thesaurus) -> bool {
        self.synsets & other.synsets != 0 && thesaurus.are_synonyms(self.entry, other.entry)
    }

    /// Whether the two share one of their [`Thesaurus::families`].
    #[inline]
    pub fn is_kin(&self, other: &Self, thesaurus: &Thesaurus) -> bool {
        self.families & other.families != 0
            && thesaurus.families(self.entry).any(|family| thesaurus.families(other.entry).any(|own| own == family))
    }
}
