//! Finds the phrases of a parsed sentence, and writes it out with some of them replaced.

use std::ops::Range;

use samesay_depparse::{Pos, Relation, Sentence};

/// The dependents of the token at `head` that have this relation to it.
pub fn children(sentence: &Sentence, head: usize, relation: Relation) -> impl Iterator<Item = usize> {
    let tokens = &sentence.tokens;
    (0..tokens.len()).filter(move |&at| tokens[at].head == Some(head as u32) && tokens[at].relation == relation)
}

/// The token at `head` and all that depends on it, less the punctuation around them, if they stand together.
pub fn phrase(sentence: &Sentence, head: usize) -> Option<Range<usize>> {
    let tokens = &sentence.tokens;
    let is_inside = |&at: &usize| {
        std::iter::successors(Some(at), |&at| Some(tokens[at].head? as usize)).take(tokens.len()).any(|at| at == head)
    };
    let words = || (0..tokens.len()).filter(|&at| tokens[at].pos != Pos::Punct);
    let span = words().find(is_inside)?..words().rfind(is_inside)? + 1;
    words().filter(|at| span.contains(at)).all(|at| is_inside(&at)).then_some(span)
}

/// The text of some tokens. The capital that opens the sentence is lowered, unless it is a name's.
pub fn text_of(sentence: &Sentence, span: Range<usize>) -> String {
    let mut text = String::new();
    span.for_each(|at| push_token(&mut text, sentence, at));
    text.trim_end().into()
}

/// The sentence with each span of tokens replaced by a text, unless the spans overlap. An empty span inserts, and an
/// empty text deletes.
pub fn splice(sentence: &Sentence, edits: &[(Range<usize>, &str)]) -> Option<String> {
    let mut edits = edits.to_vec();
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut text, mut next) = (String::new(), 0);
    for (span, new) in edits {
        if span.start < next {
            return None;
        }
        (next..span.start).for_each(|at| push_token(&mut text, sentence, at));
        text.extend([" ", new, " "]);
        next = span.end;
    }
    (next..sentence.tokens.len()).for_each(|at| push_token(&mut text, sentence, at));
    let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for closer in [",", ".", "?", "!", ";", ":", "'", "n't"] {
        // A spaced-out quotation mark or decimal point is rarer than a clitic or a stop.
        text = text.replace(&format!(" {closer}"), closer);
    }
    Some(if sentence.text.starts_with(char::is_uppercase) { capitalised(&text) } else { text })
}

/// The sentence with two spans in each other's place.
pub fn exchange(sentence: &Sentence, one: Range<usize>, other: Range<usize>) -> Option<String> {
    let [first, second] = [&one, &other].map(|span| text_of(sentence, span.clone()));
    splice(sentence, &[(one, &second), (other, &first)])
}

/// `text` with a capital at its start.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn push_token(text: &mut String, sentence: &Sentence, at: usize) {
    let token = &sentence.tokens[at];
    if at == 0 && token.pos != Pos::Propn && token.form != "I" {
        text.push_str(&token.form.to_lowercase());
    } else {
        text.push_str(&token.form);
    }
    text.extend(token.space_after.then_some(' '));
}

#[cfg(test)]
mod tests {
    use samesay_depparse::{Builtin, Depth};

    use super::*;

    #[test]
    fn edits_keep_capitals_and_spacing() {
        let sentence = Builtin::english().annotate_one("The dog chased a cat.", Depth::Parse);
        let [subject, object] = [1, 4].map(|head| phrase(&sentence, head).unwrap());
        assert_eq!(exchange(&sentence, subject, object).unwrap(), "A cat chased the dog.");
        assert_eq!(splice(&sentence, &[(2..2, "never"), (3..5, "")]).unwrap(), "The dog never chased.");
        assert_eq!(splice(&sentence, &[(0..2, "it"), (1..3, "ran")]), None);
    }
}
