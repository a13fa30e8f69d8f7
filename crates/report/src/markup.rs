//! Text made safe for HTML and SVG.

use std::fmt::{self, Write};

/// Shows as itself between tags and in a quoted attribute.
pub(crate) struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            // XML has no way to write most of these.
            c if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => f.write_char(' '),
            c => f.write_char(c),
        })
    }
}

/// The markup of each item, one after another.
pub(crate) fn each<T>(items: impl IntoIterator<Item = T>, markup: impl FnMut(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn tags_quotes_and_control_characters_do_not_pass() {
        assert_eq!(super::Text("<a b='\"&\u{1}\u{ffff}я>").to_string(), "&#60;a b=&#39;&#34;&#38;  я&#62;");
    }
}
