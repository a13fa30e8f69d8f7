//! What a column needs besides tokens, so that nothing else is loaded or computed.

use std::fmt;
use std::ops::BitOr;

/// One thing that a column can need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Lemmas and parts of speech where the language has a tagger; stems stand in where it has none.
    Lemmas,
    /// Parts of speech.
    Tags,
    /// A dependency parse.
    Parse,
    /// Synonyms and related words.
    Thesaurus,
    /// Word vectors.
    Vectors,
    /// A thesaurus, where the language has one.
    AnyThesaurus,
    /// Word vectors that the setup asks for. Without them the column is left out, which is no error.
    ChosenVectors,
    /// A transformer that turns a sentence into vectors.
    SentenceEncoder,
    /// A transformer that was trained on natural language inference.
    EntailmentModel,
}

impl Need {
    const ALL: [Self; 9] = [
        Self::Lemmas,
        Self::Tags,
        Self::Parse,
        Self::Thesaurus,
        Self::Vectors,
        Self::AnyThesaurus,
        Self::ChosenVectors,
        Self::SentenceEncoder,
        Self::EntailmentModel,
    ];
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lemmas => "lemmas or stems",
            Self::Tags => "tags",
            Self::SentenceEncoder => "a sentence encoder",
            Self::EntailmentModel => "an entailment model",
            Self::AnyThesaurus => "any thesaurus",
            Self::ChosenVectors => "any vectors given",
            Self::Vectors => "word vectors",
            Self::Parse => "a parser",
            Self::Thesaurus => "a thesaurus",
        })
    }
}

/// A set of [`Need`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs(u16);

impl Needs {
    /// Whether `need` is among them.
    pub fn contains(self, need: Need) -> bool {
        self.0 & (1 << need as u8) != 0
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Need> {
        Need::ALL.into_iter().filter(move |&need| self.contains(need))
    }
}

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Need> for Needs {
    fn from_iter<I: IntoIterator<Item = Need>>(needs: I) -> Self {
        Self(needs.into_iter().fold(0, |bits, need| bits | 1 << need as u8))
    }
}

impl FromIterator<Needs> for Needs {
    fn from_iter<I: IntoIterator<Item = Needs>>(needs: I) -> Self {
        needs.into_iter().fold(Self::default(), Self::bitor)
    }
}
