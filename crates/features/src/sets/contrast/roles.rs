//! Words that both sentences have, but in each other's roles.

use samesay_abstractions::{Category, Pair, Role, Sense};
use samesay_depparse::{Pos, Relation, Token};

use super::cases::{Part, part_by_case, preposition};

/// Past this many displaced words, the sentences differ by more than a small change.
const MOST_WORDS: usize = 48;

/// Counts of matched words that changed roles.
#[derive(Default)]
pub(super) struct Exchanges {
    /// Two words stand in each other's surroundings.
    pub exchanged: usize,
    /// The same, but they are joined by `and` or `or`, so nothing changes.
    pub listed: usize,
    /// Two words have each other's prepositions.
    pub directions: usize,
    /// Who acts and who is acted on, passives undone, have changed places.
    pub subject_object: usize,
    pub voices: usize,
}

impl Exchanges {
    pub fn new(pair: &Pair<'_>) -> Self {
        let [a, b] = &pair.words().sides;
        let all = pair.alignment().links().map(|(i, link)| [i, link.to]);
        let is_person = |at: usize| matches!(pair.senses()[0][at], Some(Sense::Group(Category::Person, _)));
        let links: Vec<_> = all.filter(|&[i, j]| (a[i].is_content() && b[j].is_content()) || is_person(i)).collect();
        let passives = pair.sides.map(|side| side.passives());
        let is_turned =
            |&&[i, j]: &&[usize; 2]| a[i].token.pos == Pos::Verb && passives[0][a[i].index] != passives[1][b[j].index];
        let mut counts = Self { voices: links.iter().filter(is_turned).count(), ..Self::default() };

        let parts = |&[i, j]: &[usize; 2]| part(pair, &passives, 0, i).zip(part(pair, &passives, 1, j));
        counts.subject_object = crossed(links.iter().filter_map(parts)).count();
        let prepositions = |&[i, j]: &[usize; 2]| preposition(a, i).zip(preposition(b, j));
        counts.directions = crossed(links.iter().filter_map(prepositions)).count();

        // The second sentence reads as the first with the stretches at `one` and `other` exchanged.
        let runs: Vec<_> = links.chunk_by(|x, y| x[0] + 1 == y[0] && x[1] + 1 == y[1]).collect();
        let mut order: Vec<_> = (0..runs.len()).collect();
        order.sort_unstable_by_key(|&run| runs[run][0][1]);
        for (one, other) in exchanged_runs(&order, &runs, pair) {
            let last = runs[one][runs[one].len() - 1][0];
            let between = &a[last + 1..runs[other][0][0]];
            // A gap in the numbering of words is punctuation.
            let is_list =
                between.first().is_none_or(|next| next.word.is(Role::Conjunction) || next.index > a[last].index + 1);
            let is_plain = between.iter().all(|word| word.token.pos != Pos::Verb) && between.len() <= 6;
            *if is_list && is_plain { &mut counts.listed } else { &mut counts.exchanged } += 1;
        }
        counts
    }
}

/// Pairs of runs, in the first sentence's order, of which each stands after the word that the
/// other stood after, or before the word that the other stood before.
fn exchanged_runs(order: &[usize], runs: &[&[[usize; 2]]], pair: &Pair<'_>) -> Vec<(usize, usize)> {
    let words = &pair.words().sides;
    let around = |side: usize, run: usize| {
        let (first, last) = (runs[run][0][side], runs[run][runs[run].len() - 1][side]);
        [first.wrapping_sub(1), last + 1].map(|at| words[side].get(at).map(|word| word.lemma))
    };
    let displaced: Vec<_> = (0..runs.len()).filter(|&run| around(0, run) != around(1, run)).take(MOST_WORDS).collect();
    let rank = |run: usize| order.iter().position(|&other| other == run);
    let mut found = Vec::new();
    for (index, &one) in displaced.iter().enumerate() {
        let takes_place = |&&other: &&usize| {
            around(0, one) == around(1, other) && around(0, other) == around(1, one) && rank(other) < rank(one)
        };
        found.extend(displaced[index + 1..].iter().find(takes_place).map(|&other| (one, other)));
    }
    found
}

/// One item for each change from x to y that has a change from y to x after it.
fn crossed<T: Copy + PartialEq>(changes: impl Iterator<Item = (T, T)>) -> impl Iterator<Item = usize> {
    let changes: Vec<_> = changes.filter(|(from, to)| from != to).take(MOST_WORDS).collect();
    (0..changes.len()).filter(move |&at| changes[at + 1..].contains(&(changes[at].1, changes[at].0)))
}

/// By its case where the language marks one, else by the parse.
fn part(pair: &Pair<'_>, passives: &[Vec<bool>; 2], side: usize, at: usize) -> Option<Part> {
    let (words, tokens) = (&pair.words().sides[side], &pair.sides[side].sentence.tokens);
    let Token { relation, head, pos, .. } = words[at].token;
    let is_passive = head.is_some_and(|head| passives[side][head as usize]);
    let by_parse = || match relation {
        Relation::NsubjPass | Relation::Obj => Some(Part::Patient),
        Relation::Nsubj if is_passive => Some(Part::Patient),
        Relation::Nsubj | Relation::OblAgent => Some(Part::Agent),
        Relation::Obl if is_passive => Some(Part::Agent),
        Relation::Iobj => Some(Part::Recipient),
        Relation::Obl if head.is_some_and(|head| tokens[head as usize].pos == Pos::Verb) => Some(Part::Recipient),
        _ => None,
    };
    matches!(pos, Pos::Noun | Pos::Propn | Pos::Pron).then(|| part_by_case(words, at, is_passive).or_else(by_parse))?
}
