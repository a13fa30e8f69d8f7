//! Makes synonyms across a pair count as one token (Malakasiotis 2009, section 2.2).

use samesay_depparse::{Pos, Token};
use samesay_lexicon::{Entry, Sketch, Thesaurus, WordClass};

use crate::{Analysis, Language, Term, View};

/// The thesaurus's entry for a token, by its lemma or else by its form.
pub(crate) fn entry(token: &Token, language: &Language, thesaurus: &Thesaurus) -> Option<Entry> {
    let class = match token.pos {
        Pos::Noun => WordClass::Noun,
        Pos::Verb => WordClass::Verb,
        Pos::Adj => WordClass::Adjective,
        Pos::Adv => WordClass::Adverb,
        Pos::X => WordClass::Any,
        _ => return None,
    };
    thesaurus.lookup(&token.lemma, class).or_else(|| thesaurus.lookup_form(&language.fold(&token.form), class))
}

/// Rewrites words of the second sentence as their synonyms in the first. Only words that the other
/// sentence lacks take part, and each takes one partner, the earliest.
pub(crate) fn merge(terms: &mut [Vec<Term>; 2], sides: [&Analysis; 2], language: &Language, thesaurus: &Thesaurus) {
    let words = View::ALL[0].of(terms);
    let (mut shared, mut seen) = (words.shared(), vec![false; words.alphabet()]);
    let [mut partners, wanting] = [(0, words.a()), (1, words.b())].map(|(side, symbols)| {
        let mut unmatched = Vec::new();
        for (index, (term, &symbol)) in terms[side].iter().zip(symbols).enumerate() {
            let is_first = shared.next() == Some(false) && !std::mem::replace(&mut seen[symbol as usize], true);
            // A masked expression has the tag of a number.
            if is_first && term.tag != Pos::Num {
                let token = &sides[side].sentence.tokens[term.tokens.start];
                unmatched.extend(entry(token, language, thesaurus).map(|entry| (index, Sketch::new(thesaurus, entry))));
            }
        }
        unmatched
    });

    let [first, second] = terms;
    for (index, entry) in wanting {
        let Some(found) = partners.iter().position(|(_, other)| entry.is_synonym(other, thesaurus)) else {
            continue;
        };
        let (partner, word) = (&first[partners.remove(found).0], second[index].word);
        for term in second.iter_mut().filter(|term| term.word == word) {
            *term = Term { tokens: term.tokens.clone(), ..partner.clone() };
        }
    }
}
