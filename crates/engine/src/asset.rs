//! The kinds of file that a system reads besides its pairs.

use std::fmt;

use samesay_abstractions::EncoderRole;

/// Something that a language has by default, and that a [`Setup`](crate::Setup) can replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asset {
    /// The tagger and parser.
    Parser,
    /// Thesauri and word families, which are merged.
    Thesaurus,
    /// Word vectors.
    Vectors,
    /// A transformer.
    Encoder(EncoderRole),
}

impl Asset {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Parser,
        Self::Thesaurus,
        Self::Vectors,
        Self::Encoder(EncoderRole::Embed),
        Self::Encoder(EncoderRole::Nli),
        Self::Encoder(EncoderRole::Finetune),
    ];
}

impl fmt::Display for Asset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Parser => "parser",
            Self::Thesaurus => "thesaurus",
            Self::Vectors => "vectors",
            Self::Encoder(EncoderRole::Embed) => "embed model",
            Self::Encoder(EncoderRole::Nli) => "nli model",
            Self::Encoder(EncoderRole::Finetune) => "finetune model",
        })
    }
}
