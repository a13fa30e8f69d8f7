//! A hash table from words to their numbers.
//!
//! Words are numbered in the order of their buckets, so the index is one offset a bucket and a
//! bucket's words lie side by side. The class is not hashed: one probe finds all classes of a word.

use xxhash_rust::xxh3::xxh3_64;

use crate::format::{Array, Lists, Reader, Writer};
use crate::{Error, MAX_WORD_BYTES, WordClass};

/// A word in lower case, with its class.
pub(crate) type Key = (String, WordClass);

#[inline]
fn bucket(word: &[u8], buckets: usize) -> usize {
    (((xxh3_64(word) >> 32) * buckets as u64) >> 32) as usize
}

/// Stores text behind one byte for its class.
pub(crate) fn encode(text: &str, class: WordClass) -> Vec<u8> {
    [&[class as u8], text.as_bytes()].concat()
}

/// The inverse of [`encode`].
#[inline]
pub(crate) fn decode(record: &[u8]) -> (&[u8], WordClass) {
    match record {
        [code, text @ ..] => (text, WordClass::from_code(*code)),
        [] => (&[], WordClass::Any),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WordTable {
    buckets: Array,
    words: Lists,
}

impl WordTable {
    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Error> {
        Ok(Self { buckets: reader.array()?, words: reader.lists()? })
    }

    /// Writes a table of distinct keys, and returns them in the order of their numbers.
    pub(crate) fn write<'a>(
        writer: &mut Writer,
        keys: impl ExactSizeIterator<Item = &'a Key>,
    ) -> Result<Vec<&'a Key>, Error> {
        let mut buckets = vec![Vec::new(); keys.len()];
        let count = buckets.len();
        for key @ (word, _) in keys {
            if word.len() > MAX_WORD_BYTES {
                return Err(Error::WordTooLong { start: word.chars().take(30).collect() });
            }
            buckets[bucket(word.as_bytes(), count)].push(key);
        }
        buckets.iter_mut().for_each(|keys| keys.sort());
        writer.offsets(buckets.iter().map(Vec::len))?;
        let keys = buckets.concat();
        let records: Vec<_> = keys.iter().map(|(word, class)| encode(word, *class)).collect();
        writer.lists(&records)?;
        Ok(keys)
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub(crate) fn word<'a>(&self, file: &'a [u8], number: u32) -> (&'a [u8], WordClass) {
        decode(self.words.bytes(file, number as usize))
    }

    /// The number of `word` in exactly `class`, or else in the first class that matches.
    #[inline]
    pub(crate) fn find(&self, file: &[u8], word: &[u8], class: WordClass) -> Option<u32> {
        let bucket = bucket(word, self.buckets.len().saturating_sub(1));
        let mut fallback = None;
        for number in self.buckets.span(file, bucket, self.len()) {
            let number = number as u32;
            let (text, found) = self.word(file, number);
            if found.matches(class) && text == word {
                if found == class {
                    return Some(number);
                }
                fallback = fallback.or(Some(number));
            }
        }
        fallback
    }
}
