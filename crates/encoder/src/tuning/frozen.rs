//! The frozen layers' output, computed once and kept in a temporary file, so that memory does not
//! grow with the number of pairs.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;

use samesay_resources::Progress;

use crate::Error;
use crate::network::layer::Wanted;
use crate::network::rows::Rows;
use crate::network::{Network, spans};
use crate::tokens::Sequence;

/// Sequences that are encoded between two reports of progress.
const CHUNK: usize = 128;

pub(super) struct Frozen {
    file: File,
    spans: Vec<Range<usize>>,
    width: usize,
}

impl Frozen {
    pub fn new(network: &Network, sequences: &[Sequence], progress: &dyn Progress) -> Result<Self, Error> {
        let mut file = tempfile::tempfile()?;
        for chunk in sequences.chunks(CHUNK) {
            if progress.interrupted() {
                return Err(Error::Interrupted);
            }
            let outputs = network.encode(chunk, Wanted::EveryToken, |output, _| output.values);
            outputs.iter().try_for_each(|values| file.write_all(bytemuck::cast_slice(values)))?;
            progress.advance(chunk.len() as u64);
        }
        let spans = spans(sequences.iter().map(|sequence| sequence.ids.len()));
        Ok(Self { file, spans, width: network.checkpoint.config.hidden_size })
    }

    /// The output for some sequences, with their spans in it.
    pub fn batch(&mut self, sequences: &[usize]) -> Result<(Rows, Vec<Range<usize>>), Error> {
        let spans = spans(sequences.iter().map(|&sequence| self.spans[sequence].len()));
        let mut rows = Rows::zeros(spans.last().map_or(0, |span| span.end), self.width);
        for (&sequence, span) in sequences.iter().zip(&spans) {
            self.file.seek(SeekFrom::Start((self.spans[sequence].start * self.width * size_of::<f32>()) as u64))?;
            self.file.read_exact(bytemuck::cast_slice_mut(
                &mut rows.values[span.start * self.width..span.end * self.width],
            ))?;
        }
        Ok((rows, spans))
    }
}
