//! An output that has passed the guard, open for writing.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::{AtomicFile, Destination, OutputError, guard_outputs};

const STREAM_BUFFER: usize = 1 << 16;

/// A buffered output. A file appears only on [`commit`](Self::commit); a device or a pipe is written directly.
pub struct Output {
    /// `None` for standard output.
    path: Option<PathBuf>,
    sink: Sink,
}

enum Sink {
    File(AtomicFile),
    Stream { writer: BufWriter<Box<dyn Write + Send>>, is_terminal: bool },
}

impl Output {
    /// Opens the only output of a job that reads `inputs`, unless [`guard_outputs`] refuses it.
    pub fn open(inputs: &[PathBuf], destination: Destination<'_>) -> Result<Self, OutputError> {
        guard_outputs(inputs, &[destination])?;
        Self::create(destination)
    }

    /// Like [`Output::open`], but for all the outputs of a job that has several. They come in the same order.
    pub fn open_all(inputs: &[PathBuf], destinations: &[Destination<'_>]) -> Result<Vec<Self>, OutputError> {
        guard_outputs(inputs, destinations)?;
        destinations.iter().map(|&destination| Self::create(destination)).collect()
    }

    fn create(destination: Destination<'_>) -> Result<Self, OutputError> {
        let Destination::Path(path) = destination else {
            return Ok(Self { path: None, sink: Sink::stream(io::stdout()) });
        };
        let sink = match destination.file() {
            Some(path) => AtomicFile::create(path).map(Sink::File),
            // Appending keeps what a file behind `/dev/fd/3` holds already.
            None => File::options().append(true).open(path).map(Sink::stream),
        };
        Ok(Self { path: Some(path.into()), sink: sink.map_err(|source| failure(Some(path), source))? })
    }

    /// Whether what is written leaves at once, and so cannot be taken back.
    pub fn is_stream(&self) -> bool {
        matches!(self.sink, Sink::Stream { .. })
    }

    /// Whether what is written is shown in a terminal.
    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Stream { is_terminal: true, .. })
    }

    /// An error of writing, with this output's name.
    pub fn failure(&self, source: io::Error) -> OutputError {
        failure(self.path.as_deref(), source)
    }

    /// Flushes a stream, or gives a file its name.
    pub fn commit(self) -> Result<(), OutputError> {
        Self::commit_all([self], &[])
    }

    /// Flushes the streams among `outputs`. Then the files appear and the `obsolete` ones go, all or none.
    pub fn commit_all(outputs: impl IntoIterator<Item = Self>, obsolete: &[PathBuf]) -> Result<(), OutputError> {
        let mut files = Vec::new();
        for mut output in outputs {
            output.flush().map_err(|source| output.failure(source))?;
            if let Sink::File(file) = output.sink {
                files.push(file);
            }
        }
        AtomicFile::commit_all(files, obsolete).map_err(|(path, source)| OutputError::Write { path, source })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::File(file) => file,
            Sink::Stream { writer, .. } => writer,
        }
    }
}

impl Sink {
    fn stream(stream: impl Write + IsTerminal + Send + 'static) -> Self {
        Self::Stream {
            is_terminal: stream.is_terminal(),
            writer: BufWriter::with_capacity(STREAM_BUFFER, Box::new(stream)),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

fn failure(path: Option<&Path>, source: io::Error) -> OutputError {
    match path {
        Some(path) => OutputError::Write { path: path.into(), source },
        None => OutputError::StandardOutput(source),
    }
}
