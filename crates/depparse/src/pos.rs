//! Universal part-of-speech tags.

use std::fmt;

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

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
