//! Chooses each word's tag among those that the dictionary allows, from left to right.

use super::{
    lesson::Lesson,
    readings::{Entry, Reading},
};
use crate::{
    Pos,
    lexicon::TAGS,
    perceptron::{Classes, Perceptron, Schedule, Weights, features},
};

pub(super) const CLASSES: usize = TAGS;

const SCHEDULE: Schedule = Schedule { rounds: 3, epochs: 5, margin: 20, dropout: 32, patience: 0, rows: 1 << 14 };

pub(super) fn train(lessons: &[&Lesson], seed: u64) -> Weights<CLASSES> {
    let tokens = lessons.iter().map(|(entries, _)| entries.len()).sum();
    Perceptron::new(SCHEDULE, tokens, seed).train(lessons.len(), |perceptron, lesson| {
        let (entries, gold) = lessons[lesson];
        walk(entries, |at, features, allowed| match allowed & 1 << gold[at].pos as u8 {
            0 => entries[at].readings[0].pos as usize,
            right => perceptron.learn(features, allowed, right),
        });
    })
}

/// The likeliest reading with the chosen tag, for each word.
pub(super) fn predict<'a>(weights: &Weights<CLASSES>, entries: &'a [Entry]) -> Vec<&'a Reading> {
    walk(entries, |_, features, allowed| weights.predict(features, allowed))
}

fn walk(entries: &[Entry], mut choose: impl FnMut(usize, &[u32], Classes) -> usize) -> Vec<&Reading> {
    let mut chosen: Vec<&Reading> = Vec::with_capacity(entries.len());
    let mut has_verb = false;
    for (at, w) in entries.iter().enumerate() {
        let allowed = w.tags & ((1 << CLASSES) - 1);
        let mut reading = &w.readings[0];
        if allowed.count_ones() > 1 {
            let behind = |back: usize| chosen.get(at.wrapping_sub(back));
            let [t1, t2] = [1, 2].map(|back| behind(back).map_or(0, |r| r.pos as u8 + 1));
            let ahead = |step: usize| entries.get(at + step);
            let [n1, n2] = [1, 2].map(|step| ahead(step).map_or(0, |next| next.readings[0].pos as u8 + 1));
            let (p1, next) = (behind(1).map_or(0, |r| r.lemma_id()), ahead(1));
            let (next_id, next_case) = next.map_or((0, 0), |n| (n.id(), n.readings[0].grammar.case));
            let modifier = w.tagged(Pos::Det).chain(w.tagged(Pos::Adj)).next();
            let agreement =
                (modifier.zip(next)).map_or(0, |(ours, next)| ours.grammar.agreement(&next.readings[0].grammar));
            let (id, shape) = (w.id(), w.spelling.shape);
            let features = features![
                [w.favourite],
                [w.favourite, w.tags],
                [w.favourite, shape, at == 0],
                [id],
                [id, t1],
                [id, n1],
                [id, p1],
                [id, next_id],
                [id, agreement],
                [w.spelling.endings[1], w.tags],
                [w.tags, t1],
                [w.tags, n1, next_case],
                [t1, t2],
                [t1, n1],
                [n1, n2],
                [n1, agreement],
                [p1],
                [next_id],
                [has_verb, w.tags],
                [shape, t1, next.map_or(0, |next| next.spelling.shape)],
            ];
            reading = w.likeliest(Pos::ALL[choose(at, &features, allowed)]);
        }
        has_verb = reading.pos == Pos::Verb || (has_verb && reading.pos != Pos::Punct);
        chosen.push(reading);
    }
    chosen
}
