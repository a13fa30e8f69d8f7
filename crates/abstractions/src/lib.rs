//! Views of an annotated sentence pair: tokens, stems, tags, sounds and more.
//!
//! A [`Language`] turns each annotated sentence into an [`Analysis`]. Two analyses make a [`Pair`],
//! which offers every [`View`] as two sequences of small numbers for the measures to compare.

mod alignment;
mod analysis;
mod arcs;
mod embedding;
mod language;
mod masks;
mod pair;
mod plain;
mod sense;
mod symbols;
mod synonyms;
mod terms;
mod text;
mod view;
mod vocabulary;
mod word;
mod words;

pub use alignment::{Alignment, Link, Match};
pub use analysis::Analysis;
pub use arcs::Arc;
pub use embedding::Embedding;
pub use language::{EncoderRole, Language, Recognised, UnknownLanguage};
pub use masks::Mask;
pub use pair::{Context, Pair};
pub use plain::{is_phrase_moved, plain_forms};
pub use sense::{Category, Sense};
pub use symbols::{Symbol, Symbols};
pub use terms::{Case, Punctuation, Term, TextOptions};
pub use text::{TextFault, check_text, check_texts};
pub use view::{Form, Part, View};
pub use vocabulary::Vocabulary;
pub use word::{Role, Shape, TokenId, Word};
pub use words::{Level, PlainWord, Words};
