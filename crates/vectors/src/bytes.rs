//! Bytes and numbers from a binary file.

use std::io::{self, Read};

/// The next `limit` bytes, or as many as are left. Memory follows the input, not the limit.
pub(crate) fn read_up_to(input: &mut impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Little-endian numbers.
pub(crate) fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes))
}
