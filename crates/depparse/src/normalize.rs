//! One spelling for texts that differ only in how they were typed or saved.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Composes accents (NFC), straightens quotes and dashes, drops invisible characters, turns each
/// run of white space or control characters into one space, and trims the ends.
pub fn normalize(text: &str) -> Cow<'_, str> {
    if is_clean_ascii(text.as_bytes()) {
        return Cow::Borrowed(text);
    }
    let mut clean = String::with_capacity(text.len());
    if text.is_ascii() {
        text.chars().for_each(|c| push(&mut clean, c));
    } else {
        text.chars().filter(|&c| !is_invisible(c)).nfc().for_each(|c| push(&mut clean, c));
    }
    clean.truncate(clean.trim_end().len());
    Cow::Owned(clean)
}

fn is_clean_ascii(bytes: &[u8]) -> bool {
    // Folds without an early exit, so that they vectorise.
    let odd = bytes.iter().fold(false, |odd, &b| odd | !(b' '..=b'~').contains(&b) | (b == b'`'));
    let doubled = (bytes.iter().zip(bytes.get(1..).unwrap_or_default()))
        .fold(false, |doubled, (&a, &b)| doubled | ((a == b) & ((a == b' ') | (a == b'\''))));
    let spaced = bytes.contains(&b'\'') && bytes.windows(3).any(|three| three == b"' '");
    !odd && !doubled && !spaced && bytes.first() != Some(&b' ') && bytes.last() != Some(&b' ')
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}

fn push(clean: &mut String, c: char) {
    match c {
        '\'' | '`' | '´' | 'ʼ' | '‘' | '’' | '‚' | '‛' | '′' => {
            // Two in a row are a double quote, which a tokeniser may have spaced out.
            if let Some(before) = clean.trim_end_matches(' ').strip_suffix('\'') {
                clean.truncate(before.len());
                clean.push('"');
            } else {
                clean.push('\'');
            }
        }
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => clean.push('"'),
        '\u{2010}'..='\u{2013}' | '\u{2212}' => clean.push('-'),
        '\u{2014}' | '\u{2015}' => clean.push_str("--"),
        '…' => clean.push_str("..."),
        _ if c.is_whitespace() || c.is_control() => {
            if !clean.is_empty() && !clean.ends_with(' ') {
                clean.push(' ');
            }
        }
        _ => clean.push(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untidy_text_becomes_the_clean_form() {
        let cases = [
            ("  a \t b\r\n", "a b"),
            ("\u{feff}“it’s”\u{a0}ok\u{12}", "\"it's\" ok"),
            ("``so''", "\"so\""),
            ("so ' '", "so \""),
            ("cafe\u{301} hy\u{ad}phen", "café hyphen"),
            ("−5 — well…", "-5 -- well..."),
            ("", ""),
        ];
        for (untidy, clean) in cases {
            assert_eq!(normalize(untidy), clean);
            assert_eq!(normalize(clean), clean);
        }
    }
}
