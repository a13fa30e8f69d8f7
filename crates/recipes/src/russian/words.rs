//! Edits of single words.

use samesay_depparse::{Pos, Sentence, Token};
use samesay_lexicon::{Thesaurus, WordClass};

use super::Editor;
use super::inflection::in_form_of;
use crate::editing::splice;

const PREPOSITIONS: [(&str, &str); 10] = [
    ("в", "из"),
    ("из", "в"),
    ("с", "без"),
    ("без", "с"),
    ("до", "после"),
    ("после", "до"),
    ("за", "против"),
    ("на", "под"),
    ("к", "от"),
    ("для", "против"),
];

/// Replaces one of the words for which `new` has a replacement.
fn replace(sentence: &Sentence, editor: &mut Editor, new: fn(&Token, &mut Editor) -> Option<String>) -> Option<String> {
    let places = editor.random.sample(0..sentence.tokens.len(), usize::MAX);
    let (at, word) = places.into_iter().find_map(|at| Some((at, new(&sentence.tokens[at], editor)?)))?;
    splice(sentence, &[(at..at + 1, &word)])
}

/// Whether the token is a notional word, but no name or number.
pub fn is_open(token: &Token) -> bool {
    matches!(token.pos, Pos::Noun | Pos::Verb | Pos::Adj | Pos::Adv) && token.form.chars().all(char::is_alphabetic)
}

/// Adds `не` before a predicate, or takes one away.
pub fn negate(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let tokens = &sentence.tokens;
    if let Some(at) = tokens.iter().position(|token| token.lemma == "не") {
        return splice(sentence, &[(at..at + 1, "")]);
    }
    let at =
        editor.random.pick((0..tokens.len()).filter(|&at| tokens[at].pos == Pos::Verb || tokens[at].head.is_none()))?;
    splice(sentence, &[(at..at, if editor.random.chance(0.85) { "не" } else { "никогда не" })])
}

/// Another number.
pub fn change_number(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    replace(sentence, editor, |token, editor| {
        Some((u64::from(token.form.parse::<u32>().ok()?) + 1 + editor.random.below(20) as u64).to_string())
    })
}

/// Another name.
pub fn change_name(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    replace(sentence, editor, |token, editor| editor.stranger(token).filter(|_| token.pos == Pos::Propn))
}

/// A word of the same part of speech, drawn at random.
pub fn change_word(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    replace(sentence, editor, |token, editor| is_open(token).then(|| editor.stranger(token))?)
}

/// A preposition that says otherwise.
pub fn change_preposition(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    replace(sentence, editor, |token, _| Some(PREPOSITIONS.iter().find(|(old, _)| token.lemma == *old)?.1.into()))
}

/// An antonym from the thesaurus, or an adjective with `не` joined to it.
pub fn antonym(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    replace(sentence, editor, |token, editor| {
        let thesaurus = Thesaurus::mythes_ru();
        let entry = thesaurus.lookup(&token.lemma, WordClass::Any).filter(|_| is_open(token))?;
        let prefixed = thesaurus.lookup(&format!("не{}", token.lemma), WordClass::Any);
        let antonym =
            editor.random.pick(thesaurus.antonyms(entry).chain(prefixed.filter(|_| token.pos == Pos::Adj)))?;
        in_form_of(token, thesaurus.lemma(antonym))
    })
}

/// A synonym from the thesaurus that the corpora also use.
pub fn synonym(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    replace(sentence, editor, |token, editor| {
        let thesaurus = Thesaurus::mythes_ru();
        let entry = thesaurus.lookup(&token.lemma, WordClass::Any).filter(|_| is_open(token))?;
        let members = thesaurus.synsets(entry).flat_map(|sense| thesaurus.members(sense));
        let used = editor.lemmas.get(&(token.pos as u8))?;
        let is_used = |lemma: &&str| used.binary_search_by(|other| other.as_str().cmp(lemma)).is_ok();
        let lemmas = members.filter(|&other| other != entry).map(|other| thesaurus.lemma(other));
        in_form_of(token, editor.random.pick(lemmas.filter(is_used))?)
    })
}

/// Other capitals, punctuation or spelling of ё.
pub fn respell(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let text = &sentence.text;
    Some(match editor.random.below(8) {
        0 => text.to_uppercase(),
        1 => format!("{}!", text.trim_end_matches('.')),
        2 | 3 => text.replace(", ", " ").replace(['"', '«', '»'], "").trim_end_matches(['.', '!']).into(),
        _ => text.to_lowercase().replace('ё', "е").trim_end_matches('.').into(),
    })
}
