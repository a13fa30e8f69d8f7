//! English token boundaries.
//!
//! Many corpora come already tokenised (`don 't`, `Inc .`, `10 : 30`), so the rules look across
//! single spaces, and give such text the tokens of its original.

use unicode_normalization::char::is_combining_mark;

/// Calls `emit` with the byte range of each token of normalised text.
pub(super) fn scan(text: &str, mut emit: impl FnMut(usize, usize)) {
    let scanner = Scanner { text };
    let mut start = 0;
    while start < text.len() {
        if scanner.byte(start) == b' ' {
            start += 1;
            continue;
        }
        let mut end = scanner.run_end(start);
        if end == start {
            end = scanner.symbol_end(start);
        } else {
            if !scanner.is_plain_gap(end) {
                end = scanner.url_end(start, end).unwrap_or_else(|| scanner.word_end(start, end));
            }
            let mut split = start;
            if let Some(after) = scanner.negation_end(end) {
                (split, end) = (end - 1, after);
            } else if text[start..end].eq_ignore_ascii_case("cannot") {
                split = start + 3;
            }
            if split > start {
                emit(start, split);
                start = split;
            }
        }
        emit(start, end);
        start = end;
    }
}

struct Scanner<'a> {
    text: &'a str,
}

impl Scanner<'_> {
    /// Zero outside the text.
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    fn is_digit(&self, at: usize) -> bool {
        self.byte(at).is_ascii_digit()
    }

    fn skip_space(&self, at: usize) -> usize {
        at + usize::from(self.byte(at) == b' ')
    }

    fn skip_while(&self, at: usize, keep: impl Fn(u8) -> bool) -> usize {
        at + self.text.as_bytes()[at..].iter().take_while(|&&b| keep(b)).count()
    }

    /// The common case, where no rule can extend a word.
    fn is_plain_gap(&self, at: usize) -> bool {
        self.byte(at) == b' ' && self.byte(at + 1).is_ascii_alphanumeric()
    }

    /// The end of the letters and digits from `at`.
    fn run_end(&self, mut at: usize) -> usize {
        while self.byte(at).is_ascii_alphanumeric() {
            at += 1;
        }
        if self.byte(at).is_ascii() {
            return at;
        }
        let rest = &self.text[at..];
        at + rest.find(|c: char| !c.is_alphanumeric() && !is_combining_mark(c)).unwrap_or(rest.len())
    }

    fn run(&self, at: usize) -> &str {
        &self.text[at..self.run_end(at)]
    }

    fn url_end(&self, start: usize, end: usize) -> Option<usize> {
        let is_url = self.text[end..].starts_with("://")
            || (self.byte(end) == b'.' && self.text[start..end].eq_ignore_ascii_case("www"));
        is_url.then(|| {
            let stop = self.skip_while(end, |b| !b" \"<>".contains(&b));
            let marks = ['.', ',', ';', ':', '!', '?', ')', ']', '\''];
            end + self.text[end..stop].trim_end_matches(marks).len()
        })
    }

    /// Extends the run `start..end` over inner marks and a final one.
    fn word_end(&self, start: usize, mut end: usize) -> usize {
        while let Some(next) = self.continuation(start, end) {
            end = self.run_end(next);
        }
        let word = &self.text[start..end];
        let dot = self.skip_space(end);
        let is_letter = word.len() == 1 && !self.is_digit(start);
        let (suffix, belongs) = match self.byte(end) {
            b'+' if self.byte(end + 1) == b'+' => (2, !self.is_digit(start)),
            b'#' => (1, is_letter),
            // Grades and blood groups.
            sign @ (b'+' | b'-') => {
                let is_group = is_letter || word.eq_ignore_ascii_case("ab");
                (1, is_group && self.byte(end + 1) != sign && self.run(end + 1).is_empty())
            }
            _ if self.byte(dot) == b'.' && self.byte(dot + 1) != b'.' => {
                let is_last = self.text.as_bytes()[dot + 1..].iter().all(|b| b" \"')".contains(b));
                let is_free = dot == end || self.run(dot + 1).is_empty();
                let before_number = self.is_digit(self.skip_space(dot + 1));
                (dot + 1 - end, is_free && is_abbreviation(word, is_last, before_number))
            }
            _ => (0, false),
        };
        if belongs { end + suffix } else { end }
    }

    /// Where the word goes on, if the mark after `start..end` is part of it.
    fn continuation(&self, start: usize, end: usize) -> Option<usize> {
        let mark = self.skip_space(end);
        if !self.byte(mark).is_ascii_punctuation() {
            return None;
        }
        let next = self.skip_space(mark + 1);
        let (left, right) = (&self.text[start..end], self.run(next));
        let tight = next == end + 1;
        let even = tight || next == end + 3;
        let digits = self.is_digit(end - 1) && self.is_digit(next);
        let is_initials = |s: &str| s.len() <= 3 && s.bytes().all(|b| b.is_ascii_uppercase());
        let joins = match self.byte(mark) {
            _ if right.is_empty() => false,
            b'.' => {
                let starts_sentence = self.byte(next).is_ascii_uppercase() && self.byte(next + 1).is_ascii_lowercase();
                let dates = self.is_digit(next) && left.len() > 1 && is_abbreviation(left, false, true);
                tight && !starts_sentence && !dates
            }
            b'_' | b'@' => tight,
            b',' => tight && digits,
            b':' => digits && (tight || (even && right.len() >= 2 && self.is_digit(next + 1))),
            b'/' => digits && even,
            b'&' => even && is_initials(left) && is_initials(right),
            b'-' => tight && (self.is_digit(next) || is_prefix(left)),
            b'\'' => {
                let is_name = matches!(left, "O" | "o" | "D" | "d" | "L" | "l") && next == mark + 1;
                (tight || is_name) && !is_clitic(right) && self.negation_end(end).is_none()
            }
            _ => false,
        };
        joins.then_some(next)
    }

    /// The end of `n't`, if its `n` is the last letter before `end`.
    fn negation_end(&self, end: usize) -> Option<usize> {
        let mark = self.skip_space(end);
        if self.byte(mark) != b'\'' || !self.byte(end - 1).eq_ignore_ascii_case(&b'n') {
            return None;
        }
        let next = self.skip_space(mark + 1);
        self.run(next).eq_ignore_ascii_case("t").then_some(next + 1)
    }

    /// The end of a token that starts with neither a letter nor a digit.
    fn symbol_end(&self, start: usize) -> usize {
        let before = self.byte(start.wrapping_sub(1));
        let opens = matches!(before, 0 | b' ' | b'(' | b'[' | b'"' | b'=' | b'$');
        match self.byte(start) {
            b'-' | b'+' | b'.' if opens && self.is_digit(start + 1) => self.word_end(start, self.run_end(start + 1)),
            b'-' if opens && self.byte(start + 1) == b'.' && self.is_digit(start + 2) => {
                self.word_end(start, self.run_end(start + 2))
            }
            b'\'' => {
                let next = self.skip_space(start + 1);
                let run = self.run(next);
                if start > 0 && is_clitic(run) { next + run.len() } else { start + 1 }
            }
            mark @ (b'.' | b'-' | b'*' | b'=' | b'_') => self.skip_while(start, |b| b == mark),
            _ => self.text.ceil_char_boundary(start + 1),
        }
    }
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}

fn is_clitic(run: &str) -> bool {
    is_among(run, &["s", "re", "ve", "ll", "d", "m"])
}

/// Prefixes that keep their hyphen in the treebank.
fn is_prefix(word: &str) -> bool {
    #[rustfmt::skip]
    const PREFIXES: &[&str] = &[
        "anti", "bi", "co", "counter", "de", "e", "ex", "inter", "intra", "mid", "mis", "multi",
        "neo", "non", "post", "pre", "pro", "re", "semi", "sub", "tri", "un", "x",
    ];
    is_among(word, PREFIXES)
}

/// Whether a full stop after `word` is part of it.
fn is_abbreviation(word: &str, is_last: bool, before_number: bool) -> bool {
    #[rustfmt::skip]
    const ALWAYS: &[&str] = &[
        "mr", "mrs", "dr", "prof", "jr", "sr", "st", "mt", "ft", "gov", "sen", "sens", "rev", "lt",
        "sgt", "capt", "maj", "adm", "cpl", "pfc", "inc", "corp", "co", "cos", "ltd", "bros",
        "dept", "ave", "blvd", "vs", "etc", "approx", "feb", "apr", "aug", "sep", "sept", "oct",
        "nov", "dec", "ala", "ariz", "calif", "colo", "conn", "fla", "ga", "ind", "kan", "ky",
        "md", "mich", "minn", "mont", "neb", "nev", "okla", "tenn", "va", "vt", "wis", "wyo",
        "ph.d",
    ];
    /// These are also ordinary words or names.
    const INSIDE: &[&str] = &["Ms", "Rep", "Reps", "Gen", "Col", "Mass", "Ill", "Wash", "Miss", "Ore", "Pa", "Mo", "v"];
    let is_initials = word.len() % 2 == 1
        && word.as_bytes().chunks(2).all(|c| c[0].is_ascii_alphabetic() && c.get(1).is_none_or(|&b| b == b'.'));
    (is_initials && word.len() > 1)
        || is_among(word, ALWAYS)
        || (before_number && is_among(word, &["no", "nos", "jan", "mar", "jun", "jul", "fig", "vol"]))
        || (!is_last && INSIDE.contains(&word))
        || (!is_last && is_initials && word != "I" && word.as_bytes()[0].is_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use crate::Tokenizer;

    fn forms(text: &str) -> String {
        let tokens = Tokenizer::English.tokenize(text).tokens;
        tokens.iter().map(|token| token.form.as_str()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn every_spelling_of_a_contraction_gives_the_same_tokens() {
        for text in ["don't", "don’t", "do n't", "don 't", "don ’ t", " don`t"] {
            assert_eq!(forms(text), "do|n't", "{text}");
        }
        assert_eq!(forms("cannot can't won't shouldn't've"), "can|not|ca|n't|wo|n't|should|n't|'ve");
    }

    #[test]
    fn names_and_numbers_stay_whole() {
        let whole = "C++ C# O- AB+ -5 -0.5 .5 v2.1 3.5 1,000 10:30 U.S. Inc. AT&T O'Neil F-16 \
                     e-mail 2003-05-01 jo@example.org https://example.org/a-b?c=1 naïve";
        for word in whole.split(' ') {
            assert_eq!(forms(&format!("See {word}, now")), format!("See|{word}|,|now"));
        }
    }

    #[test]
    fn marks_are_split_off() {
        let cases = [
            ("A well-known (old) tale...", "A|well|-|known|(|old|)|tale|..."),
            ("He said no.Then left--fast.", "He|said|no|.|Then|left|--|fast|."),
            ("Jo B. Lee takes vitamin C.", "Jo|B.|Lee|takes|vitamin|C|."),
            ("See www.example.org/a.", "See|www.example.org/a|."),
            ("the 'dogs' bowl'", "the|'|dogs|'|bowl|'"),
        ];
        for (text, expected) in cases {
            assert_eq!(forms(text), expected);
        }
    }

    #[test]
    fn tokenised_text_gives_the_tokens_of_its_original() {
        assert_eq!(
            forms("\" Ann 's PG & E Inc . , up 5 / 8 at 3 : 59 , paid O 'Neil $ 2.50 . \""),
            forms("\"Ann's PG&E Inc., up 5/8 at 3:59, paid O'Neil $2.50.\""),
        );
    }
}
