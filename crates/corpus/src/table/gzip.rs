//! gzip around any other format.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::Error;
use crate::lines::Input;

pub(super) const MAGIC: &[u8] = b"\x1f\x8b";

pub(crate) fn is_packed(input: &mut Input) -> Result<bool, Error> {
    Ok(input.peek(MAGIC.len())? == MAGIC)
}

/// The input itself or, if it is gzipped, the contents of every member, one after the other.
pub(crate) fn unpacked(mut input: Input) -> Result<Input, Error> {
    if !is_packed(&mut input)? {
        return Ok(input);
    }
    Ok(Input { name: input.name, path: None, bytes: Box::new(Unpacked(MultiGzDecoder::new(input.bytes))) })
}

/// Says what an error of the decoder means for the user.
struct Unpacked<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|cause| match cause.raw_os_error() {
            Some(_) => cause,
            None => super::damage::damaged("gzip", cause),
        })
    }
}
