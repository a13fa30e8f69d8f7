//! Finds the dates, times, percentages and the like that generic tags replace
//! (Malakasiotis 2009, section 3.3).

use serde::{Deserialize, Serialize};

use crate::{Analysis, Role, Shape, TokenId};

/// A kind of expression that can be replaced by one generic tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mask {
    /// `June 10, 2003`, `10 June`, `Friday`, `2003-06-10`.
    Date,
    /// `10:30`, `4 p.m.`.
    Time,
    /// `4.4%`, `11 percent`.
    Percent,
    /// `$2.5 billion`, `19 cents`.
    Money,
    /// Any other number in digits.
    Number,
}

impl Mask {
    /// The tag's identity, which no token has: tokens hold no spaces.
    pub(crate) fn id(self) -> TokenId {
        TokenId::of([" date", " time", " percent", " money", " number"][self as usize])
    }

    /// The expression that starts at token `at`, and the index just past it.
    pub(crate) fn find(analysis: &Analysis, at: usize) -> Option<(Self, usize)> {
        let text = Scanner(analysis);
        if text.is_number(at) {
            Some(text.after_number(at))
        } else if text.is(at, Role::Currency) && text.is_number(at + 1) {
            Some((Self::Money, text.skip(at + 2, Role::Scale)))
        } else if text.is_month(at) && text.is_number(at + 1) {
            Some((Self::Date, text.skip_year(at + 2)))
        } else if text.is(at, Role::Month) || text.is(at, Role::Weekday) {
            Some((Self::Date, at + 1))
        } else {
            None
        }
    }
}

struct Scanner<'a>(&'a Analysis);

impl Scanner<'_> {
    fn after_number(&self, at: usize) -> (Mask, usize) {
        let form = self.form(at);
        let after_scale = self.skip(at + 1, Role::Scale);
        if self.is(at + 1, Role::Percent) {
            (Mask::Percent, at + 2)
        } else if self.is(after_scale, Role::Currency) && !self.is_number(after_scale + 1) {
            (Mask::Money, after_scale + 1)
        } else if self.is(at + 1, Role::Clock) || digit_groups(form, &[':']) > 1 {
            (Mask::Time, self.skip(at + 1, Role::Clock))
        } else if self.is_month(at + 1) && form.bytes().filter(u8::is_ascii_digit).count() <= 2 {
            (Mask::Date, self.skip_year(at + 2))
        } else if form.len() >= 8 && digit_groups(form, &['/', '-', '.']) == 3 {
            (Mask::Date, at + 1)
        } else {
            (Mask::Number, after_scale)
        }
    }

    fn form(&self, at: usize) -> &str {
        self.0.sentence.tokens.get(at).map_or("", |token| &token.form)
    }

    fn is(&self, at: usize, role: Role) -> bool {
        self.0.words.get(at).is_some_and(|word| word.is(role))
    }

    fn is_number(&self, at: usize) -> bool {
        self.0.words.get(at).is_some_and(|word| word.shape == Shape::Number)
    }

    fn is_month(&self, at: usize) -> bool {
        self.is(at, Role::Month) || self.is(at, Role::MonthBesideNumber)
    }

    fn skip(&self, mut at: usize, role: Role) -> usize {
        while self.is(at, role) {
            at += 1;
        }
        at
    }

    fn skip_year(&self, at: usize) -> usize {
        let year = at + usize::from(self.form(at) == ",");
        let form = self.form(year);
        if form.len() == 4 && digit_groups(form, &[]) == 1 { year + 1 } else { at }
    }
}

/// How many runs of digits `separators` divide `form` into, or 0 if it holds anything else.
fn digit_groups(form: &str, separators: &[char]) -> usize {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    form.split(separators).try_fold(0, |count, group| is_digits(group).then_some(count + 1)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    #[test]
    fn finds_whole_expressions() {
        let english = Language::new("en").unwrap();
        for (text, expected) in [
            ("June 10, 2003, it rained", Some((Mask::Date, 4))),
            ("10 May 2003 was wet", Some((Mask::Date, 3))),
            ("Friday was wet", Some((Mask::Date, 1))),
            ("May we go", None),
            ("4 p.m. EDT is late", Some((Mask::Time, 3))),
            ("10:30 is late", Some((Mask::Time, 1))),
            ("4.4% more", Some((Mask::Percent, 2))),
            ("$2.5 billion more", Some((Mask::Money, 3))),
            ("19 cents more", Some((Mask::Money, 2))),
            ("38 passengers", Some((Mask::Number, 1))),
            ("$", None),
        ] {
            let analysis = Analysis::new(english.tokenizer.tokenize(text), &english);
            assert_eq!(Mask::find(&analysis, 0), expected, "{text}");
        }
    }
}
