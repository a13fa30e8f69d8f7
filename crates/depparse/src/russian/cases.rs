//! Chooses each tagged word's case among those that its ending allows, from left to right.

use super::{
    lesson::Lesson,
    readings::{Entry, Reading, favourite},
};
use crate::{
    Case, Pos,
    perceptron::{Classes, Perceptron, Schedule, Weights, features},
};

/// No case, then the six cases, rounded up to a power of two.
pub(super) const CLASSES: usize = 8;

const SCHEDULE: Schedule = Schedule { rounds: 3, epochs: 5, margin: 20, dropout: 32, patience: 0, rows: 1 << 15 };
/// How many words ahead a clause's verb and subject are looked for.
const REACH: usize = 8;

pub(super) fn train(lessons: &[&Lesson], seed: u64) -> Weights<CLASSES> {
    let tokens = lessons.iter().map(|(entries, _)| entries.len()).sum();
    Perceptron::new(SCHEDULE, tokens, seed).train(lessons.len(), |perceptron, lesson| {
        let (entries, gold) = lessons[lesson];
        let tagged = entries.iter().zip(*gold).map(|(entry, token)| entry.likeliest(token.pos));
        walk(entries, tagged.collect(), |at, features, allowed| {
            let truth = gold[at].morphology.case.map_or(0, |case| case as u8 + 1);
            match allowed & 1 << truth {
                0 => entries[at].likeliest(gold[at].pos).grammar.case.into(),
                right => perceptron.learn(features, allowed, right),
            }
        });
    })
}

/// Replaces each reading by the likeliest with the same tag and the chosen case.
pub(super) fn predict<'a>(
    weights: &Weights<CLASSES>,
    entries: &'a [Entry],
    readings: Vec<&'a Reading>,
) -> Vec<&'a Reading> {
    walk(entries, readings, |_, features, allowed| weights.predict(features, allowed))
}

fn is_nominal(reading: &Reading) -> bool {
    matches!(reading.pos, Pos::Noun | Pos::Propn | Pos::Pron)
}

/// What the clause has shown so far.
#[derive(Default)]
struct Clause<'a> {
    /// The preposition that waits for its noun.
    preposition: u32,
    verb: Option<&'a Reading>,
    has_subject: bool,
    has_object: bool,
    /// The latest case, which a list goes on in.
    latest_case: u8,
}

impl<'a> Clause<'a> {
    fn add(&mut self, reading: &'a Reading) {
        let case = reading.morphology.case;
        match reading.pos {
            Pos::Adp => self.preposition = reading.lemma_id(),
            Pos::Verb | Pos::Aux if case.is_none() => {
                (self.verb, self.preposition, self.has_object) = (Some(reading), 0, false);
            }
            Pos::Punct | Pos::Sconj if reading.lemma != "\"" => {
                *self = Clause { latest_case: self.latest_case, ..Clause::default() };
            }
            _ if is_nominal(reading) => {
                self.has_subject |= case == Some(Case::Nom);
                self.has_object |= case == Some(Case::Acc) && self.preposition == 0;
                self.preposition = 0;
            }
            _ => {}
        }
        self.latest_case = case.map_or(self.latest_case, |_| reading.grammar.case);
    }
}

fn walk<'a>(
    entries: &'a [Entry],
    mut readings: Vec<&'a Reading>,
    mut choose: impl FnMut(usize, &[u32], Classes) -> usize,
) -> Vec<&'a Reading> {
    let mut clause = Clause::default();
    for (at, entry) in entries.iter().enumerate() {
        let (pos, cases) = (readings[at].pos, readings[at].grammar.cases);
        if cases.count_ones() > 1 {
            let case = choose(at, &features(entry, &readings, at, &clause), cases.into());
            let chosen = entry.tagged(pos).find(|r| usize::from(r.grammar.case) == case);
            readings[at] = chosen.unwrap_or(readings[at]);
        }
        clause.add(readings[at]);
    }
    readings
}

fn features(entry: &Entry, readings: &[&Reading], at: usize, clause: &Clause) -> [u32; 24] {
    let w = readings[at];
    let (tag, cases, kind) = (w.pos as u8, w.grammar.cases, w.grammar.kind);
    let likeliest = favourite(entry.tagged(w.pos).map(|r| (r.grammar.case, r.share)));
    let near = |offset| readings.get(at.wrapping_add_signed(offset));
    let [t2, t1, n1, n2] = [-2, -1, 1, 2].map(|step| near(step).map_or(0, |r| r.pos as u8 + 1));
    let (p1, c1, fits) = near(-1).map_or((0, 0, false), |before| {
        let fits = before.grammar.slots & w.grammar.possible_slots != 0;
        (before.lemma_id(), before.grammar.case, fits)
    });
    let (next, shared) = near(1).map_or((0, 0), |next| (next.lemma_id(), w.shared_cases(next)));
    let ahead = || readings[at + 1..].iter().take(REACH).take_while(|r| r.pos != Pos::Punct);
    let noun = ahead().find(|r| is_nominal(r));
    let (noun_cases, noun_case) = noun.map_or((0, 0), |r| (w.shared_cases(r), r.grammar.case));
    let has_rival = ahead().any(|r| is_nominal(r) && r.grammar.cases == 2 << Case::Nom as u8);
    let verb = |verb: &Reading| (verb.grammar.kind, w.shared_cases(verb));
    let (later_kind, later_fits) = ahead().find(|r| r.pos == Pos::Verb).map_or((0, 0), |r| verb(r));
    let (verb_kind, verb_fits) = clause.verb.map_or((0, 0), verb);
    let (verb_id, preposition) = (clause.verb.map_or(0, Reading::lemma_id), clause.preposition);
    let roles = [clause.has_subject, clause.has_object, preposition != 0, clause.verb.is_some()];
    let roles = roles.into_iter().fold(0u8, |bits, role| bits << 1 | u8::from(role));
    features![
        [likeliest],
        [cases, tag],
        [entry.id()],
        [preposition],
        [preposition, cases],
        [preposition, verb_id],
        [preposition, w.lemma_id()],
        [p1],
        [t1, tag],
        [t1, c1, fits],
        [t1, c1, tag, cases],
        [t1, t2, clause.latest_case],
        [near(-1).map_or(0, |before| before.grammar.kind), t1, kind],
        [next],
        [n1, n2, tag],
        [shared, tag, n1],
        [noun_cases, is_nominal(w)],
        [noun_case, is_nominal(w), noun_cases != 0],
        [roles, kind],
        [roles, verb_kind, verb_fits],
        [roles, verb_id],
        [roles, later_kind, later_fits],
        [roles, has_rival, later_kind != 0],
        [roles, t1, cases],
    ]
}
