//! The weights of samesay's Russian tagger and parser.
//!
//! They were trained on UD Russian Taiga and GSD, and share their licence, CC BY-SA 4.0. See
//! `NOTICE.md`.

/// Starts the bytes at a cache line, so that no row of weights straddles two.
#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static ALIGNED: &Aligned<[u8]> = &Aligned(*include_bytes!("../russian.parser"));

/// The model file, as `samesay parser train` wrote it.
pub static MODEL: &[u8] = &ALIGNED.0;
