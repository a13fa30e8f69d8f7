//! The same words in another order or another construction.

use foldhash::{HashMap, HashSet};
use samesay_abstractions::{Match, Pair, PlainWord};
use samesay_depparse::{Pos, Relation};

/// The ways to modify a noun.
const MODIFIERS: [Relation; 4] = [Relation::Compound, Relation::Nmod, Relation::NmodPoss, Relation::Amod];

/// Two aligned content words, one from each sentence.
struct SureLink<'p, 'a> {
    words: [&'p PlainWord<'a>; 2],
    by: Match,
}

impl SureLink<'_, '_> {
    /// Whether a noun became a verb or an adjective of its family: `the arrest`, `arrested`.
    fn changes_class(&self) -> bool {
        let classes = self.words.map(|word| word.token.pos);
        self.by != Match::Same
            && classes.contains(&Pos::Noun)
            && (classes.contains(&Pos::Verb) || classes.contains(&Pos::Adj))
    }
}

/// The links between content words that each sentence has once, in the order of the first. A repeated word may have
/// the wrong partner.
fn sure_links<'p, 'a>(pair: &'p Pair<'a>) -> Vec<SureLink<'p, 'a>> {
    let [a, b] = &pair.words().sides;
    let mut counts = HashMap::default();
    for (side, words) in [a, b].into_iter().enumerate() {
        words.iter().for_each(|word| *counts.entry((side, word.lemma)).or_insert(0) += 1);
    }
    let is_sure = |side: usize, word: &PlainWord<'_>| word.is_content() && counts[&(side, word.lemma)] == 1;
    let links = pair.alignment().links().map(|(at, link)| SureLink { words: [&a[at], &b[link.to]], by: link.by });
    links.filter(|link| is_sure(0, link.words[0]) && is_sure(1, link.words[1])).collect()
}

/// Words that both sentences spell alike stand in another order.
pub(super) fn reordering(pair: &Pair<'_>) -> bool {
    !sure_links(pair).iter().filter(|link| link.by == Match::Same).map(|link| link.words[1].index).is_sorted()
}

/// A verb that both have is passive in one, and has an object in the other.
pub(super) fn change_of_voice(pair: &Pair<'_>) -> bool {
    let passives = pair.sides.map(|side| side.passives());
    let with_object = pair.sides.map(|side| {
        let objects = side.sentence.tokens.iter().filter(|token| token.relation == Relation::Obj);
        objects.filter_map(|token| Some(token.head? as usize)).collect::<HashSet<_>>()
    });
    let is_turned = |verbs: &SureLink<'_, '_>, passive: usize| {
        let (active, at) = (1 - passive, verbs.words.map(|verb| verb.index));
        passives[passive][at[passive]] && !passives[active][at[active]] && with_object[active].contains(&at[active])
    };
    let mut verbs =
        sure_links(pair).into_iter().filter(|link| link.words.iter().all(|word| word.token.pos == Pos::Verb));
    verbs.any(|verbs| is_turned(&verbs, 0) || is_turned(&verbs, 1))
}

/// Two words that depend on each other in both sentences do so in another construction, or a verb changes its voice.
pub(super) fn syntactic_synonymy(pair: &Pair<'_>) -> bool {
    let links = sure_links(pair);
    let by_first: HashMap<_, _> = links.iter().map(|link| (link.words[0].index, link)).collect();
    let is_reworked = |dependent: &SureLink<'_, '_>| {
        let head = dependent.words[0].token.head.and_then(|head| by_first.get(&(head as usize)));
        let Some(head) = head.filter(|head| are_joined(dependent.words[1], head.words[1])) else { return false };
        dependent.changes_class() || head.changes_class() || modifies_from_the_other_side(dependent, head)
    };
    links.iter().any(is_reworked) || change_of_voice(pair)
}

fn are_joined(one: &PlainWord<'_>, other: &PlainWord<'_>) -> bool {
    one.token.head == Some(other.index as u32) || other.token.head == Some(one.index as u32)
}

/// A word modifies a noun once from before it and once from after it: `oil prices`, `prices of oil`.
fn modifies_from_the_other_side(dependent: &SureLink<'_, '_>, head: &SureLink<'_, '_>) -> bool {
    let relations = dependent.words.map(|word| word.token.relation);
    let are_modifiers = relations.iter().all(|relation| MODIFIERS.contains(relation));
    let comes_first = |side: usize| dependent.words[side].index < head.words[side].index;
    are_modifiers
        && relations[0] != relations[1]
        && relations.contains(&Relation::Nmod)
        && comes_first(0) != comes_first(1)
}
