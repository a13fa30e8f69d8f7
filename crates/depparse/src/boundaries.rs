//! Where one sentence of a text ends and the next begins.

use crate::Token;

/// The number of tokens up to the first sentence end that more words follow: a full stop, or a
/// question or exclamation mark before a capital, with the quotes and brackets that it closes.
pub(crate) fn first_sentence_length(tokens: &[Token]) -> usize {
    let is_word = |token: &Token| token.form.contains(char::is_alphanumeric);
    let words = tokens.iter().position(is_word).zip(tokens.iter().rposition(is_word));
    let Some((first_word, last_word)) = words else { return tokens.len() };
    let (mut in_quotes, mut last_stop) = (false, None);
    for (at, token) in tokens[..=last_word].iter().enumerate() {
        match token.form.as_str() {
            stop @ ("." | "?" | "!" | "。" | "।") if at > first_word => last_stop = Some(stop),
            ")" | "]" | "'" => {}
            "\"" if in_quotes || last_stop.is_none() => in_quotes = !in_quotes,
            form => match last_stop.take() {
                Some("?" | "!") if !form.starts_with(char::is_uppercase) => {}
                Some(_) if !matches!(form, "," | ";" | ":") => return at,
                _ => {}
            },
        }
    }
    tokens.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tokenizer;

    #[test]
    fn a_sentence_keeps_its_closing_marks() {
        let cases = [
            ("It rained. we left.", 3),
            ("\"It rained.\" We left.", 5),
            ("It rained. \"We left.\"", 3),
            ("\"Why?\" she asked.", 7),
            ("Why? She asked.", 2),
            ("Dr. Lee left.\"", 5),
            (". . .", 3),
        ];
        for (text, length) in cases {
            let tokens = Tokenizer::English.tokenize(text).tokens;
            assert_eq!(first_sentence_length(&tokens), length, "{text}");
        }
    }
}
