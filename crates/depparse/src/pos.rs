//! Universal part-of-speech tags.

use std::{fmt, str::FromStr};

use crate::Error;

macro_rules! tags {
    ($($variant:ident $name:literal),* $(,)?) => {
        /// A part of speech of Universal Dependencies. An untagged token is `X`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Pos { $(#[doc = concat!("`", $name, "`")] $variant),* }

        impl Pos {
            /// Every tag, so that `ALL[pos as usize] == pos`.
            pub const ALL: [Pos; 17] = [$(Pos::$variant),*];

            /// The tag as CoNLL-U spells it.
            pub fn as_str(self) -> &'static str {
                match self { $(Pos::$variant => $name),* }
            }
        }
    };
}

tags! {
    Adj "ADJ", Adp "ADP", Adv "ADV", Aux "AUX", Cconj "CCONJ", Det "DET", Intj "INTJ", Noun "NOUN",
    Num "NUM", Part "PART", Pron "PRON", Propn "PROPN", Punct "PUNCT", Sconj "SCONJ", Sym "SYM",
    Verb "VERB", X "X",
}

impl FromStr for Pos {
    type Err = Error;

    /// Also takes `CONJ` (UD version 1), `SPACE` (spaCy) and `_` (no tag).
    fn from_str(tag: &str) -> Result<Self, Error> {
        match tag {
            "CONJ" => Ok(Pos::Cconj),
            "_" | "SPACE" => Ok(Pos::X),
            _ => (Pos::ALL.into_iter().find(|pos| pos.as_str().eq_ignore_ascii_case(tag)))
                .ok_or_else(|| Error::UnknownTag(tag.to_owned())),
        }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
