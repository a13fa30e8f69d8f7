//! The treebank's words and phrases, and the words that WordNet relates to them.

use std::collections::BTreeMap;

use samesay_depparse::{Pos, Relation, Sentence, Token};
use samesay_lexicon::{Entry, Thesaurus, WordClass};

use crate::editing::{children, phrase, text_of};

/// A form of a word other than its lemma.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Inflection {
    S,
    Ing,
    Past,
    Participle,
}

/// How a replacement is related to the word that it replaces.
#[derive(Clone, Copy)]
pub(super) enum Kinship {
    Synonym,
    /// A hypernym or a similar adjective.
    Near,
    Antonym,
    Sibling,
    /// Any word of its class.
    Unrelated,
}

#[derive(Default)]
pub(super) struct Vocabulary<'a> {
    forms: BTreeMap<(&'a str, Inflection), &'a str>,
    /// The lemmas of each part of speech, with their entries.
    lemmas: BTreeMap<u8, BTreeMap<&'a str, Entry>>,
    pub names: Vec<&'a str>,
    /// Short phrases such as `the old bridge`.
    pub noun_phrases: Vec<String>,
    /// The lemmas of verbs that had an object.
    pub transitives: Vec<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(treebank: &'a [Sentence]) -> Self {
        let mut known = Self::default();
        for sentence in treebank {
            for (at, token) in sentence.tokens.iter().enumerate() {
                let is_lower = token.form.chars().all(|c| c.is_ascii_lowercase());
                if let Some(entry) = entry(token).filter(|_| is_lower) {
                    known.lemmas.entry(token.pos as u8).or_default().insert(&token.lemma, entry);
                    known.forms.extend(inflection(sentence, at).map(|kind| ((&*token.lemma, kind), &*token.form)));
                }
                match token.pos {
                    Pos::Propn if !is_lower && token.form.chars().all(char::is_alphabetic) => {
                        known.names.push(&token.form)
                    }
                    Pos::Verb if children(sentence, at, Relation::Obj).next().is_some() => {
                        known.transitives.push(&token.lemma)
                    }
                    Pos::Noun if is_lower => {
                        let short = phrase(sentence, at).filter(|span| span.len() <= 3 && span.end == at + 1);
                        let text = short.map(|span| text_of(sentence, span));
                        known
                            .noun_phrases
                            .extend(text.filter(|text| text.starts_with("the ") || text.starts_with("a ")));
                    }
                    _ => {}
                }
            }
        }
        for list in [&mut known.names, &mut known.transitives] {
            list.sort_unstable();
            list.dedup();
        }
        known
    }

    /// A form that the treebank has.
    pub fn inflect(&self, lemma: &'a str, inflection: Option<Inflection>) -> Option<&'a str> {
        inflection.map_or(Some(lemma), |kind| self.forms.get(&(lemma, kind)).copied())
    }

    /// The words that are so related to the commonest sense of the token at `at`, in its form.
    pub fn relatives(&self, sentence: &Sentence, at: usize, kinship: Kinship) -> Vec<&'a str> {
        let (wordnet, token) = (Thesaurus::wordnet(), &sentence.tokens[at]);
        let (Some(own), Some(lemmas)) = (entry(token), self.lemmas.get(&(token.pos as u8))) else { return Vec::new() };
        let sense = |entry| wordnet.synsets(entry).take(1);
        let parents = |entry| sense(entry).flat_map(|sense| wordnet.hypernyms(sense));
        let others = lemmas.values().copied().filter(|&other| !wordnet.are_synonyms(own, other));
        let related: Vec<_> = match kinship {
            Kinship::Synonym => sense(own).flat_map(|sense| wordnet.members(sense)).collect(),
            Kinship::Near => {
                let similar = sense(own).flat_map(|sense| wordnet.similar(sense));
                parents(own).chain(similar).flat_map(|sense| wordnet.members(sense)).collect()
            }
            Kinship::Antonym => wordnet.antonyms(own).collect(),
            Kinship::Sibling => {
                let parent = parents(own).next();
                others.filter(|&other| parent.is_some() && parents(other).next() == parent).collect()
            }
            Kinship::Unrelated => others.collect(),
        };
        let common = related
            .into_iter()
            .filter(|&other| other != own)
            .filter_map(|other| lemmas.get_key_value(wordnet.lemma(other)));
        let inflection = inflection(sentence, at);
        common.filter_map(|(lemma, _)| self.inflect(lemma, inflection)).collect()
    }
}

fn entry(token: &Token) -> Option<Entry> {
    let class = match token.pos {
        Pos::Noun => WordClass::Noun,
        Pos::Verb if !["be", "have", "do"].contains(&&*token.lemma) => WordClass::Verb,
        Pos::Adj => WordClass::Adjective,
        Pos::Adv => WordClass::Adverb,
        _ => return None,
    };
    Thesaurus::wordnet().lookup(&token.lemma, class)
}

/// `None` for a lemma, and for the degrees of an adjective.
pub(super) fn inflection(sentence: &Sentence, at: usize) -> Option<Inflection> {
    let Token { form, lemma, pos, .. } = &sentence.tokens[at];
    let has_auxiliary =
        || [Relation::Aux, Relation::AuxPass].iter().any(|&aux| children(sentence, at, aux).next().is_some());
    match pos {
        _ if form.eq_ignore_ascii_case(lemma) => None,
        Pos::Noun => Some(Inflection::S),
        Pos::Verb if form.ends_with('s') => Some(Inflection::S),
        Pos::Verb if form.ends_with("ing") => Some(Inflection::Ing),
        Pos::Verb if has_auxiliary() => Some(Inflection::Participle),
        Pos::Verb => Some(Inflection::Past),
        _ => None,
    }
}
