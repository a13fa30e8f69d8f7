//! Where a sentence's tokens stand in the text as it was written.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::{Sentence, normalize};

impl Sentence {
    /// The bytes of each token in `written`, the text that the sentence was made from. They are in order and do not
    /// overlap. A quotation mark has none, nor has a token that an external annotator spelt another way.
    pub fn spans_in(&self, written: &str) -> Vec<Option<Range<usize>>> {
        let (mut searched, mut origins) = (String::new(), Vec::new());
        for (start, letter) in written.grapheme_indices(true) {
            searched += &bare(letter);
            origins.resize(searched.len(), start..start + letter.len());
        }
        let (mut searched_to, mut written_to) = (0, 0);
        let mut find = |form: String| {
            if form.chars().all(|c| c == '"') {
                return None;
            }
            let start = searched_to + searched[searched_to..].find(&form)?;
            searched_to = start + form.len();
            let span = origins[start].start.max(written_to)..origins[searched_to - 1].end;
            written_to = span.end;
            Some(span)
        };
        self.tokens.iter().map(|token| find(bare(&token.form))).collect()
    }
}

/// The text without all that a tokeniser may change: spaces, accents, and the kinds of quote and dash.
fn bare(text: &str) -> String {
    let unquoted = |c| if matches!(c, '\'' | '‹' | '›') { '"' } else { c };
    normalize(text).nfd().filter(|&c| c != ' ' && !is_combining_mark(c)).map(unquoted).collect()
}

#[cfg(test)]
mod tests {
    use crate::Tokenizer;

    #[test]
    fn tokens_are_found_as_they_were_written() {
        let cases = [
            (Tokenizer::English, " It’s  a ``cafe\u{301}'' — hy\u{ad}phen…", "It|’s|a|cafe\u{301}|—|hy\u{ad}phen|…"),
            (Tokenizer::Russian, "«Ёлка» и ‹за\u{301}мок›, и всё", "Ёлка|и|за\u{301}мок|,|и|всё"),
            (Tokenizer::Unicode, "", ""),
        ];
        for (tokenizer, written, expected) in cases {
            let spans = tokenizer.tokenize(written).spans_in(written);
            let found: Vec<_> = spans.into_iter().flatten().map(|span| &written[span]).collect();
            assert_eq!(found.join("|"), expected);
        }
    }

    #[test]
    fn a_token_that_is_not_in_the_text_has_no_span() {
        let sentence = Tokenizer::English.tokenize("we will go");
        assert_eq!(sentence.spans_in("we'll go"), [Some(0..2), None, Some(6..8)]);
    }
}
