//! Tells files of word vectors apart by their content.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use samesay_resources::sha256_file;

use crate::bytes::read_up_to;
use crate::error::Fault;
use crate::table::VectorTableWriter;
use crate::{navec, word2vec};

const GZIP: &[u8] = b"\x1f\x8b";
/// Files that are given by mistake, by their first bytes.
const MISTAKES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "it is a zip archive; unpack it"),
    (b"\xba\x16\x4f\x2f", "it is a fastText model; give its .vec file"),
    (b"\xff\xfe", "it is UTF-16; save it as UTF-8"),
    (b"\xfe\xff", "it is UTF-16; save it as UTF-8"),
    (b"version https://git-lfs", "it is a Git LFS pointer; run `git lfs pull`"),
];

/// Converts a file of words and their vectors, gzipped or not.
pub(crate) fn convert(path: &Path, table: &mut VectorTableWriter) -> Result<String, Fault> {
    let mut file = BufReader::new(File::open(path)?);
    let mut input: Box<dyn Read> =
        if file.fill_buf()?.starts_with(GZIP) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let start = read_up_to(&mut input, 512)?;
    if let Some((_, advice)) = MISTAKES.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(Fault::format(advice));
    }
    let is_tar = start.get(257..262) == Some(b"ustar") && start.contains(&0);
    let input = BufReader::with_capacity(1 << 16, Cursor::new(start).chain(input));
    if is_tar { navec::convert(input, table) } else { word2vec::convert(input, table) }?;
    Ok(sha256_file(path)?)
}
