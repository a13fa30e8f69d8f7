//! Russian synonyms and antonyms compiled from LibreOffice's thesaurus.
//!
//! Copyright Mikhail Korolyov and Yakov Reztsov, under the LGPL 2.1. [`NOTICE`] must accompany every copy.

/// The compiled thesaurus, in the format that `samesay_lexicon::Thesaurus` reads.
pub static MYTHES_RU: &[u8] = include_bytes!("../mythes-ru.bin");

/// The thesaurus's credit and licence.
pub const NOTICE: &str = concat!(include_str!("../NOTICE.md"), "\n", include_str!("../LICENSE-LGPL"));
