//! Who does what to whom, where case endings say it.

use samesay_abstractions::PlainWord;
use samesay_depparse::{Case, Pos};

use super::roles::{Part, preposition};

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
