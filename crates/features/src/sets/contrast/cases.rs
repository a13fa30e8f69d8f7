//! Who does what to whom, where case endings and prepositions say it.

use samesay_abstractions::{PlainWord, Role};
use samesay_depparse::{Case, Pos};

/// A word's part in what its verb says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Agent,
    Patient,
    Recipient,
}

/// The part of the noun at `at`, whose verb may be passive, if its case shows it.
pub(super) fn part_by_case(words: &[PlainWord<'_>], at: usize, is_passive: bool) -> Option<Part> {
    match words[at].token.morphology.case.filter(|_| preposition(words, at).is_none())? {
        Case::Nom if is_passive => Some(Part::Patient),
        Case::Ins if is_passive => Some(Part::Agent),
        Case::Nom if is_second_nominative(words, at) => Some(Part::Patient),
        Case::Nom => Some(Part::Agent),
        Case::Acc => Some(Part::Patient),
        // An animate object is spelt as a genitive, and a negated verb may take one.
        Case::Gen if at == 0 || words[at - 1].token.pos == Pos::Verb => Some(Part::Patient),
        Case::Dat => Some(Part::Recipient),
        _ => None,
    }
}

/// Whether the noun stands in `nominative verb nominative`, with an ending that an accusative may have too. The order
/// of the words then decides.
fn is_second_nominative(words: &[PlainWord<'_>], at: usize) -> bool {
    let [.., subject, verb] = &words[..at] else { return false };
    subject.token.morphology.case == Some(Case::Nom)
        && verb.token.pos == Pos::Verb
        && !words[at].token.form.ends_with(['а', 'я'])
}

/// The preposition that opens the phrase of the noun at `at`.
pub(super) fn preposition(words: &[PlainWord<'_>], at: usize) -> Option<u64> {
    let is_inside = |word: &&PlainWord<'_>| {
        matches!(word.token.pos, Pos::Det | Pos::Adj | Pos::Num | Pos::Propn | Pos::Noun | Pos::Pron)
    };
    let opener = words[..at].iter().rev().take(5).find(|word| !is_inside(word))?;
    (!opener.is_content() && opener.token.pos != Pos::Aux && !opener.word.is(Role::Conjunction))
        .then_some(opener.lemma.0)
}
