//! The input-embedding table of a model in safetensors: a header's length, the header in JSON, then the tensors.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use half::{bf16, f16};
use samesay_resources::Checksum;
use serde::Deserialize;

use crate::bytes::read_up_to;
use crate::error::Fault;
use crate::table::VectorTableWriter;

/// How the table's name ends in BERT, RoBERTa, XLM-R and their kin.
const TABLE: &str = "embeddings.word_embeddings.weight";
/// The format's own limit.
const MAX_HEADER: u64 = 100_000_000;

#[derive(Deserialize)]
struct Tensor {
    dtype: String,
    shape: [usize; 2],
    data_offsets: [u64; 2],
}

/// Whether the file starts as safetensors do.
pub(crate) fn is_safetensors(path: &Path) -> bool {
    let start = File::open(path).and_then(|mut file| read_up_to(&mut file, 9));
    start.is_ok_and(|start| start.get(4..) == Some(b"\0\0\0\0{"))
}

/// Converts the table, and reads no other tensor. The checksum is that of the table's bytes.
pub(crate) fn convert(path: &Path, table: &mut VectorTableWriter) -> Result<String, Fault> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let Tensor { dtype, shape: [rows, dimensions], data_offsets: [start, end] } = find_table(&mut file)?;
    table.set_dimensions(dimensions)?;
    let (size, decode): (usize, fn(&[u8]) -> f32) = match dtype.as_str() {
        "F32" => (4, |bytes| f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        "F16" => (2, |bytes| f16::from_le_bytes([bytes[0], bytes[1]]).to_f32()),
        "BF16" => (2, |bytes| bf16::from_le_bytes([bytes[0], bytes[1]]).to_f32()),
        other => return Err(Fault::Format(format!("its embeddings are {other}, not F32, F16 or BF16"))),
    };
    if end.checked_sub(start) != Some(rows.saturating_mul(dimensions * size) as u64) {
        return Err(Fault::format("the shape of its embeddings does not match their size"));
    }
    file.seek_relative(start.try_into().map_err(Fault::format)?)?;
    let (mut bytes, mut values, mut checksum) = (vec![0; dimensions * size], Vec::new(), Checksum::default());
    for _ in 0..rows {
        file.read_exact(&mut bytes)?;
        checksum.update(&bytes);
        values.clear();
        values.extend(bytes.chunks_exact(size).map(decode));
        table.push_row(&values)?;
    }
    Ok(checksum.finish())
}

/// Reads the header, leaving `file` at the first tensor.
fn find_table(file: &mut BufReader<File>) -> Result<Tensor, Fault> {
    let mut length = [0; 8];
    file.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length > MAX_HEADER {
        return Err(Fault::format("it is not a safetensors file"));
    }
    let damaged = |cause| Fault::Format(format!("its safetensors header is damaged: {cause}"));
    let header: BTreeMap<String, serde_json::Value> =
        serde_json::from_slice(&read_up_to(file, length)?).map_err(damaged)?;
    let end = header.values().filter_map(|tensor| tensor["data_offsets"][1].as_u64()).max().unwrap_or(0);
    if file.get_ref().metadata()?.len() < end.saturating_add(8 + length) {
        return Err(Fault::format("it is cut short"));
    }
    let (_, tensor) = header
        .iter()
        .find(|(name, _)| name.ends_with(TABLE))
        .ok_or_else(|| Fault::Format(format!("it has no tensor `{TABLE}`, as BERT, RoBERTa and XLM-R models do")))?;
    Tensor::deserialize(tensor).map_err(damaged)
}
