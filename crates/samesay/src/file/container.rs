//! A model file: a line with the format's number, a line with the SHA-256 of the rest, and the rest.
//!
//! The rest is MessagePack in format 2, and one line of JSON in format 1.

use samesay_resources::sha256;

use super::format_1::OldModel;
use super::format_2::StoredModel;
use crate::error::ModelFault;

const MAGIC: &str = "samesay model, format ";
const FORMAT: u32 = 2;

pub(super) fn write(model: &StoredModel) -> Vec<u8> {
    let body = rmp_serde::to_vec_named(model).expect("a model is plain data");
    [format!("{MAGIC}{FORMAT}\n{}\n", sha256(&body)).as_bytes(), &body].concat()
}

pub(super) fn read(bytes: &[u8]) -> Result<StoredModel, ModelFault> {
    let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(ModelFault::NotAModel)?;
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match String::from_utf8_lossy(&rest[..digits]).parse() {
        Ok(FORMAT) => rmp_serde::from_slice(checked_body(rest)?).map_err(damaged),
        Ok(1) => {
            // Git or an editor may have changed the line ends. JSON has no carriage return of its own.
            let text = String::from_utf8_lossy(rest).replace("\r\n", "\n").replace('\r', "\n");
            let old: OldModel = serde_json::from_slice(checked_body(text.as_bytes())?).map_err(damaged)?;
            old.migrate().map_err(damaged)
        }
        Ok(found) if found > FORMAT => Err(ModelFault::Newer { found, known: FORMAT }),
        _ => Err(damaged("its first line is altered")),
    }
}

fn checked_body(lines: &[u8]) -> Result<&[u8], ModelFault> {
    let mut parts = lines.splitn(3, |&byte| byte == b'\n').skip(1);
    match parts.next().zip(parts.next()) {
        Some((checksum, body)) if checksum == sha256(body).as_bytes() => Ok(body),
        Some(_) => Err(damaged("its checksum does not match")),
        None => Err(damaged("it is cut short")),
    }
}

fn damaged(cause: impl ToString) -> ModelFault {
    ModelFault::Damaged(cause.to_string())
}
