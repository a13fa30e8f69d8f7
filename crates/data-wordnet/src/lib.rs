//! A compact lexicon compiled from WordNet 3.0.
//!
//! WordNet 3.0 Copyright 2006 by Princeton University. All rights reserved. [`NOTICE`] holds the
//! licence, which must accompany every copy.

/// The compiled lexicon, in the format that `samesay_lexicon::Thesaurus` reads.
pub static WORDNET: &[u8] = include_bytes!("../wordnet.bin");

/// WordNet's copyright notice and licence.
pub const NOTICE: &str = include_str!("../LICENSE-WORDNET");
