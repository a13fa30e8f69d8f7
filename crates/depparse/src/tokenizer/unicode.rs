//! Tokens for any language: Unicode's words, and characters where a script has no spaces.

use unicode_segmentation::UnicodeSegmentation;

/// French, Italian and Catalan words that lose a vowel and lean on the next word.
const ELIDED: &[&str] = &[
    "c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu", "all", "anch", "com", "cos",
    "dall", "dell", "dov", "nell", "nessun", "quell", "quest", "senz", "sull", "un",
];

/// Calls `emit` with the bounds of each token of normalised `text`.
pub(super) fn scan(text: &str, mut emit: impl FnMut(usize, usize)) {
    let mut pieces = text.split_word_bound_indices().peekable();
    while let Some((mut start, piece)) = pieces.next() {
        let mut end = start + piece.len();
        let after_word = text[..start].ends_with(|c: char| c.is_alphanumeric() && !is_unspaced(c));
        let before = |test: fn(char) -> bool| text[end..].starts_with(test);
        let signs_number = matches!(piece, "-" | "+") && !after_word && before(|c| c.is_ascii_digit());
        // Thai and Lao write these vowels ahead of the consonant that they follow in speech.
        let leads = piece.chars().all(|c| matches!(c, 'เ'..='ไ' | 'ເ'..='ໄ')) && before(is_unspaced);
        if signs_number || leads {
            end += pieces.next().map_or(0, |(_, next)| next.len());
        } else if piece.starts_with(' ') {
            // A mark with no letter to sit on is attached to the space before it.
            start = end - piece.trim_start_matches(' ').len();
        } else if piece.starts_with(is_unspaced) {
            piece.grapheme_indices(true).for_each(|(at, cluster)| emit(start + at, start + at + cluster.len()));
            continue;
        } else if matches!(piece, "." | "-") {
            while pieces.next_if(|&(_, next)| next == piece).is_some() {
                end += 1;
            }
        } else if piece.ends_with(|c: char| c.is_ascii_alphabetic()) {
            let rest = &text[end..];
            let suffix =
                if rest.starts_with("++") { 2 } else { usize::from(piece.len() == 1 && rest.starts_with('#')) };
            end += pieces.by_ref().take(suffix).map(|(_, sign)| sign.len()).sum::<usize>();
        }
        while let Some((head, tail)) = text[start..end].split_once('\'')
            && !tail.is_empty()
            && ELIDED.iter().any(|word| word.eq_ignore_ascii_case(head))
        {
            emit(start, start + head.len() + 1);
            start += head.len() + 1;
        }
        if start < end {
            emit(start, end);
        }
    }
}

/// Thai, Lao, Myanmar, Khmer, kana and Han.
fn is_unspaced(c: char) -> bool {
    c.is_alphabetic()
        && matches!(c, '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}'
            | '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{FF66}'..='\u{FF9F}' | '\u{20000}'..='\u{323AF}')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use crate::Tokenizer;

    fn forms(text: &str) -> Vec<String> {
        Tokenizer::Unicode.tokenize(text).tokens.iter().map(|token| token.form.to_string()).collect()
    }

    #[test]
    fn words_characters_and_numbers() {
        let cases = [
            ("¿Dónde está?", "¿ Dónde está ?"),
            ("C++ y C#: -5, v2.1 o 3,5...", "C++ y C# : -5 , v2.1 o 3,5 ..."),
            ("10-12", "10 - 12"),
            ("L’homme qu'il n'a vu aujourd'hui", "L' homme qu' il n' a vu aujourd'hui"),
            ("dell'anno Ankara'da", "dell' anno Ankara'da"),
            ("मैं हिन्दी बोलता हूँ।", "मैं हिन्दी बोलता हूँ ।"),
            ("我用iPhone拍了3张。", "我 用 iPhone 拍 了 3 张 。"),
            ("テレビを見る", "テ レ ビ を 見 る"),
            ("ไม่ดี", "ไม่ ดี"),
            ("나는 간다", "나는 간다"),
        ];
        for (text, tokens) in cases {
            assert_eq!(forms(text).join(" "), tokens);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]
        #[test]
        fn no_character_is_lost(text in "[ lC+#'.5\u{301}\u{200d}เมテ我é-]{0,12}") {
            prop_assert_eq!(forms(&text).concat(), crate::normalize(&text).replace(' ', ""));
            prop_assert!(forms(&text).iter().all(|form| !form.is_empty()));
        }
    }
}
