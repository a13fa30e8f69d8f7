//! Text to tokens, lemmas, tags and dependencies.
//!
//! An [`Annotator`] is the [`Builtin`] tagger and parser, a [`ConlluFile`] of ready parses, or an
//! [`External`] command.
//!
//! ```
//! use samesay_depparse::{Builtin, Depth, Relation};
//!
//! let sentence = Builtin::english().annotate_one("The dog chased the cat.", Depth::Parse);
//! assert_eq!(sentence.tokens[1].relation, Relation::Nsubj);
//! assert_eq!(sentence.tokens[2].lemma, "chase");
//! ```

#![cfg_attr(not(feature = "russian"), allow(unused))]

mod accuracy;
mod boundaries;
mod builtin;
mod bundled;
pub mod conllu;
mod conllu_file;
mod dictionary;
mod error;
mod external;
mod fold;
mod lemmatizer;
mod lexicon;
mod model;
mod morphology;
mod normalize;
mod parser;
mod perceptron;
mod pos;
mod relation;
#[cfg(feature = "russian")]
mod russian;
mod sentence;
mod spans;
mod spelling;
mod tagger;
mod tokenizer;

pub use accuracy::Accuracy;
pub use builtin::Builtin;
pub use bundled::BundledParser;
pub use conllu_file::ConlluFile;
pub use error::Error;
pub use external::External;
pub use model::Model;
pub use morphology::{Case, Morphology};
pub use normalize::normalize;
pub use pos::Pos;
pub use relation::{Relation, TopLevel};
pub use sentence::{Annotator, Depth, Sentence, Token};
pub use tokenizer::Tokenizer;
