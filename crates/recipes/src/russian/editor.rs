//! Makes labelled pairs by stacking edits on real sentences.

use std::collections::BTreeMap;

use samesay_depparse::{Builtin, Depth, Pos, Sentence, Token};

use super::inflection::in_form_of;
use super::{clauses, phrases, words};
use crate::Row;
use crate::sampling::Random;

type Edit = fn(&Sentence, &mut Editor) -> Option<String>;

/// Edits that keep the meaning, each with the most pairs that it makes.
const REWORDINGS: &[(Edit, usize)] = &[
    (words::respell, 700),
    (words::synonym, 2200),
    (clauses::reorder, 1800),
    (clauses::front_object, 800),
    (clauses::turn_passive, 1000),
    (clauses::swap_conjuncts, 500),
];
/// Edits that change it.
const FLIPS: &[(Edit, usize)] = &[
    (words::negate, 1100),
    (words::change_number, 500),
    (words::change_name, 900),
    (words::change_word, 2000),
    (words::change_preposition, 500),
    (words::antonym, 900),
    (clauses::swap_roles, 1300),
    (clauses::turn_passive_wrongly, 400),
    (clauses::swap_directions, 250),
];
/// Pairs of each label for each choice of planted phrases.
const PLANTED: usize = 110;
const REPORTED: usize = 500;
/// The share of pairs that get a rewording on top, whatever their label, so that overlap alone decides nothing.
const STACKED: f64 = 0.4;

/// What edits draw on.
pub struct Editor {
    pub random: Random,
    /// The sorted lemmas of the sentences, by part of speech.
    pub lemmas: BTreeMap<u8, Vec<String>>,
    parser: Builtin,
}

impl Editor {
    pub fn new(sentences: &[Sentence], random: Random) -> Self {
        let mut lemmas = BTreeMap::<_, Vec<_>>::new();
        let tokens = sentences.iter().flat_map(|sentence| &sentence.tokens);
        for token in tokens.filter(|token| words::is_open(token) || token.pos == Pos::Propn) {
            lemmas.entry(token.pos as u8).or_default().push(token.lemma.to_string());
        }
        lemmas.values_mut().for_each(|lemmas| lemmas.sort_unstable());
        Self { random, lemmas, parser: Builtin::russian() }
    }

    /// Another word in the token's form, drawn by its frequency.
    pub fn stranger(&mut self, token: &Token) -> Option<String> {
        let lemmas = self.lemmas.get(&(token.pos as u8))?;
        let lemma = &lemmas[self.random.below(lemmas.len())];
        in_form_of(token, lemma).filter(|_| token.lemma != *lemma)
    }

    /// All the edited pairs.
    pub fn rows(&mut self, sentences: &[Sentence]) -> Vec<Row> {
        let mut rows = Vec::new();
        for (edits, same) in [(REWORDINGS, true), (FLIPS, false)] {
            for &(edit, count) in edits {
                rows.extend(self.draw(sentences, count, |sentence, editor| {
                    let edited = edit(sentence, editor).filter(|edited| *edited != sentence.text)?;
                    // Half of the time the source takes the rewording, as its parse is the surer one.
                    Some(if editor.random.chance(0.5) {
                        (editor.perhaps_reworded(sentence).text, edited, same)
                    } else {
                        (sentence.text.clone(), editor.perhaps_reworded(&editor.parse(&edited)).text, same)
                    })
                }));
            }
        }
        for same in [true, false] {
            for &(place, choice) in phrases::CHOICES {
                rows.extend(self.draw(sentences, PLANTED, |sentence, editor| {
                    let [a, b] = phrases::wordings(choice, same, &mut editor.random)?;
                    let other = editor.perhaps_reworded(sentence);
                    Some((phrases::plant(sentence, place, a)?, phrases::plant(&other, place, b)?, same))
                }));
            }
            rows.extend(self.draw(sentences, REPORTED, |sentence, editor| {
                let other = if same { editor.perhaps_reworded(sentence) } else { editor.flipped(sentence)? };
                let [a, b] = phrases::reported([sentence, &other], &mut editor.random)?;
                Some((a, b, same))
            }));
        }
        rows
    }

    /// The sentence after one edit that changes its meaning, if the one drawn applies.
    pub fn flipped(&mut self, sentence: &Sentence) -> Option<Sentence> {
        let (edit, _) = self.random.pick(FLIPS)?;
        edit(sentence, self).filter(|text| *text != sentence.text).map(|text| self.parse(&text))
    }

    pub fn parse(&self, text: &str) -> Sentence {
        self.parser.annotate_one(text, Depth::Parse)
    }

    fn perhaps_reworded(&mut self, sentence: &Sentence) -> Sentence {
        let tries = if self.random.chance(STACKED) { REWORDINGS.len() } else { 0 };
        let text = self.random.sample(REWORDINGS, tries).into_iter().find_map(|(edit, _)| edit(sentence, self));
        text.map_or_else(|| sentence.clone(), |text| self.parse(&text))
    }

    fn draw(
        &mut self,
        from: &[Sentence],
        count: usize,
        make: impl Fn(&Sentence, &mut Self) -> Option<Row>,
    ) -> Vec<Row> {
        self.random
            .sample(from, from.len())
            .into_iter()
            .filter_map(|sentence| make(sentence, self))
            .take(count)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roles_follow_the_endings() {
        let mut editor = Editor::new(&[], Random::new(1));
        let sentence = editor.parse("Учитель встретил девушку.");
        let mut edited = |edit: Edit| edit(&sentence, &mut editor).unwrap().replace('ё', "е");
        assert_eq!(edited(clauses::front_object), "Девушку встретил учитель.");
        assert_eq!(edited(clauses::turn_passive).replace("была ", ""), "Девушка встречена учителем.");
        let swapped = edited(clauses::swap_roles);
        assert!(["Девушка встретила учителя.", "Учителя встретила девушка."].contains(&&*swapped), "{swapped}");
    }
}
