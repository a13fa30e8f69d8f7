//! What a text must be like for samesay to judge it.

use samesay_depparse::normalize;

/// The most characters in one text: some ten pages. Longer ones are refused.
const MOST_CHARACTERS: usize = 30_000;

/// Why a text cannot be judged. Each says which text it is, such as `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextFault {
    /// It holds nothing but white space.
    #[error("the {0} text is empty")]
    Empty(&'static str),
    /// It is over the limit.
    #[error("the {0} text has {1} characters, over the limit of {MOST_CHARACTERS}; split it into paragraphs")]
    TooLong(&'static str, usize),
}

/// Checks that neither text of a pair is empty or too long.
pub fn check_texts(a: &str, b: &str) -> Result<(), TextFault> {
    check_text(a, "first")?;
    check_text(b, "second")
}

/// Checks that `text` is neither empty nor too long. A fault calls it the `which` text.
pub fn check_text(text: &str, which: &'static str) -> Result<(), TextFault> {
    if text.len() > MOST_CHARACTERS && text.chars().count() > MOST_CHARACTERS {
        return Err(TextFault::TooLong(which, text.chars().count()));
    }
    if !text.chars().any(char::is_alphanumeric) && normalize(text).is_empty() {
        return Err(TextFault::Empty(which));
    }
    Ok(())
}
