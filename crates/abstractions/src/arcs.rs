//! Grammatical relations as the first paper compares them (section 2.3).

use samesay_depparse::TopLevel;

use crate::{Analysis, Term, TokenId};

/// A dependency between two words, with its top-level label and without its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arc(pub TokenId);

impl Arc {
    /// The same arc whichever of the two words is the head.
    pub fn new(label: TopLevel, one: TokenId, other: TokenId) -> Self {
        Self(TokenId(label as u64).followed_by(one.min(other)).followed_by(one.max(other)))
    }

    /// The arcs between terms. Arcs to punctuation and arcs inside a masked expression are none.
    pub(crate) fn all(analysis: &Analysis, terms: &[Term]) -> Vec<Self> {
        let tokens = &analysis.sentence.tokens;
        let mut term_of = vec![None; tokens.len()];
        for term in terms {
            term_of[term.tokens.clone()].fill(Some(term));
        }
        let mut arcs = Vec::with_capacity(terms.len());
        arcs.extend(tokens.iter().zip(&term_of).filter_map(|(token, &dependent)| {
            let (dependent, head) = (dependent?, (*term_of.get(token.head? as usize)?)?);
            let label = token.relation.top_level();
            (label != TopLevel::Punct && head.tokens != dependent.tokens)
                .then(|| Self::new(label, head.word, dependent.word))
        }));
        arcs
    }
}
