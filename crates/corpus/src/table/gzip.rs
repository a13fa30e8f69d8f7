//! gzip around any other format.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::lines::Input;

pub(super) const MAGIC: &[u8] = b"\x1f\x8b";

/// The contents of every member, one after the other.
pub(super) fn unpack(input: Input) -> Input {
    Input { name: input.name, path: None, bytes: Box::new(Unpacked(MultiGzDecoder::new(input.bytes))) }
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
