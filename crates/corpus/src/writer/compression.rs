//! gzip around an output whose name asks for it.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::write::GzEncoder;

/// Whether an output is compressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compression {
    /// The bytes as they are.
    #[default]
    None,
    /// gzip.
    Gzip,
}

impl Compression {
    /// gzip for a name that ends in `.gz`, in any letter case.
    pub fn of_name(path: &Path) -> Self {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) { Self::Gzip } else { Self::None }
    }

    /// A writer that passes its bytes to `out`, compressed in this way.
    pub fn writer(self, out: &mut dyn Write) -> Compressor<'_> {
        Compressor(match self {
            Self::None => Stream::Plain(out),
            Self::Gzip => Stream::Gzip(Box::new(BufWriter::new(GzEncoder::new(out, flate2::Compression::default())))),
        })
    }
}

/// A stream that is whole only after [`finish`](Self::finish).
pub struct Compressor<'a>(Stream<'a>);

enum Stream<'a> {
    Plain(&'a mut dyn Write),
    /// Buffered, because the encoder is slow on small writes.
    Gzip(Box<BufWriter<GzEncoder<&'a mut dyn Write>>>),
}

impl Compressor<'_> {
    /// Writes the end of the stream.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Stream::Plain(_) => Ok(()),
            Stream::Gzip(buffer) => buffer.into_inner()?.finish().map(drop),
        }
    }

    fn stream(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Stream::Plain(out) => out,
            Stream::Gzip(encoder) => encoder,
        }
    }
}

impl Write for Compressor<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}
