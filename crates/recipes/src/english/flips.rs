//! Edits that change the meaning.

use samesay_depparse::{Pos, Relation, Sentence};

use super::rewordings::passive;
use super::vocabulary::{Inflection, Kinship, inflection};
use super::wording::{DATES, UNITS, auxiliary, dependent, end, qualify, replace, root, spelt, substitute, tagged};
use super::{Edit, Editor};
use crate::editing::{children, exchange, phrase, splice, text_of};

const CONTENT: &[Pos] = &[Pos::Noun, Pos::Verb, Pos::Adj];
const MODALS: &[&str] = &["must|may|should|can", "will|might|(could)", "probably|definitely"];
const QUANTIFIERS: &[&str] = &[
    "all|some|most|(none)",
    "many|few",
    "always|sometimes|often|rarely|never",
    "every|no",
    "everyone|someone|nobody",
    "everything|something|nothing",
];
const RELATIONS: &[&str] = &[
    "before|after|(during)",
    "with|without",
    "above|below",
    "over|under",
    "inside|outside",
    "because|although",
    "if|unless",
    "from|(to)",
    "against|(for)",
    "up|down",
    "off|(on)",
    "out|(in)",
    "more|less",
    "and|(or)",
];
const CODES: &[&str] = &["C", "C#", "C++", "R", "F#", "v1.2", "v2.0", "B12", "A4", "X200"];

/// Each edit, and how many pairs it is to give.
pub(super) const EDITS: &[(Edit, usize)] = &[
    (negation, 1300),
    (|s, e| qualify(s, e, "never|no longer"), 200),
    (moved_negation, 200),
    (number, 900),
    (|s, e| substitute(s, e, UNITS), 350),
    (|s, e| substitute(s, e, DATES), 600),
    (name, 1000),
    (|s, e| replace(s, e, CONTENT, Kinship::Antonym), 1200),
    (|s, e| replace(s, e, &[Pos::Noun], Kinship::Sibling), 700),
    (|s, e| replace(s, e, CONTENT, Kinship::Unrelated), 900),
    (|s, e| substitute(s, e, MODALS), 450),
    (|s, e| qualify(s, e, "possibly|perhaps|rarely|almost|hardly"), 250),
    (possibility, 150),
    (|s, e| substitute(s, e, QUANTIFIERS), 450),
    (|s, e| substitute(s, e, RELATIONS), 700),
    (|s, e| substitute(s, e, &["why|when|where|how"]), 250),
    (|s, e| substitute(s, e, &["he|she|they|we", "him|them|me", "his|our|your|their"]), 300),
    (|s, _| swapped(s, Relation::Obj), 900),
    (|s, _| swapped(s, Relation::Iobj), 150),
    (|s, e| passive(&e.parse(&swapped(s, Relation::Obj)?), e), 400),
    (swapped_complements, 600),
    (swapped_clauses, 250),
    (other_predicate, 1100),
    (several_words, 5000),
];

fn negation(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    if let Some(at) = sentence.tokens.iter().position(|token| token.lemma == "not" || token.form == "never") {
        return splice(sentence, &[(at..at + 1, "")]).filter(|_| sentence.tokens[at].form != "n't");
    }
    let root = root(sentence)?;
    if auxiliary(sentence, root).is_some() {
        return qualify(sentence, editor, "not");
    }
    let verb = Some(&sentence.tokens[root]).filter(|verb| verb.pos == Pos::Verb && verb.lemma != "be")?;
    let support = match inflection(sentence, root) {
        None => "do",
        Some(Inflection::S) => "does",
        Some(_) => "did",
    };
    let not = editor.random.pick([" not", "n't"])?;
    splice(sentence, &[(root..root + 1, &format!("{support}{not} {}", verb.lemma))])
}

/// `not` moves to another verb or adjective.
fn moved_negation(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let at = sentence.tokens.iter().position(|token| token.form == "not")?;
    let other = editor.random.pick(tagged(sentence, &[Pos::Verb, Pos::Adj]).filter(|other| other.abs_diff(at) > 3))?;
    splice(sentence, &[(at..at + 1, ""), (other..other, "not")])
}

fn number(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let random = &mut editor.random;
    let at = random.pick(tagged(sentence, &[Pos::Num]))?;
    let old = &sentence.tokens[at].form;
    let value = old.parse().unwrap_or(12_usize) + 1 + random.below(30);
    let new = spelt(value).filter(|_| random.chance(0.4)).unwrap_or(value.to_string());
    splice(sentence, &[(at..at + 1, &new)])
        .filter(|_| *old != value.to_string() && spelt(value).as_deref() != Some(old))
}

fn name(sentence: &Sentence, Editor { vocabulary, random, .. }: &mut Editor<'_>) -> Option<String> {
    let at = random.pick(tagged(sentence, &[Pos::Propn]))?;
    let names = if random.chance(0.1) { CODES } else { &vocabulary.names };
    splice(sentence, &[(at..at + 1, random.pick(names)?)])
}

/// A fact becomes a guess.
fn possibility(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let root =
        root(sentence).filter(|&root| sentence.tokens[root].pos == Pos::Verb && auxiliary(sentence, root).is_none())?;
    let modal = editor.random.pick(["may", "might"])?;
    splice(sentence, &[(root..root + 1, &format!("{modal} {}", sentence.tokens[root].lemma))])
}

/// The subject and an object change places.
fn swapped(sentence: &Sentence, object: Relation) -> Option<String> {
    let root = root(sentence)?;
    let [subject, object] =
        [Relation::Nsubj, object].map(|part| dependent(sentence, root, part).filter(|span| span.len() <= 5));
    exchange(sentence, subject?, object?)
}

/// What follows `from` changes places with what follows `to`, or what follows `than` with the subject.
fn swapped_complements(sentence: &Sentence, _: &mut Editor<'_>) -> Option<String> {
    let after = |word: &str| {
        let at = tagged(sentence, &[Pos::Adp]).find(|&at| sentence.tokens[at].form == word)?;
        let head = sentence.tokens[at].head? as usize;
        (head > at).then_some(at + 1..head + 1)
    };
    let comparison = || after("than").zip(dependent(sentence, root(sentence)?, Relation::Nsubj));
    let (one, other) = after("from").zip(after("to")).or_else(comparison)?;
    exchange(sentence, one, other)
}

/// A cause or condition changes places with its effect.
fn swapped_clauses(sentence: &Sentence, _: &mut Editor<'_>) -> Option<String> {
    let clause = children(sentence, root(sentence)?, Relation::Advcl).next()?;
    let mark = children(sentence, clause, Relation::Mark).next()?;
    let span = phrase(sentence, clause).filter(|span| span.start == mark && mark > 0)?;
    let is_directed = ["because", "after", "before", "if"].contains(&&*sentence.tokens[mark].form);
    exchange(sentence, 0..mark, mark + 1..span.end).filter(|_| is_directed)
}

/// The subject stays, and often the object too, but something else is said of them.
fn other_predicate(sentence: &Sentence, Editor { vocabulary, random, .. }: &mut Editor<'_>) -> Option<String> {
    let root = root(sentence)?;
    let subject = dependent(sentence, root, Relation::Nsubj).filter(|span| span.end <= root)?;
    let object = text_of(sentence, dependent(sentence, root, Relation::Obj)?);
    let verb = vocabulary.inflect(random.pick(&vocabulary.transitives)?, Some(Inflection::Past))?;
    let (other, preposition) = (random.pick(&vocabulary.noun_phrases)?, random.pick(["of", "in", "for", "with"])?);
    let predicate = match random.below(4) {
        0 => format!("{verb} {other}"),
        1 => format!("{verb} {object} {preposition} {other}"),
        2 => format!("{verb} {other} {preposition} {object}"),
        _ => {
            return splice(
                sentence,
                &[(root..dependent(sentence, root, Relation::Obj)?.end, &format!("{verb} {other}"))],
            );
        }
    };
    splice(sentence, &[(subject.end..end(sentence), &predicate)])
}

/// Two to four words change, which leaves a sentence of the same build about something else.
fn several_words(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let mut text = replace(sentence, editor, CONTENT, Kinship::Unrelated)?;
    for _ in 0..[1, 1, 2, 3][editor.random.below(4)] {
        text = replace(&editor.parse(&text), editor, CONTENT, Kinship::Unrelated).unwrap_or(text);
    }
    Some(text).filter(|_| tagged(sentence, CONTENT).count() >= 3)
}
