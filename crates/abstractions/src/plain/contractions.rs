//! Writes English contractions out.

use super::lists::LISTS;
use super::piece::Piece;

/// What `n't` can follow.
const AUXILIARIES: &[&str] = &[
    "do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "could", "would", "should", "must", "need",
];
/// After any other word, `'s` may be a possessive.
const SUBJECTS: &[&str] = &[
    "i", "you", "he", "she", "it", "we", "they", "that", "there", "here", "what", "where", "when", "who", "why", "how",
];

/// The words that `piece` is short for, if it is a contraction. `next` tells "is" from "has".
pub(super) fn written_out(piece: &Piece, next: Option<&Piece>) -> Option<[&'static str; 2]> {
    let word = piece.lower.as_str();
    if let Some(full) = LISTS.contractions.get(word) {
        return Some(full.split_once(' ').unwrap_or((full, "")).into());
    }
    let known = |words: &[&'static str], word: &str| words.iter().copied().find(|&known| known == word);
    if let Some(verb) = word.strip_suffix("n't").or_else(|| word.strip_suffix("nt")) {
        return Some([known(AUXILIARIES, verb)?, "not"]);
    }
    let (subject, ending) = word.split_once('\'')?;
    let is_perfect = next.is_some_and(|next| ["been", "got"].contains(&next.lower.as_str()));
    let verb = match ending {
        "m" => "am",
        "re" => "are",
        "ve" => "have",
        "ll" => "will",
        "s" if is_perfect => "has",
        "s" => "is",
        "d" if is_perfect => "had",
        "d" => "would",
        _ => return None,
    };
    Some([known(SUBJECTS, subject).or_else(|| known(AUXILIARIES, subject).filter(|_| verb == "have"))?, verb])
}
