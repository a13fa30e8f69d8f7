//! The file's container: a header, then flat arrays.
//!
//! The header is the magic, a `u32` version and a `u64` XXH3 checksum of the rest. An array is a
//! `u32` length, one byte for the width of its values (the least that holds them all, 1 to 4), the
//! values and three bytes of padding, so that any value is one masked `u32` read. Everything is
//! little-endian. Every read is bounds-checked, so loading need not look at the values.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

const MAGIC: &[u8; 8] = b"SAMETHES";
const VERSION: u32 = 1;
const CHECKSUM: Range<usize> = 12..20;
const PADDING: usize = 3;
const KIND_BITS: u32 = 2;

/// What a link from an entry points at.
#[derive(Clone, Copy)]
pub(crate) enum EntryLink {
    Synset,
    Antonym,
    Derivation,
    Root,
}

/// What a link from a synset points at.
#[derive(Clone, Copy)]
pub(crate) enum SynsetLink {
    Member,
    Hypernym,
    Similar,
}

/// Packs a link's kind with its target, so that all relations share one array of offsets.
pub(crate) fn link(kind: u32, target: usize) -> usize {
    (target << KIND_BITS) | kind as usize
}

/// Where an array lies in the file.
#[derive(Clone, Copy)]
pub(crate) struct Array {
    start: usize,
    len: usize,
    width: usize,
}

impl Array {
    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// The value at `index`, or 0 past the end.
    #[inline]
    pub(crate) fn get(self, file: &[u8], index: usize) -> u32 {
        if index >= self.len {
            return 0;
        }
        let at = self.start + index * self.width;
        let word = file.get(at..).and_then(<[u8]>::first_chunk);
        word.map_or(0, |&word| u32::from_le_bytes(word)) & (u32::MAX >> (32 - 8 * self.width))
    }

    /// The range between the offset at `index` and the next, which ends at `limit` at the latest.
    #[inline]
    pub(crate) fn span(self, file: &[u8], index: usize, limit: usize) -> Range<usize> {
        let end = (self.get(file, index.saturating_add(1)) as usize).min(limit);
        (self.get(file, index) as usize).min(end)..end
    }
}

/// Numbered lists of values, laid end to end. A list that does not exist reads as empty.
#[derive(Clone, Copy)]
pub(crate) struct Lists {
    offsets: Array,
    values: Array,
}

impl Lists {
    pub(crate) fn len(self) -> usize {
        self.offsets.len.saturating_sub(1)
    }

    #[inline]
    pub(crate) fn values(self, file: &[u8], list: usize) -> impl Iterator<Item = u32> + Clone {
        let span = self.offsets.span(file, list, self.values.len);
        span.map(move |index| self.values.get(file, index))
    }

    /// The targets of one kind in a list of [`link`]s.
    #[inline]
    pub(crate) fn links(self, file: &[u8], list: u32, kind: u32) -> impl Iterator<Item = u32> + Clone {
        self.values(file, list as usize)
            .filter(move |link| link % (1 << KIND_BITS) == kind)
            .map(|link| link >> KIND_BITS)
    }

    /// A list of one-byte values as a slice.
    #[inline]
    pub(crate) fn bytes(self, file: &[u8], list: usize) -> &[u8] {
        let span = self.offsets.span(file, list, self.values.len);
        let start = self.values.start;
        file.get(start + span.start..start + span.end).unwrap_or_default()
    }
}

/// Finds a file's arrays, in the order in which they were written.
pub(crate) struct Reader<'a> {
    file: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(file: &'a [u8]) -> Result<Self, Error> {
        if !file.starts_with(MAGIC) {
            return Err(Error::NotAThesaurus);
        }
        let mut reader = Self { file, position: MAGIC.len() };
        let found = u32::from_le_bytes(reader.take()?);
        if found != VERSION {
            return Err(Error::Version { found, supported: VERSION });
        }
        reader.position = CHECKSUM.end;
        Ok(reader)
    }

    /// Checks the checksum, which reads the whole file.
    pub(crate) fn verify(&self) -> Result<(), Error> {
        match self.file.get(CHECKSUM.end..) {
            Some(body) if self.file[CHECKSUM] == xxh3_64(body).to_le_bytes() => Ok(()),
            _ => Err(Error::Damaged),
        }
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let bytes = self.file.get(self.position..).and_then(<[u8]>::first_chunk);
        self.position += N;
        bytes.copied().ok_or(Error::Damaged)
    }

    pub(crate) fn array(&mut self) -> Result<Array, Error> {
        let len = u32::from_le_bytes(self.take()?) as usize;
        let width = usize::from(u8::from_le_bytes(self.take()?));
        let start = self.position;
        let end = len.saturating_mul(width).saturating_add(start + PADDING);
        if !(1..=4).contains(&width) || end > self.file.len() {
            return Err(Error::Damaged);
        }
        self.position = end;
        Ok(Array { start, len, width })
    }

    pub(crate) fn lists(&mut self) -> Result<Lists, Error> {
        Ok(Lists { offsets: self.array()?, values: self.array()? })
    }
}

/// Writes what [`Reader`] reads.
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    pub(crate) fn new() -> Self {
        let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        file.resize(CHECKSUM.end, 0);
        Self(file)
    }

    pub(crate) fn array<T: Copy + Into<usize>>(&mut self, values: &[T]) -> Result<(), Error> {
        let narrow = |value| u32::try_from(value).map_err(|_| Error::TooLarge);
        let largest = narrow(values.iter().map(|&value| value.into()).fold(1, usize::max))?;
        let width = largest.ilog2() as usize / 8 + 1;
        self.0.extend(narrow(values.len())?.to_le_bytes());
        self.0.push(width as u8);
        for &value in values {
            self.0.extend(&value.into().to_le_bytes()[..width]);
        }
        self.0.extend([0; PADDING]);
        Ok(())
    }

    /// Writes where each of a run of spans starts, and where the last one ends.
    pub(crate) fn offsets(&mut self, lengths: impl Iterator<Item = usize>) -> Result<(), Error> {
        let ends = lengths.scan(0, |end, length| {
            *end += length;
            Some(*end)
        });
        self.array(&std::iter::once(0).chain(ends).collect::<Vec<usize>>())
    }

    pub(crate) fn lists<T: Copy + Into<usize>>(&mut self, lists: &[Vec<T>]) -> Result<(), Error> {
        self.offsets(lists.iter().map(Vec::len))?;
        self.array(&lists.concat())
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        let checksum = xxh3_64(&self.0[CHECKSUM.end..]);
        self.0[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
        self.0
    }
}
