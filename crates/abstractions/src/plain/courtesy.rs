//! Takes a greeting and any "please" off a text.

use super::lists::LISTS;
use super::piece::Piece;

/// With fewer words left, the courtesy was the message: "Hello, world", "Yes, please".
const FEWEST_WORDS_LEFT: usize = 2;

pub(super) fn without_courtesy(pieces: Vec<Piece>) -> Vec<Piece> {
    let rest = without_pleas(without_greeting(&pieces));
    let words = rest.iter().filter(|piece| piece.written.contains(char::is_alphanumeric)).count();
    if words >= FEWEST_WORDS_LEFT { rest } else { pieces }
}

fn without_greeting(pieces: &[Piece]) -> &[Piece] {
    let Some(length) = LISTS.greetings.match_start(pieces) else { return pieces };
    let marks = pieces[length..].iter().take_while(|piece| piece.is_one_of(",.!")).count();
    let rest = &pieces[length + marks..];
    let opens_a_message = LISTS.questions.match_start(rest).is_some()
        || rest.first().is_some_and(|next| LISTS.after_greeting.has(&next.lower));
    // "Hello, Dolly" is a name.
    let follows_comma = marks > 0 && pieces[length + marks - 1].is_one_of(",");
    let is_name = |next: &Piece| next.written.starts_with(char::is_uppercase) && !LISTS.function_words.has(&next.lower);
    let starts_a_name = follows_comma && rest.first().is_some_and(is_name);
    if opens_a_message || (marks > 0 && !starts_a_name) { rest } else { pieces }
}

fn without_pleas(pieces: &[Piece]) -> Vec<Piece> {
    let mut kept: Vec<Piece> = Vec::with_capacity(pieces.len());
    let mut at = 0;
    while at < pieces.len() {
        let plea = LISTS.pleas.match_start(&pieces[at..]);
        let Some(length) = plea.filter(|&length| is_only_polite(pieces, at, length)) else {
            kept.push(pieces[at].clone());
            at += 1;
            continue;
        };
        // The commas that set it off go with it.
        kept.pop_if(|before| before.is_one_of(","));
        at += length;
        at += usize::from(pieces.get(at).is_some_and(|after| after.is_one_of(",")));
    }
    kept
}

/// Whether the plea of `length` pieces at `at` is no verb, noun, name or acronym.
fn is_only_polite(pieces: &[Piece], at: usize, length: usize) -> bool {
    let plea = &pieces[at];
    let is_in_capitals = plea.written == plea.written.to_uppercase() && plea.written != plea.lower;
    if is_in_capitals && plea.written.len() <= "PLS".len() {
        return false;
    }
    let Some(before) = pieces[..at].last().filter(|before| !before.is_one_of(".!?")) else { return true };
    if plea.written != plea.lower && !is_in_capitals {
        return false;
    }
    let ends_clause = pieces.get(at + length).is_none_or(|after| after.is_one_of(",.!?"));
    match before.lower.as_str() {
        "," => true,
        // "Could you please go", but "do as you please".
        "you" => !ends_clause,
        ":" | "\"" => false,
        word => ends_clause && !LISTS.before_a_spoken_word.has(word),
    }
}
