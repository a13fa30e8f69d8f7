//! A word as a thesaurus holds it.

/// A part of speech, as far as a thesaurus tells them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WordClass {
    /// Common and proper nouns.
    Noun,
    /// Verbs.
    Verb,
    /// Adjectives.
    Adjective,
    /// Adverbs.
    Adverb,
    /// For sources and queries with no part of speech. It matches every class.
    Any,
}

impl WordClass {
    /// The class that a file stores as `class as u8`.
    pub(crate) fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Noun,
            1 => Self::Verb,
            2 => Self::Adjective,
            3 => Self::Adverb,
            _ => Self::Any,
        }
    }

    pub(crate) fn matches(self, other: Self) -> bool {
        self == other || self == Self::Any || other == Self::Any
    }
}

/// A word or phrase with its class. The builder puts it in lower case.
pub type Word<'a> = (&'a str, WordClass);

/// The longest word or phrase that a thesaurus holds, in bytes of UTF-8.
pub const MAX_WORD_BYTES: usize = 255;
