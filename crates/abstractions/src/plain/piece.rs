//! Cuts a text into words and marks. Only spacing, Unicode form and the style of quotes are lost.

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

/// A word, a mark of punctuation, or anything else that stands between spaces, such as `-D` or `3.10`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Piece {
    pub written: CompactString,
    pub lower: CompactString,
    /// Whether white space stood before it.
    pub is_detached: bool,
}

impl Piece {
    pub fn new(written: &str, is_detached: bool) -> Self {
        Self { written: written.into(), lower: CompactString::from_str_to_lowercase(written), is_detached }
    }

    /// Letters, with any apostrophes and hyphens between them.
    pub fn is_word(&self) -> bool {
        self.written.split(['\'', '-']).all(|part| !part.is_empty() && part.chars().all(char::is_alphabetic))
    }

    pub fn is_one_of(&self, marks: &str) -> bool {
        self.written.len() == 1 && marks.contains(self.written.as_str())
    }
}

/// One spelling for each character that has several. Compatibility forms in general are not safe: `x²` is not `x2`.
pub(super) fn unify_characters(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let mut unified = String::with_capacity(text.len());
    for character in text.nfc() {
        match character {
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            '‘' | '’' | '‚' | '‛' | 'ʼ' => unified.push('\''),
            '“' | '”' | '„' | '‟' | '«' | '»' | '「' | '」' => unified.push('"'),
            '。' | '।' => unified.push('.'),
            '、' => unified.push(','),
            // An ellipsis, the Latin ligatures, and ASCII at full width.
            '…' | 'ﬀ'..='ﬆ' | '！'..='～' => unified.extend(character.nfkc()),
            _ => unified.push(character),
        }
    }
    unified
}

/// The pieces of a text whose characters are unified. In prose, single and double quotes become alike.
pub(super) fn pieces(text: &str, is_prose: bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for chunk in text.split_whitespace() {
        // In text written only in syllables, spaces are all that shows where a word ends.
        let is_syllable = |character: char| matches!(character, '\u{3040}'..='\u{309f}');
        if chunk.starts_with(is_syllable)
            && pieces.last().is_some_and(|last: &Piece| last.written.ends_with(is_syllable))
        {
            pieces.push(Piece::new("", true));
        }
        let mut is_detached = true;
        for part in unspaced_parts(chunk) {
            push_with_marks(&mut pieces, part, is_detached, is_prose);
            is_detached = false;
        }
    }
    pieces
}

/// Cuts where a space is optional: around each Chinese or Japanese character, and at a comma between letters.
fn unspaced_parts(chunk: &str) -> Vec<&str> {
    let is_unspaced = |character: char| matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}');
    let (mut parts, mut start) = (Vec::new(), 0);
    let mut before = [' ', ' '];
    for (at, character) in chunk.char_indices() {
        let follows_comma = before[0].is_alphabetic() && before[1] == ',' && character.is_alphabetic();
        if at > 0 && (follows_comma || is_unspaced(character) || is_unspaced(before[1])) {
            parts.push(&chunk[start..at]);
            start = at;
        }
        before = [before[1], character];
    }
    parts.push(&chunk[start..]);
    parts
}

fn push_with_marks(pieces: &mut Vec<Piece>, part: &str, is_detached: bool, is_prose: bool) {
    let rest = part.trim_start_matches(['"', '\'', '(', '¿']);
    let core = rest.trim_end_matches(['"', '\'', ')', ',', ';', ':', '.', '!', '?']);
    let (opening, closing) = (&part[..part.len() - rest.len()], &rest[core.len()..]);

    // In many programming languages, 'a' is not "a".
    let is_prose = is_prose && (opening.is_empty() || closing.is_empty() || core.len() > 1);

    // Tokenised text has `do n't` and `it 's`.
    let with_apostrophe = &part[..opening.len() + core.len()];
    let is_clitic = ["n't", "'t", "'s", "'m", "'re", "'ve", "'ll", "'d"].contains(&with_apostrophe);
    let mut is_detached = is_detached;
    let mut push = |pieces: &mut Vec<Piece>, written: &str| {
        pieces.push(Piece::new(written, std::mem::take(&mut is_detached)));
    };
    match pieces.pop_if(|word| is_clitic && word.is_word() && !closing.starts_with('\'')) {
        Some(word) => push(pieces, &format!("{}{with_apostrophe}", word.written)),
        None => {
            marks(opening, is_prose).for_each(|mark| push(pieces, mark));
            if !core.is_empty() {
                push(pieces, core);
            }
        }
    }
    // After a number they are feet and inches.
    let follows_number = pieces.last().is_some_and(|last| last.written.ends_with(char::is_numeric));
    marks(closing, is_prose && !follows_number).for_each(|mark| push(pieces, mark));
}

fn marks(run: &str, has_one_quote: bool) -> impl Iterator<Item = &str> {
    run.split_inclusive(|_| true).map(move |mark| if has_one_quote && mark == "'" { "\"" } else { mark })
}
