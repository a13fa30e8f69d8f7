//! Makes synonyms across a pair count as one token (Malakasiotis 2009, section 2.2).

use samesay_depparse::Pos;
use samesay_lexicon::{Entry, Thesaurus, WordClass};

use crate::{Analysis, Form, Language, Part, Term, View};

/// The thesaurus's class for a part of speech, or `None` for words that it does not list.
pub fn word_class(pos: Pos) -> Option<WordClass> {
    match pos {
        Pos::Noun => Some(WordClass::Noun),
        Pos::Verb => Some(WordClass::Verb),
        Pos::Adj => Some(WordClass::Adjective),
        Pos::Adv => Some(WordClass::Adverb),
        Pos::X => Some(WordClass::Any),
        _ => None,
    }
}

/// Rewrites words of the second sentence as their synonyms in the first. Only words that the other
/// sentence lacks take part, and each takes one partner, the earliest.
pub(crate) fn merge(terms: &mut [Vec<Term>; 2], sides: [&Analysis; 2], language: &Language, thesaurus: &Thesaurus) {
    let words = View { part: Part::All, form: Form::Token, ..View::ALL[0] }.of(terms);
    let mut occurs_in = vec![[false; 2]; words.alphabet()];
    for (side, symbols) in [words.a(), words.b()].into_iter().enumerate() {
        symbols.iter().for_each(|&symbol| occurs_in[symbol as usize][side] = true);
    }
    let mut unmatched = |side: usize, symbols: &[u32]| -> Vec<(usize, Entry)> {
        let entry = |(index, (term, &symbol)): (usize, (&Term, &u32))| {
            // Marking the word as seen leaves its later occurrences out.
            if std::mem::replace(&mut occurs_in[symbol as usize][1 - side], true) || term.tag == Pos::Num {
                return None;
            }
            let token = &sides[side].sentence.tokens[term.tokens.start];
            let class = word_class(token.pos)?;
            let entry = thesaurus.lookup(&token.lemma, class);
            Some((index, entry.or_else(|| thesaurus.lookup_form(&language.fold(&token.form), class))?))
        };
        terms[side].iter().zip(symbols).enumerate().filter_map(entry).collect()
    };
    let mut partners = unmatched(0, words.a());
    let wanting = if partners.is_empty() { Vec::new() } else { unmatched(1, words.b()) };

    let [first, second] = terms;
    for (index, entry) in wanting {
        let Some(found) = partners.iter().position(|&(_, other)| thesaurus.are_synonyms(entry, other)) else {
            continue;
        };
        let (partner, word) = (&first[partners.remove(found).0], second[index].word);
        for term in second.iter_mut().filter(|term| term.word == word) {
            *term = Term { tokens: term.tokens.clone(), ..partner.clone() };
        }
    }
}
