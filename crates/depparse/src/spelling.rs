//! What a word's letters say about it, hashed in one pass and in any script.

use crate::perceptron::mix;

/// The longest ending that is hashed, in characters.
pub(crate) const ENDINGS: usize = 5;

/// Hashes of a word and its parts. All but the shape ignore letter case.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spelling {
    pub(crate) word: u64,
    /// `endings[n]` covers the last `n + 1` characters, or the whole of a shorter word.
    pub(crate) endings: [u32; ENDINGS],
    /// The first three characters.
    pub(crate) prefix: u32,
    /// The runs of capitals, small letters, digits and each other character.
    pub(crate) shape: u32,
    /// In characters.
    pub(crate) length: u32,
    pub(crate) is_capitalised: bool,
    pub(crate) has_capital: bool,
    pub(crate) has_letter: bool,
}

impl Spelling {
    #[inline]
    pub(crate) fn of(word: &str) -> Self {
        let mut spelling = Spelling::default();
        let (mut hash, mut shape, mut run, mut start) = (1, 0u32, '\0', 0u64);
        for c in word.chars().rev() {
            let (lower, kind) = fold(c);
            hash = mix(hash, lower.into()).rotate_left(32);
            if let Some(ending) = spelling.endings.get_mut(spelling.length as usize) {
                *ending = hash as u32;
            }
            let longer = shape.wrapping_mul(131).wrapping_add(kind.into());
            shape = if kind == run { shape } else { longer };
            run = kind;
            start = (start << 21 | u64::from(lower)) & (u64::MAX >> 1);
            spelling.has_letter |= kind == 'a' || kind == 'A';
            spelling.has_capital |= kind == 'A';
            spelling.length += 1;
        }
        for (index, ending) in (0..).zip(&mut spelling.endings) {
            *ending = if index < spelling.length { *ending } else { hash as u32 };
        }
        let prefix = (mix(1, start) >> 32) as u32;
        Spelling { word: mix(hash, 0), prefix, shape, is_capitalised: run == 'A', ..spelling }
    }
}

/// A character in lower case, and its kind: `A`, `a`, `0` or itself.
#[inline(always)]
fn fold(c: char) -> (char, char) {
    match c {
        'a'..='z' => (c, 'a'),
        'A'..='Z' => (c.to_ascii_lowercase(), 'A'),
        '0'..='9' => (c, '0'),
        _ if c.is_ascii() => (c, c),
        _ if c.is_uppercase() => (c.to_lowercase().next().unwrap_or(c), 'A'),
        _ if c.is_alphabetic() => (c, 'a'),
        _ if c.is_numeric() => (c, '0'),
        _ => (c, c),
    }
}

/// The word without its last `count` characters.
pub(crate) fn without_last(word: &str, count: usize) -> &str {
    let mut chars = word.chars();
    if let Some(skipped) = count.checked_sub(1) {
        chars.nth_back(skipped);
    }
    chars.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shape_sees_letter_case_in_any_script() {
        for (title, lower, rhyme) in [("Walking", "walking", "sing"), ("Кошка", "кошка", "мушка")] {
            let [title, lower, rhyme] = [title, lower, rhyme].map(Spelling::of);
            assert_eq!((title.word, title.prefix), (lower.word, lower.prefix));
            assert_ne!(title.shape, lower.shape);
            assert_eq!(lower.endings[..3], rhyme.endings[..3]);
            assert_ne!(lower.endings[3], rhyme.endings[3]);
        }
    }
}
