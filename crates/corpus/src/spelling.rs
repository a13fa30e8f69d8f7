//! What the spelling of a label means.

const TRUE: [&str; 4] = ["true", "yes", "y", "t"];
const FALSE: [&str; 4] = ["false", "no", "n", "f"];
/// How R, pandas, SQL and spreadsheets write a missing value.
const MISSING: [&str; 6] = ["", "na", "n/a", "nan", "null", "\\n"];
const FORMULA_ERRORS: [&str; 7] = ["#n/a", "#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"];

fn is_among(label: &str, words: &[&str]) -> bool {
    words.iter().any(|word| label.eq_ignore_ascii_case(word))
}

/// Whether a cell says that there is no label.
pub fn is_missing(label: &str) -> bool {
    is_among(label, &MISSING) || is_formula_error(label)
}

/// Whether a cell is what a spreadsheet shows for a formula that failed.
pub(crate) fn is_formula_error(cell: &str) -> bool {
    is_among(cell, &FORMULA_ERRORS)
}

/// A label as a finite number, where it is one. `true` is 1; a decimal comma is a point.
pub fn value(label: &str) -> Option<f64> {
    if is_among(label, &TRUE) {
        return Some(1.0);
    }
    if is_among(label, &FALSE) {
        return Some(0.0);
    }
    let number: f64 = label.chars().map(plain).collect::<String>().parse().ok()?;
    // Adding zero turns -0 into 0.
    number.is_finite().then_some(number + 0.0)
}

/// The ASCII form of a character in a number.
fn plain(character: char) -> char {
    match character {
        ',' | '．' => '.',
        '−' | '－' => '-',
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        other => other,
    }
}

/// The one form that all spellings of a label share.
pub(crate) fn canonical(label: &str) -> String {
    let label = label.trim();
    value(label).map_or_else(|| label.to_lowercase(), |number| number.to_string())
}

/// A name in lower case, with only its letters and digits.
pub(crate) fn bare_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
