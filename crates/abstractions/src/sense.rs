//! What the closed classes of a language mean: number words, and groups of words that say the same.

use std::collections::BTreeMap;

use foldhash::HashMap;
use samesay_depparse::Pos;
use serde::Deserialize;

use crate::{Language, PlainWord, Role, Shape, TokenId};

/// A closed class in which changing one group of words for another changes the meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// `must`, `may`.
    Modality,
    /// `all`, `some`, `always`, `only`.
    Quantifier,
    /// `why`, `when`.
    Question,
    /// `he`, `she`, `we`.
    Person,
    /// `before`, `after`, `with`, `without`, `from`, `to`, `because`, `although`.
    Relation,
    /// `km`, `miles`, `%`.
    Unit,
    /// Open-class words that the thesaurus does not know to be the same or opposite. Groups 0 and 1 are
    /// opposites, 2 and 3, and so on.
    Polar,
    /// `red`, `blue`: words that exclude each other, though the thesaurus calls them similar.
    Colour,
    /// Everyday synonyms that the thesaurus lacks. Different groups need not differ in meaning.
    Synonym,
    /// `really`, `please`: words that can be dropped.
    Filler,
}

/// The meaning of a word in a closed class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    /// A number, in digits or in words. A number of several words gives each of them its whole value.
    Number(f64),
    /// A number and a group of [`Category::Unit`] in one word, as in `12km`.
    Measure(f64, u16),
    /// One of a category's groups.
    Group(Category, u16),
    /// A negation word.
    Negation,
}

impl Sense {
    /// Equal for equal senses.
    pub fn id(self) -> TokenId {
        let (kind, value) = match self {
            // Rounding hides the difference between 1.1 × 10⁶ and 1,100,000.
            Self::Number(value) | Self::Measure(value, _) => (0, (value.to_bits().wrapping_add(1 << 7)) >> 8),
            Self::Negation => (1, 0),
            Self::Group(category, group) => (2 + category as u64, group.into()),
        };
        TokenId(kind).followed_by(TokenId(value))
    }

    /// Whether the language lists the two as opposites.
    pub fn opposes(self, other: Self) -> bool {
        matches!((self, other), (Self::Group(Category::Polar, a), Self::Group(Category::Polar, b)) if a ^ b == 1)
    }

    /// Whether the two differ in meaning, whatever a thesaurus says.
    pub fn excludes(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(_), Self::Number(_)) | (Self::Group(Category::Unit, _), Self::Group(Category::Unit, _)) => {
                self.id() != other.id()
            }
            _ => self.opposes(other),
        }
    }
}

/// A language's `[senses]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Senses {
    /// Whether `3,5` is three and a half.
    decimal_comma: bool,
    /// Prefixes that turn a word into its opposite.
    pub negative_prefixes: Vec<String>,
    /// Lemmas that negate the infinitive after them, as in `failed to win`.
    negating_verbs: Vec<String>,
    /// Values, each followed by its words.
    numbers: String,
    /// Groups of words with a bar between each two groups.
    groups: BTreeMap<Category, String>,
    #[serde(skip)]
    by_word: HashMap<TokenId, Sense>,
}

impl Senses {
    pub fn index(&mut self) {
        let mut value = 0.0;
        for item in self.numbers.split_whitespace() {
            match item.parse().ok().filter(|number: &f64| number.is_finite()) {
                Some(number) => value = number,
                None => drop(self.by_word.insert(TokenId::of(item), Sense::Number(value))),
            }
        }
        for (&category, groups) in &self.groups {
            for (words, group) in groups.split('|').zip(0..) {
                self.by_word
                    .extend(words.split_whitespace().map(|word| (TokenId::of(word), Sense::Group(category, group))));
            }
        }
    }

    /// The value of the digits that a token starts with, unless it is a time, a code or the like.
    fn digits(&self, form: &str) -> Option<Sense> {
        let number = form.trim_end_matches(|c: char| c.is_alphabetic() || c == '-');
        let suffix = &form[number.len()..];
        let is_ordinal = suffix.starts_with('-') || ["", "st", "nd", "rd", "th"].contains(&suffix);
        let plain = number.replace(',', if self.decimal_comma { "." } else { "" });
        // Longer ones are codes, which a float would round into each other.
        let value = plain.parse().ok().filter(|number: &f64| number.is_finite() && plain.len() <= 12)?;
        if is_ordinal {
            return Some(Sense::Number(value));
        }
        match self.by_word.get(&TokenId::of(&suffix.to_lowercase()))? {
            &Sense::Group(Category::Unit, unit) => Some(Sense::Measure(value, unit)),
            _ => None,
        }
    }
}

/// The sense of each of `words`, if it has one.
pub(crate) fn senses(words: &[PlainWord<'_>], language: &Language) -> Vec<Option<Sense>> {
    let table = &language.senses;
    let sense = |word: &PlainWord<'_>| match word.word.shape {
        Shape::Number => table.digits(&word.token.form),
        _ if word.word.is(Role::Negation) => Some(Sense::Negation),
        _ => table.by_word.get(&word.word.folded).or_else(|| table.by_word.get(&word.lemma)).copied(),
    };
    let mut senses: Vec<_> = words.iter().map(sense).collect();
    for (at, word) in words.iter().enumerate() {
        let follows_number = at > 0 && matches!(senses[at - 1], Some(Sense::Number(_)));
        let is_namesake = match senses[at] {
            // `I am`, but `7 am`.
            Some(Sense::Group(Category::Unit, _)) => word.word.is(Role::Function) && !follows_number,
            // `Bill`, `Brown`.
            Some(Sense::Group(Category::Colour | Category::Synonym | Category::Filler, _)) => word.is_name(),
            Some(Sense::Group(Category::Modality, _)) => word.is_time(),
            // The `to` of an infinitive.
            Some(Sense::Group(Category::Relation, _)) => word.token.pos == Pos::Part,
            // `no one`.
            Some(Sense::Number(1.0)) => at > 0 && word.token.pos == Pos::Pron,
            _ => false,
        };
        senses[at].take_if(|_| is_namesake);
        let takes_infinitive = words.get(at + 1).is_some_and(|next| next.token.pos == Pos::Part);
        if takes_infinitive && table.negating_verbs.iter().any(|verb| word.token.lemma == verb) {
            senses[at] = Some(Sense::Negation);
        }
    }
    let mut start = 0;
    while start < senses.len() {
        let (value, length) = compound_number(&senses[start..], &words[start..]);
        senses[start..start + length].fill(Some(Sense::Number(value)));
        start += length.max(1);
    }
    senses
}

/// The value and length of the number that the words start with: `two hundred five`, `2.5 million`.
fn compound_number(senses: &[Option<Sense>], words: &[PlainWord<'_>]) -> (f64, usize) {
    let (mut total, mut group, mut last, mut length) = (0.0, 0.0, f64::INFINITY, 0);
    for (sense, word) in senses.iter().zip(words) {
        let Some(Sense::Number(value)) = *sense else { break };
        if word.word.is(Role::Scale) && length > 0 && group > 0.0 {
            (total, group) = if value >= 1000.0 { (total + group * value, 0.0) } else { (total, group * value) };
        } else if length == 0
            || (word.word.shape != Shape::Number && last >= 20.0 && value < last && last % 10.0 == 0.0)
        {
            group += value;
        } else {
            break;
        }
        (last, length) = (value, length + 1);
    }
    (total + group, length)
}
