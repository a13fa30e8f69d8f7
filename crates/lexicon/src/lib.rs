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
mod open;
mod sketch;
mod sources;
mod thesaurus;
mod word_class;
mod word_table;

pub use builder::{DraftSynset, ThesaurusBuilder, Word};
pub use error::Error;
pub use open::Reading;
pub use sketch::Sketch;
pub use thesaurus::{Entry, Family, Synset, Thesaurus};
pub use word_class::WordClass;
pub use word_table::MAX_WORD_BYTES;
