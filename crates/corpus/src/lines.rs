//! From a path to decoded, numbered lines, in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use samesay_resources::sha256;

use crate::error::unreadable;
use crate::limits::MAX_LINE;
use crate::table::folder::{Part, parts};
use crate::{Error, RowFault};

const CHUNK: usize = 1 << 16;
/// Never part of UTF-8, so it marks the line in which decoding failed.
const UNDECODABLE: u8 = 0xff;

/// The physical lines of a text file, or of standard input for `-`, without their line ends.
///
/// Blank lines are kept. The text is UTF-8 unless a byte-order mark or `encoding` says otherwise.
pub fn read_lines(path: impl AsRef<Path>, encoding: Option<&str>) -> Result<Vec<String>, Error> {
    let input = Input::open(path.as_ref())?;
    let file = input.name.clone();
    Lines::new(input, encoding)?.texts(&file)
}

/// The input as UTF-8, and the encoding that it was in.
pub(crate) fn decode(mut input: Input, encoding: Option<&str>) -> Result<(Input, &'static Encoding), Error> {
    let encoding = encoding_of(&input.peek(3)?, encoding)?;
    input.bytes = Box::new(Decoded {
        source: BufReader::with_capacity(CHUNK, input.bytes),
        decoder: Some(encoding.new_decoder_with_bom_removal()),
        ready: Cursor::default(),
    });
    Ok((input, encoding))
}

/// The encoding of a file that starts with these bytes: that of its byte-order mark, else the named one, else UTF-8.
pub(crate) fn encoding_of(start: &[u8], name: Option<&str>) -> Result<&'static Encoding, Error> {
    let named = match name {
        None => UTF_8,
        Some(name) => Encoding::for_label_no_replacement(name.as_bytes())
            .ok_or_else(|| Error::UnknownEncoding { name: name.to_owned() })?,
    };
    Ok(Encoding::for_bom(start).map_or(named, |(marked, _)| marked))
}

/// What ends the lines of a text. A carriage return does only where there are no line feeds: others have stray ones.
pub(crate) fn terminator(text: &[u8]) -> u8 {
    let start = &text[..text.len().min(CHUNK)];
    if start.contains(&b'\r') && !start.contains(&b'\n') { b'\r' } else { b'\n' }
}

/// The SHA-256 of a list of a folder's parts, with their partitions and their own checksums.
fn folder_checksum(folder: &Path) -> Result<String, Error> {
    let mut list = String::new();
    for Part { path, partition } in parts(folder)? {
        let checksum = Input::open(&path)?.checksum()?;
        list += &format!("{}\n", serde_json::json!([partition, checksum]));
    }
    Ok(sha256(list.as_bytes()))
}

/// A stream of bytes, and what messages call it.
pub(crate) struct Input {
    pub name: String,
    /// The ordinary file that holds exactly these bytes, or the folder of a table's parts, if there is one.
    pub path: Option<PathBuf>,
    pub bytes: Box<dyn Read + Send>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self { name: "standard input".to_owned(), path: None, bytes: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        if path.is_dir() {
            return Ok(Self { name, path: Some(path.to_owned()), bytes: Box::new(Folder) });
        }
        let file = File::open(path).map_err(unreadable(&name))?;
        Ok(Self { name, path: path.is_file().then(|| path.to_owned()), bytes: Box::new(file) })
    }

    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.to_owned(), path: None, bytes: Box::new(Cursor::new(bytes)) }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| path.is_dir())
    }

    /// The SHA-256 of the very bytes that will be parsed, which stay in memory: a pipe is read once.
    pub fn checksum(&mut self) -> Result<String, Error> {
        if let Some(folder) = self.folder() {
            return folder_checksum(folder);
        }
        let mut bytes = Vec::new();
        self.bytes.read_to_end(&mut bytes).map_err(unreadable(&self.name))?;
        let checksum = sha256(&bytes);
        self.bytes = Box::new(Cursor::new(bytes));
        Ok(checksum)
    }

    /// A file for formats that are read from their end. A stream is copied to a temporary one.
    pub fn seekable(mut self) -> Result<File, Error> {
        let mut copy = || {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut self.bytes, &mut file)?;
            file.rewind().map(|()| file)
        };
        let blame = |cause: io::Error| {
            io::Error::new(
                cause.kind(),
                format!("while copying it to a temporary file, whose folder TMPDIR chooses: {cause}"),
            )
        };
        self.path.as_ref().map_or_else(|| copy().map_err(blame), File::open).map_err(unreadable(&self.name))
    }

    /// The next `count` bytes, which stay in the stream.
    pub fn peek(&mut self, count: usize) -> Result<Vec<u8>, Error> {
        let mut start = Vec::new();
        let mut rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        (&mut rest).take(count as u64).read_to_end(&mut start).map_err(unreadable(&self.name))?;
        self.bytes = Box::new(Cursor::new(start.clone()).chain(rest));
        Ok(start)
    }
}

/// A folder has no bytes of its own.
struct Folder;

impl Read for Folder {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::IsADirectory.into())
    }
}

/// One physical line, numbered from 1. The text of a faulty line is only approximate.
#[derive(Clone)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
    pub fault: Option<RowFault>,
}

/// The lines of an input.
pub(crate) struct Lines {
    text: BufReader<Box<dyn Read + Send>>,
    encoding: &'static Encoding,
    terminator: u8,
    count: usize,
}

impl Lines {
    pub fn new(input: Input, encoding: Option<&str>) -> Result<Self, Error> {
        let (mut input, encoding) = decode(input, encoding)?;
        let terminator = terminator(&input.peek(CHUNK)?);
        Ok(Self { text: BufReader::new(input.bytes), encoding, terminator, count: 0 })
    }

    /// Never takes a carriage return for the end of a line.
    pub fn ending_at_line_feeds(self) -> Self {
        Self { terminator: b'\n', ..self }
    }

    /// The text of every line. The first faulty one is an error.
    pub fn texts(self, file: &str) -> Result<Vec<String>, Error> {
        self.map(|line| match line.map_err(unreadable(file))? {
            Line { text, fault: None, .. } => Ok(text),
            Line { number, fault: Some(fault), .. } => Err(Error::Line { file: file.to_owned(), line: number, fault }),
        })
        .collect()
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        let mut bounded = (&mut self.text).take(MAX_LINE as u64 + 1);
        if bounded.read_until(self.terminator, &mut bytes)? == 0 {
            return Ok(None);
        }
        self.count += 1;
        let number = self.count;
        if bytes.len() > MAX_LINE && bytes.last() != Some(&self.terminator) {
            self.text.skip_until(self.terminator)?;
            return Ok(Some(Line { number, text: "…".to_owned(), fault: Some(RowFault::TooLong) }));
        }
        while bytes.pop_if(|byte| matches!(byte, b'\n' | b'\r')).is_some() {}
        let (text, valid) = match String::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), false),
        };
        // UTF-16 read as UTF-8 can be valid, but is full of NULs.
        let fault = text.contains('\0').then_some(RowFault::Nul);
        let fault = fault.or_else(|| (!valid).then(|| RowFault::Undecodable(self.encoding.name())));
        Ok(Some(Line { number, text, fault }))
    }
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// A stream as UTF-8. Ready-made adapters would replace invalid bytes in silence.
struct Decoded {
    source: BufReader<Box<dyn Read + Send>>,
    /// Gone once the stream has ended.
    decoder: Option<Decoder>,
    ready: Cursor<Vec<u8>>,
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.fill_buf()?.is_empty() {
            let Some(decoder) = &mut self.decoder else { break };
            let bytes = self.source.fill_buf()?;
            let last = bytes.is_empty();
            self.ready.set_position(0);
            let text = self.ready.get_mut();
            text.resize(1024, 0);
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, text, last);
            text.truncate(written);
            self.source.consume(read);
            match result {
                DecoderResult::Malformed(..) => text.push(UNDECODABLE),
                DecoderResult::InputEmpty if last => self.decoder = None,
                DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
            }
        }
        self.ready.read(buffer)
    }
}
