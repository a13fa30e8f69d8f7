//! A hash table from words to rows that is used straight from its bytes.
//!
//! A slot is two `u32`: where its word starts, plus one (0 is an empty slot), and its row. A word
//! is its length as a `u16`, then its bytes. The number of slots is a power of two.

use xxhash_rust::xxh3::xxh3_64;

use crate::error::Fault;

type Slot = [u8; 8];

/// Collects the words of consecutive rows.
#[derive(Default)]
pub(crate) struct IndexBuilder {
    words: Vec<u8>,
    entries: Vec<(u32, u32)>,
}

impl IndexBuilder {
    /// Names the next row.
    pub(crate) fn push(&mut self, word: &[u8]) -> Result<(), Fault> {
        self.add(word, self.entries.len() as u32)
    }

    fn add(&mut self, word: &[u8], row: u32) -> Result<(), Fault> {
        let length = u16::try_from(word.len()).map_err(|_| Fault::format("a word is longer than 65,535 bytes"))?;
        let start = u32::try_from(self.words.len() + 1).map_err(|_| Fault::format("its words take over 4 GB"))?;
        self.entries.push((start, row));
        self.words.extend(length.to_le_bytes().iter().chain(word));
        Ok(())
    }

    /// The slots and the words. Of equal words the first is kept.
    pub(crate) fn finish(mut self) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        // Words are looked up in lower case, so `Paris` stands in for a missing `paris`.
        for entry in 0..self.entries.len() {
            let (start, row) = self.entries[entry];
            let word = word_at(&self.words, start).and_then(|word| str::from_utf8(word).ok());
            if let Some(lower) = word.filter(|word| word.chars().any(char::is_uppercase)).map(str::to_lowercase) {
                self.add(lower.as_bytes(), row)?;
            }
        }
        let mut slots = vec![Slot::default(); (self.entries.len() * 2).next_power_of_two()];
        for &(start, row) in &self.entries {
            let place = word_at(&self.words, start).and_then(|word| probe(&slots, &self.words, word));
            if let Some((place, None)) = place {
                slots[place] = (u64::from(row) << 32 | u64::from(start)).to_le_bytes();
            }
        }
        Ok((slots.into_flattened(), self.words))
    }
}

/// The row of `word`.
pub(crate) fn find(slots: &[u8], words: &[u8], word: &str) -> Option<u32> {
    probe(slots.as_chunks().0, words, word.as_bytes())?.1
}

/// The slot where `word` belongs, and its row if it is there.
fn probe(slots: &[Slot], words: &[u8], word: &[u8]) -> Option<(usize, Option<u32>)> {
    let hash = xxh3_64(word) as usize;
    (0..slots.len()).find_map(|step| {
        let place = hash.wrapping_add(step) & (slots.len() - 1);
        let slot = u64::from_le_bytes(slots[place]);
        match slot as u32 {
            0 => Some((place, None)),
            start => (word_at(words, start) == Some(word)).then_some((place, Some((slot >> 32) as u32))),
        }
    })
}

fn word_at(words: &[u8], start: u32) -> Option<&[u8]> {
    let (length, rest) = words.get(start as usize - 1..)?.split_first_chunk()?;
    rest.get(..usize::from(u16::from_le_bytes(*length)))
}
