//! A list of texts with its exact repeats collapsed.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::sentences::Numbering;
use crate::{Error, TextFault, text::check_one};

pub(super) struct Pool<'a> {
    /// Each distinct text, in order of appearance.
    pub texts: Vec<&'a str>,
    /// Where each of them first stands.
    pub firsts: Vec<usize>,
    /// Which of them stands at each position; `None` where the text is blank.
    pub at: Vec<Option<usize>>,
}

impl<'a> Pool<'a> {
    pub fn new(all: &[&'a str]) -> Result<Self, Error> {
        let (mut numbering, mut pool) =
            (Numbering::with_capacity(all.len()), Self { texts: Vec::new(), firsts: Vec::new(), at: Vec::new() });
        for (position, &text) in all.iter().enumerate() {
            let number = match check_one(text, "line's") {
                Ok(()) => Some(numbering.number(key(text)) as usize),
                Err(TextFault::Empty(_)) => None,
                Err(fault) => return Err(Error::Line { line: position + 1, fault }),
            };
            if number == Some(pool.texts.len()) {
                pool.texts.push(text);
                pool.firsts.push(position);
            }
            pool.at.push(number);
        }
        Ok(pool)
    }
}

/// Equal for texts that differ only in Unicode form and white space.
pub(super) fn key(text: &str) -> Cow<'_, str> {
    let is_tidy = text.split(' ').all(|word| !word.is_empty() && !word.contains(char::is_whitespace));
    if is_tidy && is_nfc(text) {
        text.into()
    } else {
        text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
    }
}
