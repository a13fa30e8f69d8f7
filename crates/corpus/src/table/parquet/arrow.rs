//! Arrow's own schema, which pandas and polars put in the metadata for the types that Parquet lacks.
//!
//! It is a message of Arrow's IPC format, in base 64.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use parquet::file::metadata::KeyValue;
use polars_arrow_format::ipc::planus::{Builder, ReadAsRoot};
use polars_arrow_format::ipc::{Field, Message, MessageHeader, MessageRef, Schema};

pub(crate) const KEY: &str = "ARROW:schema";
/// Stands before a message's length, since Arrow 0.15.
const CONTINUATION: [u8; 4] = [0xff; 4];
/// A message is padded to a multiple of this many bytes.
const ALIGNMENT: usize = 8;

/// The columns, or none if the metadata has no schema that can be read.
pub(super) fn fields(metadata: &[KeyValue]) -> Vec<Field> {
    match message(metadata).and_then(|message| message.header) {
        Some(MessageHeader::Schema(schema)) => schema.fields.unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// The entry of the metadata for its schema after a `change`, if it has one that can be read.
pub(crate) fn changed(metadata: &[KeyValue], change: impl FnOnce(&mut Schema)) -> Option<KeyValue> {
    let mut message = message(metadata)?;
    let Some(MessageHeader::Schema(schema)) = &mut message.header else { return None };
    change(schema);
    let mut body = Builder::new().finish(&message, None).to_vec();
    body.resize(body.len().next_multiple_of(ALIGNMENT), 0);
    let length = u32::try_from(body.len()).ok()?.to_le_bytes();
    Some(KeyValue::new(KEY.to_owned(), BASE64_STANDARD.encode([&CONTINUATION[..], &length, &body].concat())))
}

fn message(metadata: &[KeyValue]) -> Option<Message> {
    let encoded = metadata.iter().find(|entry| entry.key == KEY)?.value.as_ref()?;
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    let body = bytes.strip_prefix(&CONTINUATION).unwrap_or(&bytes).get(size_of::<u32>()..)?;
    MessageRef::read_as_root(body).ok()?.try_into().ok()
}
