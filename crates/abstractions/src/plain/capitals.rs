//! Tells the capitals of ordinary words from those of names, acronyms, units and literals.

use super::lists::LISTS;
use super::piece::Piece;

/// A word in capitals that is no longer than this is taken for an acronym.
const LONGEST_ACRONYM: usize = 3;
/// A word after a number that is no longer than this is taken for a unit.
const LONGEST_UNIT: usize = 4;

/// What a piece's capitals may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Capitals {
    /// Nothing: it has none, or they start a sentence, or they are emphasis.
    Harmless,
    /// It may be a name, as in "learn Rust". Only a text typed without regard to case is the same without them.
    Name,
    /// They are part of its spelling: `mW`, `-D`, `US`.
    Spelling,
}

/// How a whole text uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// No capitals at all.
    Small,
    /// Several words, and no small letters.
    Shouted,
    /// Every word of substance starts with a capital.
    Headline,
    Sentence,
    Code,
}

impl Style {
    pub fn of_prose(pieces: &[Piece]) -> Self {
        let words = || pieces.iter().filter(|piece| piece.is_word());
        let substantial = || words().filter(|word| !LISTS.function_words.has(&word.lower));
        if pieces.iter().all(|piece| piece.written == piece.lower) {
            Self::Small
        } else if words().count() > 1 && !words().any(|word| word.written.contains(char::is_lowercase)) {
            Self::Shouted
        } else if substantial().count() > 2 && substantial().all(|word| word.written.starts_with(char::is_uppercase)) {
            Self::Headline
        } else {
            Self::Sentence
        }
    }
}

/// The meaning of the capitals of the piece at `at`.
pub(super) fn capitals(pieces: &[Piece], at: usize, style: Style) -> Capitals {
    let piece = &pieces[at];
    if piece.written == piece.lower {
        return Capitals::Harmless;
    }
    let (before, after) = (&pieces[..at], pieces.get(at + 1));
    let letters = piece.written.chars().count();
    let is_function_word = LISTS.function_words.has(&piece.lower);
    let is_upper = !piece.written.contains(char::is_lowercase);
    let is_title = !piece.written.chars().skip(1).any(char::is_uppercase);
    let starts_sentence = before.iter().rfind(|piece| !piece.is_one_of("\"(") && piece.written != "¿");
    let starts_sentence = starts_sentence.is_none_or(|mark| mark.is_one_of(".!?"));
    let follows_number = before.last().is_some_and(|number| number.written.ends_with(char::is_numeric));

    if !piece.is_word() || !(is_upper || is_title) || is_quoted_alone(before, after) {
        return Capitals::Spelling;
    }
    if (follows_number && letters <= LONGEST_UNIT) || (letters == 1 && !is_function_word && piece.written.is_ascii()) {
        return Capitals::Spelling;
    }
    match style {
        Style::Shouted => return Capitals::Harmless,
        Style::Code if at == 0 && is_title && (is_function_word || LISTS.questions.match_start(pieces).is_some()) => {
            return Capitals::Harmless;
        }
        Style::Code if piece.written != "I" => return Capitals::Spelling,
        _ => {}
    }
    if starts_sentence && is_title && after.is_some_and(|next| !next.is_one_of(".!?")) {
        return Capitals::Harmless;
    }
    if is_literal(before, after) {
        return Capitals::Spelling;
    }
    if piece.written == "A" {
        // "Plan A", unless the next word is capitalised too.
        let is_in_a_run = after.is_some_and(|next| next.written.starts_with(char::is_uppercase));
        return if is_in_a_run { Capitals::Harmless } else { Capitals::Spelling };
    }
    // Alone, "ALL" may be an acronym.
    let is_in_capitals = |word: &Piece| word.is_word() && !word.written.contains(char::is_lowercase);
    let is_emphasis = piece.lower == "not" || before.last().into_iter().chain(after).any(is_in_capitals);
    if (is_function_word && (is_title || is_emphasis)) || LISTS.always_plain.has(&piece.lower) {
        return Capitals::Harmless;
    }
    let is_alone = before.is_empty() && after.is_none();
    let is_acronym = is_upper && letters > 1 && (letters <= LONGEST_ACRONYM || is_alone);
    let is_symbol = letters == 2 || (piece.lower.is_ascii() && !piece.lower.contains(['a', 'e', 'i', 'o', 'u', 'y']));
    if is_acronym || is_symbol || LISTS.capitals_matter.has(&piece.lower) {
        return Capitals::Spelling;
    }
    if is_upper || starts_sentence || style == Style::Headline || stands_as_an_ordinary_word(before, after) {
        Capitals::Harmless
    } else {
        Capitals::Name
    }
}

fn is_quoted_alone(before: &[Piece], after: Option<&Piece>) -> bool {
    [before.last(), after].iter().all(|mark| mark.is_some_and(|mark| mark.is_one_of("\"'")))
}

fn is_literal(before: &[Piece], after: Option<&Piece>) -> bool {
    let cue = before.iter().rev().take(3).find(|piece| !LISTS.between.has(&piece.lower));
    let is_cue = |piece: &Piece| LISTS.beside_a_literal.has(&piece.lower);
    let follows_article = before.last().is_some_and(|word| word.lower == "the");
    cue.is_some_and(is_cue) || (follows_article && after.is_some_and(is_cue))
}

/// As in "my Password", but not "the Golden Gate".
fn stands_as_an_ordinary_word(before: &[Piece], after: Option<&Piece>) -> bool {
    let starts_a_name = after
        .is_some_and(|next| next.written.starts_with(char::is_uppercase) && !LISTS.function_words.has(&next.lower));
    !starts_a_name && before.last().is_some_and(|word| LISTS.before_an_ordinary_word.has(&word.lower))
}
