//! Why vectors could not be read or trained.

use std::io;
use std::path::{Path, PathBuf};

const CHOICES: &str = "vectors are `navec`, a word2vec (text or binary), GloVe, fastText .vec or navec file, \
    a folder with model.safetensors and tokenizer.json, or a Hugging Face name such as \
    `sentence-transformers/all-MiniLM-L6-v2`";

/// Vectors could not be read or trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A download failed.
    #[error(transparent)]
    Resource(#[from] samesay_resources::Error),
    /// The source names nothing.
    #[error("there is no {}; {CHOICES}", .0.display())]
    NotFound(PathBuf),
    /// A file cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is damaged, or of another kind.
    #[error("cannot take vectors from {}: {fault}\nIf it is damaged, delete it and fetch it again; {CHOICES}", path.display())]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
    },
    /// The text or the settings do not allow training.
    #[error("cannot train vectors: {0}")]
    Training(String),
    /// The user stopped the work.
    #[error("interrupted")]
    Interrupted,
}

/// A failure in converting a file, before the file's name is put to it.
#[derive(Debug)]
pub(crate) enum Fault {
    Read(io::Error),
    Write(io::Error),
    Format(String),
}

impl Fault {
    pub(crate) fn format(fault: impl ToString) -> Self {
        Self::Format(fault.to_string())
    }

    pub(crate) fn of(self, path: &Path) -> Error {
        let path = path.to_owned();
        match self {
            Self::Read(cause) => Error::Read { path, cause },
            Self::Write(cause) => Error::Write { path, cause },
            Self::Format(fault) => Error::Format { path, fault },
        }
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::format("it is cut short"),
            _ => Self::Read(cause),
        }
    }
}
