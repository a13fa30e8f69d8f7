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

    fn word(&self, entry: usize) -> Option<&str> {
        str::from_utf8(word_at(&self.words, self.entries[entry].0)?).ok()
    }

    /// Whether most words end in a part of speech, as `shop_NOUN` does.
    pub(crate) fn is_tagged(&self) -> bool {
        let tagged = (0..self.entries.len()).filter_map(|entry| without_tag(self.word(entry)?));
        2 * tagged.count() > self.entries.len()
    }

    /// Lets each word stand in for its `other_spelling`, if that has no row of its own.
    fn add_stand_ins(&mut self, other_spelling: fn(&str) -> Option<String>) -> Result<(), Fault> {
        for entry in 0..self.entries.len() {
            if let Some(spelling) = self.word(entry).and_then(other_spelling) {
                self.add(spelling.as_bytes(), self.entries[entry].1)?;
            }
        }
        Ok(())
    }

    /// The slots and the words. Of equal words the first is kept.
    pub(crate) fn finish(mut self) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        if self.is_tagged() {
            // Taggers disagree, and some languages have none, so `shop_NOUN` stands in for `shop`.
            self.add_stand_ins(|word| without_tag(word).map(str::to_owned))?;
        }
        // Words are looked up in lower case, so `Paris` stands in for a missing `paris`.
        self.add_stand_ins(|word| word.chars().any(char::is_uppercase).then(|| word.to_lowercase()))?;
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

/// What comes before a final `_` and capitals, if `word` ends so.
fn without_tag(word: &str) -> Option<&str> {
    let (bare, tag) = word.rsplit_once('_')?;
    let is_tag = !tag.is_empty() && tag.bytes().all(|byte| byte.is_ascii_uppercase());
    is_tag.then_some(bare)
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
