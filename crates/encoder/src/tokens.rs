//! Text to a model's own tokens.

use std::sync::{Mutex, PoisonError};

use tokenizers::{EncodeOptions, Override, Tokenizer, TruncationParams};

/// The tokens of a text or a pair, with the special ones.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub ids: Vec<u32>,
    /// Which text of a pair each token belongs to, for the models that mark it.
    pub segments: Vec<u8>,
}

pub(crate) struct Tokens {
    tokenizer: Tokenizer,
    pub limit: usize,
    /// How many inputs have been cut and not yet reported, and the start of one of them.
    cuts: Mutex<Option<(usize, String)>>,
}

impl Tokens {
    pub fn new(json: &[u8], limit: usize) -> Result<Self, String> {
        let tokenizer = tokenizers::from_bytes(json).map_err(|error| error.to_string())?;
        Ok(Self { tokenizer, limit, cuts: Mutex::default() })
    }

    pub fn take_cuts(&self) -> Option<(usize, String)> {
        self.cuts.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// One text, or two as a pair. What does not fit the model is cut, longest first, and counted.
    pub fn encode(&self, first: &str, second: Option<&str>) -> Result<Sequence, String> {
        let whole = self.encode_within(first, second, Override::Off)?;
        if whole.ids.len() <= self.limit {
            return Ok(whole);
        }
        let mut cuts = self.cuts.lock().unwrap_or_else(PoisonError::into_inner);
        cuts.get_or_insert_with(|| (0, first.chars().take(40).collect())).0 += 1;
        drop(cuts);
        let mut truncation = TruncationParams::default();
        truncation.max_length = self.limit;
        self.encode_within(first, second, truncation.into())
    }

    fn encode_within(
        &self,
        first: &str,
        second: Option<&str>,
        truncation: Override<TruncationParams>,
    ) -> Result<Sequence, String> {
        let mut options = EncodeOptions::default();
        // A text that spells `[SEP]` stays text.
        (options.padding, options.truncation, options.encode_special_tokens) = (Override::Off, truncation, true);
        let encoded = match second {
            Some(second) => self.tokenizer.encode((first, second), &options),
            None => self.tokenizer.encode(first, &options),
        };
        let encoding = encoded.wait().map_err(|error| error.to_string())?.pop();
        let encoding = encoding.filter(|encoding| !encoding.ids().is_empty()).ok_or("it gave no tokens")?;
        Ok(Sequence { ids: encoding.ids().into(), segments: encoding.type_ids().unwrap_or_default().into() })
    }
}
