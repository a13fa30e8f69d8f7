//! Lemmas from a treebank's dictionary, and from its endings for unseen words.

use std::{cmp::Reverse, collections::BTreeMap};

use compact_str::CompactString;

use crate::{
    Pos, Token,
    dictionary::Dictionary,
    perceptron::mix,
    spelling::{ENDINGS, Spelling, without_last},
};

/// Words that must share an ending before it predicts anything.
const ENDING_SUPPORT: u32 = 3;
/// An ending's two rules share a dictionary value, 16 bits each; this one means no rule.
const NO_RULE: u32 = 0xffff;

/// Turns a form into its lemma.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Rule {
    /// Characters taken off the end.
    strip: usize,
    append: CompactString,
    keeps_case: bool,
}

impl Rule {
    fn between(form: &str, lemma: &str, pos: Pos) -> Rule {
        let capitalised = |word: &str| word.starts_with(char::is_uppercase);
        let keeps_case = pos == Pos::Propn || (capitalised(form) && capitalised(lemma));
        let (form, lower) = (form.to_lowercase(), lemma.to_lowercase());
        let shared = form.chars().zip(lower.chars()).take_while(|(a, b)| a == b).count();
        let append = lemma.chars().skip(shared).collect();
        Rule { strip: form.chars().count() - shared, append, keeps_case }
    }

    /// Whether it changes nothing but letter case.
    fn is_identity(&self) -> bool {
        self.strip == 0 && self.append.is_empty()
    }

    #[inline]
    fn apply(&self, form: &CompactString) -> CompactString {
        let mut lemma = if self.keeps_case { form.clone() } else { form.to_lowercase() };
        if !self.is_identity() {
            lemma.truncate(without_last(&lemma, self.strip).len());
            lemma.push_str(&self.append);
        }
        lemma
    }
}

fn word_key(word: &Spelling, pos: Pos) -> u64 {
    mix(word.word, pos as u64)
}

/// The keys of the endings that are shorter than the word, with their lengths, longest first.
fn ending_keys(word: &Spelling, pos: Pos) -> impl Iterator<Item = (usize, u64)> {
    (0..=ENDINGS.min(word.length.saturating_sub(2) as usize)).rev().map(move |length| {
        let ending = length.checked_sub(1).map_or(0, |index| word.endings[index]);
        (length, mix(mix(pos as u64, 1), ending.into()))
    })
}

type Votes = BTreeMap<u64, BTreeMap<Rule, u32>>;

/// Rules from the most voted for to the least.
fn ranked(votes: &BTreeMap<Rule, u32>) -> Vec<&Rule> {
    let mut rules: Vec<&Rule> = votes.keys().collect();
    rules.sort_by_key(|&rule| Reverse(votes[rule]));
    rules
}

pub(crate) struct Lemmatizer {
    /// From a word and tag to a rule, and from an ending and tag to two.
    pub(crate) dictionary: Dictionary,
    rules: Vec<Rule>,
}

impl Lemmatizer {
    pub(crate) fn train<'a>(tokens: impl Iterator<Item = &'a Token>) -> Self {
        let (mut words, mut endings, mut lemmas) = (Votes::new(), Votes::new(), BTreeMap::new());
        for token in tokens {
            let (form, pos) = (Spelling::of(&token.form), token.pos);
            let rule = Rule::between(&token.form, &token.lemma, pos);
            let votes = words.entry(word_key(&form, pos)).or_default();
            // Unseen words behave like word types, not like the frequent words.
            if votes.is_empty() {
                for (_, key) in ending_keys(&form, pos).filter(|&(length, _)| length >= rule.strip) {
                    *endings.entry(key).or_default().entry(rule.clone()).or_default() += 1;
                }
                let unchanged = Rule::between(&token.lemma, &token.lemma, pos);
                lemmas.insert(word_key(&Spelling::of(&token.lemma), pos), unchanged);
            }
            *votes.entry(rule).or_default() += 1;
        }
        let (mut rules, mut ids) = (Vec::new(), BTreeMap::new());
        let mut id = |rule: &Rule| {
            *ids.entry(rule.clone()).or_insert_with(|| {
                rules.push(rule.clone());
                rules.len() as u32 - 1
            })
        };
        let mut entries = BTreeMap::new();
        for (&key, votes) in &endings {
            if votes.values().sum::<u32>() >= ENDING_SUPPORT {
                let ranked = ranked(votes);
                let [first, second] = [0, 1].map(|n| ranked.get(n).map_or(NO_RULE, |rule| id(rule)));
                entries.insert(key, second.min(NO_RULE) << 16 | first.min(NO_RULE));
            }
        }
        entries.extend(lemmas.iter().map(|(&key, rule)| (key, id(rule))));
        entries.extend(words.iter().map(|(&key, votes)| (key, id(ranked(votes)[0]))));
        Lemmatizer { dictionary: Dictionary::new(&entries), rules }
    }

    /// Takes the rules as [`Self::rules_text`] wrote them.
    pub(crate) fn from_parts(dictionary: Dictionary, rules: &[u8]) -> Option<Self> {
        let rule = |line: &str| {
            let (keeps_case, rest) = line.split_once(' ')?;
            let (strip, append) = rest.split_once(' ')?;
            let (strip, keeps_case) = (strip.parse().ok()?, keeps_case.parse().ok()?);
            Some(Rule { strip, append: append.into(), keeps_case })
        };
        let rules = str::from_utf8(rules).ok()?.lines().map(rule).collect::<Option<_>>()?;
        Some(Lemmatizer { dictionary, rules })
    }

    pub(crate) fn rules_text(&self) -> String {
        let line = |rule: &Rule| format!("{} {} {}\n", rule.keeps_case, rule.strip, rule.append);
        self.rules.iter().map(line).collect()
    }

    #[inline]
    pub(crate) fn lemma(&self, form: &CompactString, word: &Spelling, pos: Pos) -> CompactString {
        if !word.has_letter {
            return form.clone();
        }
        match self.dictionary.get(word_key(word, pos)).and_then(|id| self.rules.get(id as usize)) {
            Some(rule) if rule.is_identity() && !word.has_capital => form.clone(),
            Some(rule) => rule.apply(form),
            None => self.guess(form, word, pos).unwrap_or_else(|| form.clone()),
        }
    }

    /// Prefers a rule that leads to a known word, else takes the longest ending's first rule.
    /// A name takes only the rule that most names follow: `Jones` is not the plural of `Jone`.
    fn guess(&self, form: &CompactString, word: &Spelling, pos: Pos) -> Option<CompactString> {
        let mut lemmas = ending_keys(word, pos)
            .filter(|&(length, _)| pos != Pos::Propn || length == 0)
            .filter_map(|(_, key)| self.dictionary.get(key))
            .flat_map(|ids| [ids & NO_RULE, ids >> 16])
            .filter(|&id| id != NO_RULE)
            .filter_map(|id| Some(self.rules.get(id as usize)?.apply(form)));
        let is_known = |lemma: &CompactString| {
            let id = self.dictionary.get(word_key(&Spelling::of(lemma), pos));
            let rule = id.and_then(|id| self.rules.get(id as usize));
            rule.is_some_and(Rule::is_identity)
        };
        let first = lemmas.next()?;
        if pos == Pos::Propn || is_known(&first) {
            return Some(first);
        }
        Some(lemmas.find(is_known).unwrap_or(first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unseen_words_follow_their_endings_and_known_lemmas() {
        let pairs = "went:go walked:walk jumped:jump played:play liked:like hope:hope \
                     читала:читать знала:знать ждала:ждать";
        let token = |pair: &str| {
            let (form, lemma) = pair.split_once(':').unwrap();
            Token { lemma: lemma.into(), pos: Pos::Verb, ..Token::new(form, true) }
        };
        let tokens: Vec<Token> = pairs.split(' ').map(token).collect();
        let lemmatizer = Lemmatizer::train(tokens.iter());
        let cases = [("Went", "go"), ("melted", "melt"), ("hoped", "hope"), ("Играла", "играть")];
        for (form, lemma) in cases {
            assert_eq!(lemmatizer.lemma(&form.into(), &Spelling::of(form), Pos::Verb), lemma);
        }
    }
}
