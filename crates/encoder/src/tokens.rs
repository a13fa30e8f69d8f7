//! Text to a model's own tokens.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use samesay_resources::Progress;
use tokenizers::{EncodeOptions, Override, Tokenizer, TruncationParams};

/// How many cut texts are reported one by one.
const REPORTED: usize = 5;

/// The tokens of a text or a pair, with the special ones.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub ids: Vec<u32>,
    /// Which text of a pair each token belongs to, for the models that mark it.
    pub segments: Vec<u8>,
}

pub(crate) struct Tokens {
    tokenizer: Tokenizer,
    name: String,
    limit: usize,
    progress: Arc<dyn Progress>,
    cut: AtomicUsize,
}

impl Tokens {
    pub fn new(json: &[u8], name: &str, limit: usize, progress: Arc<dyn Progress>) -> Result<Self, String> {
        let tokenizer = tokenizers::from_bytes(json).map_err(|error| error.to_string())?;
        Ok(Self { tokenizer, name: name.into(), limit, progress, cut: AtomicUsize::new(0) })
    }

    /// One text, or two as a pair. What does not fit the model is cut, longest first, and reported.
    pub fn encode(&self, first: &str, second: Option<&str>) -> Result<Sequence, String> {
        let whole = self.encode_within(first, second, Override::Off)?;
        if whole.ids.len() <= self.limit {
            return Ok(whole);
        }
        if self.cut.fetch_add(1, Ordering::Relaxed) < REPORTED {
            let (start, tokens): (String, _) = (first.chars().take(40).collect(), whole.ids.len());
            self.progress
                .note(&format!("{} reads only {} of the {tokens} tokens from {start:?}…", self.name, self.limit));
        }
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

impl Drop for Tokens {
    fn drop(&mut self) {
        if let Some(more @ 1..) = self.cut.get_mut().checked_sub(REPORTED) {
            self.progress.note(&format!("{} cut {more} more inputs to its {} tokens", self.name, self.limit));
        }
    }
}
