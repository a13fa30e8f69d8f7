//! Splits a word into the pieces that a model has vectors for.

use std::cell::RefCell;

use tokenizers::{EncodeOptions, Override, Token, Tokenizer};

use crate::error::Fault;

thread_local! {
    static BUFFERS: RefCell<(String, Vec<Token>, Vec<u32>)> = RefCell::default();
}

/// A model's own tokeniser.
pub(crate) struct Pieces {
    tokenizer: Tokenizer,
    options: EncodeOptions,
    unknown: Option<u32>,
}

impl Pieces {
    /// Reads a `tokenizer.json` that goes with a table of so many rows.
    pub(crate) fn new(json: &[u8], rows: usize) -> Result<Self, Fault> {
        let tokenizer = tokenizers::from_bytes(json).map_err(Fault::format)?;
        let pieces = tokenizer.get_vocab_size(false);
        if pieces > rows {
            return Err(Fault::Format(format!("it has {pieces} pieces, but the model has only {rows} vectors")));
        }
        let unknown = ["[UNK]", "<unk>"].iter().find_map(|name| tokenizer.token_to_id(name));
        let mut options = EncodeOptions::no_specials();
        options.encode_special_tokens = true;
        options.padding = Override::Off;
        options.truncation = Override::Off;
        Ok(Self { tokenizer, options, unknown })
    }

    /// Passes the rows of the pieces of `word` to `take`. False if the model cannot spell it.
    pub(crate) fn with_rows(&self, word: &str, take: impl FnOnce(&[u32]) -> bool) -> bool {
        BUFFERS.with_borrow_mut(|(text, tokens, rows)| {
            // As inside a sentence: RoBERTa has other pieces for a word with no space before it.
            text.clear();
            text.extend([" ", word]);
            tokens.clear();
            if word.trim().is_empty() || self.tokenizer.encode_into(text, &self.options, tokens).is_err() {
                return false;
            }
            rows.clear();
            rows.extend(tokens.iter().map(|token| token.id()));
            self.unknown.is_none_or(|unknown| !rows.contains(&unknown)) && take(rows)
        })
    }
}
