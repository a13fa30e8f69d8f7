//! Keeps users' text from running as a formula when a CSV file is opened in a spreadsheet.

use std::borrow::Cow;

/// `text` as a CSV cell: with an apostrophe in front if it would start a formula. Numbers such as
/// `-1` are left alone.
pub fn inert(text: &str) -> Cow<'_, str> {
    let starts_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    if starts_formula && !is_number() { format!("'{text}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay() {
        for (text, cell) in [("=1+1", "'=1+1"), ("@sum", "'@sum"), ("-a", "'-a"), ("-1", "-1"), ("a=b", "a=b")] {
            assert_eq!(inert(text), cell);
        }
    }
}
