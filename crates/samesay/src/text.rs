//! What a text must be like for samesay to judge it.

use samesay_corpus::Pair;
use samesay_depparse::normalize;

/// The most characters in one text: some ten pages. Longer ones are refused.
pub const MAX_CHARACTERS: usize = 30_000;

/// Why a pair cannot be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextFault {
    /// A text holds nothing but white space.
    #[error("the {0} text is empty")]
    Empty(&'static str),
    /// A text is over the limit.
    #[error("the {0} text has {1} characters, over the limit of {MAX_CHARACTERS}; split it into paragraphs")]
    TooLong(&'static str, usize),
}

/// Checks that neither text of `pair` is empty or too long.
pub fn check_text(pair: &Pair) -> Result<(), TextFault> {
    check_one(&pair.a, "first").and_then(|()| check_one(&pair.b, "second"))
}

pub(crate) fn check_one(text: &str, side: &'static str) -> Result<(), TextFault> {
    if text.len() > MAX_CHARACTERS && text.chars().count() > MAX_CHARACTERS {
        return Err(TextFault::TooLong(side, text.chars().count()));
    }
    if !text.chars().any(char::is_alphanumeric) && normalize(text).is_empty() {
        return Err(TextFault::Empty(side));
    }
    Ok(())
}

pub(crate) fn check_texts(pairs: &[Pair]) -> Result<(), crate::Error> {
    pairs
        .iter()
        .try_for_each(|pair| check_text(pair).map_err(|fault| crate::Error::Text { id: pair.id.clone(), fault }))
}
