//! Synonyms, antonyms and word families, in a language-neutral format that is read in place.
//!
//! ```
//! use samesay_lexicon::{Thesaurus, WordClass};
//!
//! let wordnet = Thesaurus::wordnet();
//! let buy = wordnet.lookup_form("bought", WordClass::Verb).unwrap();
//! let purchase = wordnet.lookup("purchase", WordClass::Verb).unwrap();
//! assert!(wordnet.are_synonyms(buy, purchase));
//! ```

mod builder;
mod error;
mod format;
mod named;
mod open;
mod sketch;
mod sources;
mod thesaurus;
mod word;
mod word_table;

pub use builder::{DraftSynset, ThesaurusBuilder};
pub use error::Error;
pub use sketch::Sketch;
pub use thesaurus::{Entry, Family, Synset, Thesaurus};
pub use word::{MAX_WORD_BYTES, Word, WordClass};
