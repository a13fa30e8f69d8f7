//! The input-embedding table of a model in safetensors.

use std::fs::File;
use std::path::Path;

use half::{bf16, f16};
use memmap2::Mmap;
use safetensors::{Dtype, SafeTensors};
use samesay_resources::sha256;

use crate::bytes::read_up_to;
use crate::error::Fault;
use crate::table::VectorTableWriter;

/// How the table's name ends in BERT, RoBERTa, XLM-R and their kin.
const TABLE: &str = "embeddings.word_embeddings.weight";

/// Whether the file starts as safetensors do.
pub(crate) fn is_safetensors(path: &Path) -> bool {
    let start = File::open(path).and_then(|mut file| read_up_to(&mut file, 9));
    start.is_ok_and(|start| start.get(4..) == Some(b"\0\0\0\0{"))
}

/// Converts the table, and reads no other tensor. The checksum is that of the table's bytes.
pub(crate) fn convert(path: &Path, table: &mut VectorTableWriter) -> Result<String, Fault> {
    let file = File::open(path)?;
    // SAFETY: a model's file is replaced by renaming and never rewritten. Mapping spares reading its other tensors.
    #[allow(unsafe_code)]
    let bytes = unsafe { Mmap::map(&file) }?;
    let tensors = SafeTensors::deserialize(&bytes)
        .map_err(|cause| Fault::Format(format!("it is damaged or cut short ({cause})")))?;
    let (_, tensor) =
        tensors.iter().filter(|(name, _)| name.ends_with(TABLE)).min_by_key(|&(name, _)| name).ok_or_else(|| {
            Fault::Format(format!("it has no tensor `{TABLE}`, as BERT, RoBERTa and XLM-R models do"))
        })?;
    let &[_, dimensions] = tensor.shape() else { return Err(Fault::format("its embeddings are not a matrix")) };
    table.set_dimensions(dimensions)?;
    let (size, decode): (usize, fn(&[u8]) -> f32) = match tensor.dtype() {
        Dtype::F32 => (4, |bytes| f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        Dtype::F16 => (2, |bytes| f16::from_le_bytes([bytes[0], bytes[1]]).to_f32()),
        Dtype::BF16 => (2, |bytes| bf16::from_le_bytes([bytes[0], bytes[1]]).to_f32()),
        other => return Err(Fault::Format(format!("its embeddings are {other}, not F32, F16 or BF16"))),
    };
    let mut values = Vec::new();
    for row in tensor.data().chunks_exact(dimensions * size) {
        values.clear();
        values.extend(row.chunks_exact(size).map(decode));
        table.push_row(&values)?;
    }
    Ok(sha256(tensor.data()))
}
