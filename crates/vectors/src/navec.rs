//! navec's format: a tar file with the words in `vocab.bin` and product-quantised vectors in `pq.bin`.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::bytes::{floats, read_up_to};
use crate::error::Fault;
use crate::table::{CENTROIDS, VectorTableWriter};

/// The most that a member may unpack to.
const MAX_MEMBER: u64 = 1 << 30;

pub(crate) fn convert(input: impl Read, table: &mut VectorTableWriter) -> Result<(), Fault> {
    let (mut words, mut vectors) = (None, None);
    for entry in tar::Archive::new(input).entries()? {
        let mut entry =
            entry.map_err(|cause| Fault::Format(format!("its archive is cut short or damaged ({cause})")))?;
        match &*entry.path_bytes().into_owned() {
            b"vocab.bin" => words = Some(read_words(&read_up_to(&mut GzDecoder::new(entry), MAX_MEMBER)?, table)?),
            b"pq.bin" if vectors.is_none() => {
                vectors = Some(read_vectors(&read_up_to(&mut entry, MAX_MEMBER)?, table)?)
            }
            _ => {}
        }
    }
    match words.zip(vectors) {
        None => Err(Fault::format("it is a tar archive without navec's vocab.bin and pq.bin")),
        Some((words, vectors)) if words != vectors => {
            Err(Fault::Format(format!("it has {words} words and {vectors} vectors")))
        }
        Some(_) => Ok(()),
    }
}

/// A count, that many frequencies, then the words as lines.
fn read_words(bytes: &[u8], table: &mut VectorTableWriter) -> Result<usize, Fault> {
    let lines = counts(bytes).and_then(|([count], rest)| rest.get(count.checked_mul(4)?..));
    let lines = lines.ok_or_else(|| Fault::format("its vocab.bin is cut short"))?;
    let mut words = lines.strip_suffix(b"\n").unwrap_or(lines).split(|&byte| byte == b'\n');
    words.try_fold(0, |count, word| table.index.push(word).map(|()| count + 1))
}

/// Four counts, a byte for each vector and subspace, then each subspace's centroids.
fn read_vectors(bytes: &[u8], table: &mut VectorTableWriter) -> Result<usize, Fault> {
    let damaged = || Fault::format("its pq.bin is cut short or damaged");
    let ([vectors, dimensions, subspaces, centroids], rest) = counts(bytes).ok_or_else(damaged)?;
    table.set_dimensions(dimensions)?;
    let (rows, stored) = rest.split_at_checked(vectors.saturating_mul(subspaces)).ok_or_else(damaged)?;
    let fits = dimensions.is_multiple_of(subspaces)
        && (1..=CENTROIDS).contains(&centroids)
        && stored.len() == 4 * centroids * dimensions
        && rows.iter().all(|&choice| usize::from(choice) < centroids);
    if !fits {
        return Err(damaged());
    }
    let width = dimensions / subspaces;
    let padded = |subspace| floats(subspace).chain(std::iter::repeat(0.0)).take(CENTROIDS * width);
    let codebook: Vec<f32> = stored.chunks(4 * centroids * width).flat_map(padded).collect();
    table.set_quantised(subspaces, rows, &codebook)?;
    Ok(vectors)
}

/// The first `N` little-endian `u32`, and what follows them.
fn counts<const N: usize>(bytes: &[u8]) -> Option<([usize; N], &[u8])> {
    let counts: &[[u8; 4]; N] = bytes.as_chunks().0.first_chunk()?;
    Some((counts.map(|count| u32::from_le_bytes(count) as usize), &bytes[4 * N..]))
}
