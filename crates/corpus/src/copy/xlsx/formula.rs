//! Finds what a formula refers to.

use super::area::Area;

/// A stretch of a formula.
pub(super) enum Token<'a> {
    /// Cells, with the sheet that is named before them.
    Cells {
        sheet: Option<String>,
        area: Area<'a>,
    },
    /// Cells on a run of sheets, as in `Jan:Mar!A1`.
    SheetRun,
    Function,
    /// A defined name or a table's, with what follows it in brackets.
    Name {
        name: &'a str,
        selector: &'a str,
    },
    Other,
}

/// Stretches that make up the whole formula.
pub(super) fn tokens(formula: &str) -> Vec<(&str, Token<'_>)> {
    let (mut tokens, mut rest) = (Vec::new(), formula);
    let mut sheet: Option<String> = None;
    while let Some(first) = rest.chars().next() {
        let mut length = match first {
            '"' | '\'' => quoted_length(rest, first),
            // Brackets before a word name another workbook.
            '[' => bracketed_length(rest) + word_length(&rest[bracketed_length(rest)..]),
            _ => word_length(rest).max(first.len_utf8()),
        };
        let (word, after) = rest.split_at(length);
        let named_sheet = sheet.take();
        let token = if after.starts_with('!') {
            let name = word.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(word);
            sheet = Some(name.replace("''", "'"));
            length += 1;
            if name.contains(':') { Token::SheetRun } else { Token::Other }
        } else if after.starts_with('(') && is_word(first) {
            Token::Function
        } else if let Some(area) = Area::parse(word).filter(|_| !after.starts_with('[')) {
            Token::Cells { sheet: named_sheet, area }
        } else if is_word(first) {
            let selector = &after[..bracketed_length(after)];
            length += selector.len();
            Token::Name { name: word, selector }
        } else {
            Token::Other
        };
        tokens.push((&rest[..length], token));
        rest = &rest[length..];
    }
    tokens
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '$' | '\\' | ':')
}

fn word_length(text: &str) -> usize {
    text.find(|character| !is_word(character)).unwrap_or(text.len())
}

/// Inside, a quote is written twice.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut length = 0;
    while text[length..].starts_with(quote) {
        length = text[length + 1..].find(quote).map_or(text.len(), |end| length + end + 2);
    }
    length
}

/// Brackets nest, and an apostrophe escapes the character after it.
fn bracketed_length(text: &str) -> usize {
    let (mut depth, mut is_escaped) = (0, false);
    for (at, character) in text.char_indices() {
        match character {
            '[' if !is_escaped => depth += 1,
            _ if depth == 0 => return 0,
            ']' if !is_escaped && depth == 1 => return at + 1,
            ']' if !is_escaped => depth -= 1,
            _ => {}
        }
        is_escaped = !is_escaped && character == '\'';
    }
    text.len()
}
