use std::io;
use std::path::PathBuf;

use crate::MAX_WORD_BYTES;
use crate::named::SOURCES;

/// Why a thesaurus could not be built or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes are some other kind of file.
    #[error("this is not a compiled samesay thesaurus; compile one from its source first")]
    NotAThesaurus,
    /// The bytes follow another version of the format.
    #[error("the thesaurus has format {found}, but only {supported} can be read; compile it again")]
    Version {
        /// The version in the file.
        found: u32,
        /// The version that this library reads.
        supported: u32,
    },
    /// The bytes were cut short or changed.
    #[error("the thesaurus is damaged or incomplete; copy or compile it again")]
    Damaged,
    /// A word is longer than [`MAX_WORD_BYTES`].
    #[error("the word \"{start}...\" is longer than {MAX_WORD_BYTES} bytes; shorten or remove it")]
    WordTooLong {
        /// The word's first characters.
        start: String,
    },
    /// An offset does not fit in 32 bits.
    #[error("the thesaurus exceeds the format's 32-bit offsets; split its source into parts")]
    TooLarge,
    /// A source is neither a known name nor a readable file.
    #[error(
        "cannot read the thesaurus {}: {cause}; give a file or one of: {}",
        path.display(),
        SOURCES.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    )]
    Unreadable {
        /// Where the file was looked for.
        path: PathBuf,
        /// Why it could not be read.
        cause: io::Error,
    },
    /// A file is not text in its encoding.
    #[error("the thesaurus {} is not {encoding} text; save it as UTF-8", path.display())]
    Encoding {
        /// The file.
        path: PathBuf,
        /// The encoding that it was read in.
        encoding: &'static str,
    },
    /// A file gives no synonyms, antonyms or roots.
    #[error(
        "the thesaurus {} relates no words; write one group of synonyms a line, separated by commas, \
         semicolons or tabs, or give a YARN, MyThes, UNL or Tikhonov file",
        path.display()
    )]
    Empty {
        /// The file.
        path: PathBuf,
    },
    /// The file of a named source is out of reach.
    #[error(transparent)]
    Resource(#[from] samesay_resources::Error),
    /// The Russian thesaurus was left out of the build.
    #[error("the thesaurus `mythes-ru` needs samesay's cargo feature `russian`")]
    NoRussian,
    /// A file ends in the middle of an entry.
    #[error("the thesaurus {} is cut short; get a whole copy", path.display())]
    CutShort {
        /// The file.
        path: PathBuf,
    },
}
