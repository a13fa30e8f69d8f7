//! When two texts count as one sentence, which no split may put on both sides.

use unicode_normalization::UnicodeNormalization;

/// The form shared by texts that differ only in case, spacing, punctuation or Unicode form.
pub fn sentence_key(text: &str) -> String {
    let key: String = match text.is_ascii() {
        true => text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect(),
        false => text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect(),
    };
    if key.is_empty() { text.trim().into() } else { key }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_letters_and_digits_count() {
        assert_eq!(sentence_key(" Don’t\u{a0}go, Zoe\u{308}!"), sentence_key("do n't go zoë"));
        assert_ne!(sentence_key("Gate 38"), sentence_key("Gate 83"));
        assert_ne!(sentence_key("?"), sentence_key("!"));
    }
}
