use crate::MAX_WORD_BYTES;

/// Why a thesaurus could not be built or read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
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
}
