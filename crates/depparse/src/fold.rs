//! One spelling for Russian texts that differ only in optional marks.

use compact_str::CompactString;

fn is_cyrillic(c: char) -> bool {
    ('\u{400}'..='\u{4ff}').contains(&c)
}

/// Takes normalised text. Turns ё into е, drops stress marks, and makes every quote a double one.
pub(crate) fn fold_text(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut before = ' ';
    for (at, c) in text.char_indices() {
        let is_inside_word = || before.is_alphanumeric() && text[at + 1..].starts_with(char::is_alphabetic);
        before = match c {
            'ё' | 'ѐ' => 'е',
            'Ё' | 'Ѐ' => 'Е',
            'ѝ' => 'и',
            'Ѝ' => 'И',
            '\u{300}' | '\u{301}' | '\u{308}' if is_cyrillic(before) => continue,
            '\'' if !is_inside_word() => '"',
            '‹' | '›' => '"',
            _ => c,
        };
        folded.push(before);
    }
    folded
}

/// A lemma as the Russian model spells it: folded, and in lower case.
pub(crate) fn fold_lemma(lemma: &str) -> CompactString {
    CompactString::from_str_to_lowercase(&fold_text(lemma))
}
