//! The one form that every format is converted to.
//!
//! Its bytes are the rows, the codebook, the index's slots and words, a [`Summary`] in JSON, and
//! that summary's length. The summary comes last so that rows are written as they are read.

use std::io::Write;
use std::ops::Range;

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use crate::error::Fault;
use crate::index::{self, IndexBuilder};

pub(crate) const MAX_DIMENSIONS: usize = 16_384;
/// Far above any real component, and low enough that sums of squares stay finite in `f32`.
const MAX_VALUE: f32 = 1e6;
/// A quantised row has one byte for each subspace, which picks one of these.
pub(crate) const CENTROIDS: usize = 256;

/// A table's bytes, mapped or in memory.
pub(crate) type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Default, Serialize, Deserialize)]
struct Summary {
    /// The state of the source file when it was read.
    stamp: String,
    checksum: String,
    dimensions: usize,
    /// 0 if the rows are plain `f32`.
    subspaces: usize,
    /// Whether the words end in a part of speech.
    is_tagged: bool,
    rows: Range<usize>,
    codebook: Range<usize>,
    slots: Range<usize>,
    words: Range<usize>,
}

/// Writes a table: its shape, then its rows, then the codebook if they are quantised.
pub(crate) struct VectorTableWriter<'a> {
    sink: &'a mut dyn Write,
    written: usize,
    summary: Summary,
    buffer: Vec<u8>,
    pub index: IndexBuilder,
}

impl<'a> VectorTableWriter<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, written: 0, summary: Summary::default(), buffer: Vec::new(), index: IndexBuilder::default() }
    }

    pub(crate) fn set_dimensions(&mut self, dimensions: usize) -> Result<(), Fault> {
        if !(1..=MAX_DIMENSIONS).contains(&dimensions) {
            return Err(Fault::Format(format!("it has {dimensions} dimensions, not 1 to {MAX_DIMENSIONS}")));
        }
        self.summary.dimensions = dimensions;
        Ok(())
    }

    pub(crate) fn push_row(&mut self, values: &[f32]) -> Result<(), Fault> {
        let number = self.written / (4 * self.summary.dimensions) + 1;
        self.summary.rows.end = self.floats(values, || format!("vector {number}"))?.end;
        Ok(())
    }

    /// `codebook` holds [`CENTROIDS`] centroids for each subspace in turn.
    pub(crate) fn set_quantised(&mut self, subspaces: usize, rows: &[u8], codebook: &[f32]) -> Result<(), Fault> {
        self.summary.subspaces = subspaces;
        self.summary.rows = self.bytes(rows)?;
        self.summary.codebook = self.floats(codebook, || "a centroid".to_owned())?;
        Ok(())
    }

    pub(crate) fn finish(mut self, stamp: &str, checksum: String) -> Result<(), Fault> {
        if self.summary.rows.is_empty() {
            return Err(Fault::format("it holds no vectors"));
        }
        self.summary.is_tagged = self.index.is_tagged();
        let (slots, words) = std::mem::take(&mut self.index).finish()?;
        let (slots, words) = (self.bytes(&slots)?, self.bytes(&words)?);
        let summary = Summary { stamp: stamp.to_owned(), checksum, slots, words, ..std::mem::take(&mut self.summary) };
        let summary = serde_json::to_vec(&summary).map_err(Fault::format)?;
        self.bytes(&summary)?;
        self.bytes(&(summary.len() as u32).to_le_bytes()).map(drop)
    }

    fn floats(&mut self, values: &[f32], name: impl Fn() -> String) -> Result<Range<usize>, Fault> {
        if let Some(value) = values.iter().find(|value| !is_sane(**value)) {
            return Err(Fault::Format(format!("{} holds {value:e}, not a number within ±{MAX_VALUE}", name())));
        }
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.clear();
        buffer.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        let range = self.bytes(&buffer);
        self.buffer = buffer;
        range
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<Range<usize>, Fault> {
        self.sink.write_all(bytes).map_err(Fault::Write)?;
        self.written += bytes.len();
        Ok(self.written - bytes.len()..self.written)
    }
}

/// Rows of numbers, found by word or by number.
pub(crate) struct VectorTable {
    bytes: Bytes,
    summary: Summary,
    codebook: Vec<f32>,
}

impl VectorTable {
    /// The table in `bytes`, if it is whole and was made from a source in the state `stamp`.
    pub(crate) fn new(bytes: Bytes, stamp: &str) -> Option<Self> {
        let (rest, length) = (*bytes).as_ref().split_last_chunk()?;
        let (body, summary) = rest.split_at(rest.len().checked_sub(u32::from_le_bytes(*length) as usize)?);
        let summary: Summary = serde_json::from_slice(summary).ok()?;
        let codebook: Vec<f32> = body.get(summary.codebook.clone())?.as_chunks().0.iter().map(value).collect();
        let Summary { dimensions, subspaces, .. } = summary;
        let whole = summary.stamp == stamp
            && summary.words.end == body.len()
            && [&summary.rows, &summary.slots, &summary.words].iter().all(|&part| body.get(part.clone()).is_some())
            && (1..=MAX_DIMENSIONS).contains(&dimensions)
            && (subspaces == 0 || dimensions % subspaces == 0 && codebook.len() == dimensions * CENTROIDS);
        whole.then_some(Self { bytes, summary, codebook })
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.summary.dimensions
    }

    pub(crate) fn checksum(&self) -> &str {
        &self.summary.checksum
    }

    pub(crate) fn is_tagged(&self) -> bool {
        self.summary.is_tagged
    }

    pub(crate) fn len(&self) -> usize {
        self.summary.rows.len() / self.row_bytes()
    }

    pub(crate) fn find(&self, word: &str) -> Option<u32> {
        index::find(self.part(&self.summary.slots), self.part(&self.summary.words), word)
    }

    /// Writes a row to `out`, if there is such a row.
    pub(crate) fn write(&self, row: u32, out: &mut [f32]) -> bool {
        let Some(row) = self.row(row) else { return false };
        match self.dimensions().checked_div(self.summary.subspaces) {
            None => copy(row, out),
            // A constant width turns each copy into two moves; navec's is 3.
            Some(3) => join_centroids(row, &self.codebook, 3, out),
            Some(width) => join_centroids(row, &self.codebook, width, out),
        }
        true
    }

    /// Writes the mean of plain rows to `out`, if there are any and all of them exist.
    pub(crate) fn write_mean(&self, rows: &[u32], out: &mut [f32]) -> bool {
        let Some((&first, rest)) = rows.split_first() else { return false };
        if rest.iter().any(|&row| self.row(row).is_none()) || !self.write(first, out) {
            return false;
        }
        if !rest.is_empty() {
            rest.iter().filter_map(|&row| self.row(row)).for_each(|row| add(row, out));
            out.iter_mut().for_each(|sum| *sum /= rows.len() as f32);
        }
        true
    }

    fn row(&self, row: u32) -> Option<&[u8]> {
        self.part(&self.summary.rows).get((row as usize).checked_mul(self.row_bytes())?..)?.get(..self.row_bytes())
    }

    fn row_bytes(&self) -> usize {
        if self.summary.subspaces == 0 { 4 * self.dimensions() } else { self.summary.subspaces }
    }

    fn part(&self, range: &Range<usize>) -> &[u8] {
        &(*self.bytes).as_ref()[range.clone()]
    }
}

#[inline]
fn is_sane(value: f32) -> bool {
    value.abs() <= MAX_VALUE
}

/// A stored number. Checked again here because a mapped table is never read through.
#[inline]
fn value(bytes: &[u8; 4]) -> f32 {
    let value = f32::from_le_bytes(*bytes);
    if is_sane(value) { value } else { 0.0 }
}

#[multiversion(targets("x86_64+avx2"))]
fn copy(row: &[u8], out: &mut [f32]) {
    for (out, bytes) in out.iter_mut().zip(row.as_chunks().0) {
        *out = value(bytes);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add(row: &[u8], out: &mut [f32]) {
    for (out, bytes) in out.iter_mut().zip(row.as_chunks().0) {
        *out += value(bytes);
    }
}

#[inline(always)]
fn join_centroids(row: &[u8], codebook: &[f32], width: usize, out: &mut [f32]) {
    for ((out, centroids), &choice) in
        out.chunks_exact_mut(width).zip(codebook.chunks_exact(CENTROIDS * width)).zip(row)
    {
        out.copy_from_slice(&centroids[usize::from(choice) * width..][..width]);
    }
}
