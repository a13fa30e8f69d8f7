//! Tells cells that are truly extra from the pieces of a text that an unquoted separator has cut.

use super::Mark;
use super::dialect::Dialect;
use super::split::Split;
use crate::error::excerpt;
use crate::{RowFault, spelling};

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];

/// Why a row cannot be trusted, if it cannot. Where that depends on what is read from it, it is marked instead.
pub(super) fn check(row: &mut Split, dialect: &Dialect, has_header: bool) -> Option<RowFault> {
    let (expected, delimiter) = (dialect.width, dialect.delimiter);
    let cut_number = if delimiter == ',' { cut_number(row, expected) } else { None };
    if row.cells.len() <= expected {
        // Without a header, rows that are all cut alike seem to have one more column.
        return cut_number.filter(|_| !has_header).map(RowFault::CutNumber);
    }
    let has_extra = row.filled() > expected;
    let found = if has_extra { row.filled() } else { row.cells.len() };
    let shifted = RowFault::Shifted { found, expected, delimiter };
    if !has_extra {
        // An empty last cell that is pushed out of its column looks like a separator at the end of the line.
        let is_cut = cut_number.is_some() || dialect.cuts_prose(row);
        let is_price = cut_number.is_some_and(|number| number.contains(CURRENCIES));
        return (is_price || (is_cut && !dialect.overflows)).then_some(shifted);
    }
    if cut_number.is_some() || dialect.cuts_prose(row) || dialect.has_words_for_numbers(row) {
        return Some(shifted);
    }
    // Prose has no tabs.
    if delimiter == '\t' {
        return None;
    }
    // A cell that fits its column shows that nothing before it has been cut.
    let is_label = |column: usize| column + 1 == expected && dialect.last_words.contains(&row.cells[column]);
    let is_number = |column: usize| dialect.numeric.contains(&column) && !row.cells[column].is_empty();
    // In `It costs 3,50,1`, the number that fits is the end of the text, and the next one would fit as well.
    let ends_a_text = |column: usize| {
        let before = column.checked_sub(1).filter(|&before| !is_number(before) && !is_quoted(row, before));
        before.is_some_and(|before| row.cells[before].ends_with(|last: char| last.is_ascii_digit()))
            && spelling::value(&row.cells[column + 1]).is_some()
    };
    let is_anchor = |&column: &usize| (is_label(column) || is_number(column)) && !ends_a_text(column);
    let anchor = (0..expected).rfind(is_anchor).unwrap_or(0);
    if let Some(first_open) = (anchor..expected).find(|&column| !is_closed(row, column) && !is_number(column)) {
        // Every later cell may be in the wrong column too.
        for column in first_open..expected {
            row.marks.add(column, Mark::MayBeCut(Box::new(shifted.clone())));
        }
    }
    None
}

/// Whether a cell plainly ends where it does: at a closing quote, or with a sentence.
fn is_closed(row: &Split, column: usize) -> bool {
    let cell = &row.cells[column];
    // The full stop of `Inc.`, `U.S.` or `etc.` may have a comma after it.
    let last_word = cell.strip_suffix('.').and_then(|sentence| sentence.rsplit_once(' ')).map(|(_, word)| word);
    let is_ordinary = |word: &str| word.chars().all(char::is_lowercase) && word != "etc";
    is_quoted(row, column) || cell.ends_with(['?', '!', '。', '？', '！']) || last_word.is_some_and(is_ordinary)
}

fn is_quoted(row: &Split, column: usize) -> bool {
    row.quoted.binary_search(&column).is_ok()
}

/// A number such as `1,200` that begins in a text and ends in the next cell.
fn cut_number(row: &Split, width: usize) -> Option<String> {
    row.cells.windows(2).take(width).enumerate().find_map(|(column, pair)| {
        let (text, next) = (&pair[0], &pair[1]);
        let thousands = text.bytes().rev().take_while(u8::is_ascii_digit).count();
        let is_cut = (1..=3).contains(&thousands)
            && next.bytes().take_while(u8::is_ascii_digit).count() == 3
            && (row.cells.len() > width || !next.contains(' '))
            && text.contains(|character: char| !character.is_ascii_alphanumeric() && !"-_.:/".contains(character))
            && spelling::value(text).is_none()
            && !is_quoted(row, column)
            && !is_quoted(row, column + 1);
        is_cut.then(|| excerpt(format!("{},{}", text.rsplit(' ').next().unwrap_or(text), &next[..3])))
    })
}
