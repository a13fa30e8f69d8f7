//! Edits that keep the meaning.

use samesay_depparse::{Pos, Relation, Sentence};

use super::vocabulary::{Inflection, Kinship, inflection};
use super::wording::{auxiliary, dependent, end, qualify, replace, root, spelt, substitute, tagged};
use super::{Edit, Editor};
use crate::editing::{children, exchange, phrase, splice, text_of};

const CONTENT: &[Pos] = &[Pos::Noun, Pos::Verb, Pos::Adj, Pos::Adv];
const CONTRACTIONS: &[&str] = &[
    "do not|do n't",
    "did not|did n't",
    "does not|does n't",
    "is not|is n't",
    "was not|was n't",
    "can not|ca n't|(cannot)",
    "will not|wo n't",
    "I am|I 'm",
    "it is|it 's",
    "are|'re",
    "will|'ll",
    "I have|I 've",
    "would|'d",
];
const PHRASES: &[&str] = &[
    "must|have to|has to|need to",
    "can|(is able to)",
    "will|(is going to)",
    "because|(since)|(as)",
    "because of|due to|(as a result of)",
    "many|a lot of|lots of|(a large number of)",
    "every|each",
    "although|even though",
    "about|(regarding)",
    "near|close to|(next to)",
    "before|prior to",
    "after|(following)",
    "nobody|no one",
    "someone|somebody",
    "also|as well",
    "now|(at the moment)",
    "percent|%|(per cent)",
    "more than|(over)",
    "how do I|how can I|(how should I)|(how to)",
    "if|(provided that)",
    "but|(yet)",
    "in|(at)",
    "the|(this)|(a)",
    "which|(that)",
    "decided|(made a decision)",
    "happened|(took place)",
    "visited|(paid a visit to)",
    "used|(made use of)",
    "called|(made a call to)",
];

/// Each edit, and how many pairs it is to give.
pub(super) const EDITS: &[(Edit, usize)] = &[
    (surface, 700),
    (|s, e| substitute(s, e, CONTRACTIONS), 500),
    (|s, e| substitute(s, e, PHRASES), 1500),
    (synonym, 1500),
    (|s, e| synonym(&synonym(s, e).map(|text| e.parse(&text))?, e), 1200),
    (|s, e| replace(s, e, CONTENT, Kinship::Near), 800),
    (negated_opposite, 200),
    (|s, e| qualify(s, e, "really|just|actually|now|also"), 300),
    (number_form, 600),
    (passive, 1300),
    (moved_phrase, 1400),
    (reported_speech, 400),
    (conjuncts, 700),
    (dative, 350),
    (genitive, 500),
];

fn synonym(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    replace(sentence, editor, CONTENT, Kinship::Synonym)
}

/// `unsafe` becomes `not safe`.
fn negated_opposite(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let is_negated = sentence.tokens.iter().any(|token| token.lemma == "not");
    let root = root(sentence).filter(|&root| sentence.tokens[root].pos == Pos::Adj && !is_negated)?;
    let opposite = editor.random.pick(editor.vocabulary.relatives(sentence, root, Kinship::Antonym))?;
    splice(sentence, &[(root..root + 1, &format!("not {opposite}"))])
}

fn surface(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let bare = sentence.text.trim_end_matches(['.', '!', '?']).replace(", ", " ");
    Some(match editor.random.below(6) {
        0 => bare.to_uppercase(),
        1 | 2 => bare,
        _ => bare.to_lowercase(),
    })
}

fn number_form(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let at = editor.random.pick(tagged(sentence, &[Pos::Num]))?;
    let form = &sentence.tokens[at].form;
    let in_digits = || (2..=12).find(|&number| spelt(number).as_deref() == Some(form)).map(|number| number.to_string());
    splice(sentence, &[(at..at + 1, &form.parse().ok().and_then(spelt).or_else(in_digits)?)])
}

pub(super) fn passive(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let root = root(sentence)?;
    let subject = dependent(sentence, root, Relation::Nsubj).filter(|span| span.end <= root)?;
    let object = dependent(sentence, root, Relation::Obj).filter(|span| span.start == root + 1)?;
    let lemma = &*sentence.tokens[root].lemma;
    let known = editor.vocabulary.transitives.binary_search(&lemma).ok()?;
    let participle = editor.vocabulary.inflect(editor.vocabulary.transitives[known], Some(Inflection::Participle))?;
    let be = match (inflection(sentence, root), auxiliary(sentence, root)) {
        (Some(Inflection::Past), _) => "was",
        (Some(Inflection::Participle), _) => "been",
        (Some(Inflection::Ing), _) => "being",
        (None, Some(_)) => "be",
        _ => "is",
    };
    let agent = text_of(sentence, subject.clone());
    let objective = [("I", "me"), ("we", "us"), ("he", "him"), ("she", "her"), ("they", "them")];
    let agent = objective.iter().find(|(own, _)| *own == agent).map_or(&*agent, |(_, objective)| objective);
    let verb = format!("{be} {participle} by {agent}");
    splice(sentence, &[(subject, &text_of(sentence, object.clone())), (root..object.end, &verb)])
}

/// A clause, prepositional phrase or adverb moves to the other end.
fn moved_phrase(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let (root, end) = (root(sentence)?, end(sentence));
    let movable =
        [Relation::Advcl, Relation::Obl, Relation::Advmod].into_iter().flat_map(|part| children(sentence, root, part));
    let span = phrase(sentence, editor.random.pick(movable.filter(|&at| sentence.tokens[at].lemma != "not"))?)?;
    let text = text_of(sentence, span.clone());
    if span.end <= root {
        let comma = usize::from(sentence.tokens[span.end].form == ",");
        splice(sentence, &[(span.start..span.end + comma, ""), (end..end, &text)])
    } else {
        splice(sentence, &[(0..0, &(text + editor.random.pick(["", ","])?)), (span, "")])
    }
}

/// `X said that Y` becomes `Y, X said`, or `According to X, Y`.
fn reported_speech(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let root = root(sentence)
        .filter(|&root| ["say", "think", "believe", "report"].contains(&&*sentence.tokens[root].lemma))?;
    let clause = dependent(sentence, root, Relation::Ccomp).filter(|span| span.start > root)?;
    let said = text_of(sentence, clause.start + usize::from(sentence.tokens[clause.start].form == "that")..clause.end);
    let text = match editor.random.chance(0.8) {
        true => format!("{said}, {}", text_of(sentence, 0..root + 1)),
        false => format!("according to {}, {said}", text_of(sentence, dependent(sentence, root, Relation::Nsubj)?)),
    };
    splice(sentence, &[(0..clause.end, &text)])
}

fn conjuncts(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let tokens = &sentence.tokens;
    let second = editor.random.pick(
        tagged(sentence, &[Pos::Noun, Pos::Propn, Pos::Adj]).filter(|&at| tokens[at].relation == Relation::Conj),
    )?;
    let (first, span) = (tokens[second].head? as usize, phrase(sentence, second)?);
    let modifiers = [Relation::Det, Relation::Amod, Relation::Compound, Relation::NmodPoss];
    let start = modifiers.into_iter().flat_map(|modifier| children(sentence, first, modifier)).chain([first]).min()?;
    let is_list = ["and", "or"].contains(&&*tokens[span.start].form) && tokens[first].pos == tokens[second].pos;
    is_list.then(|| exchange(sentence, start..first + 1, span.start + 1..span.end))?
}

/// `gave X Y` becomes `gave Y to X`.
fn dative(sentence: &Sentence, _: &mut Editor<'_>) -> Option<String> {
    let root = root(sentence)?;
    let (recipient, object) =
        dependent(sentence, root, Relation::Iobj).zip(dependent(sentence, root, Relation::Obj))?;
    let text = format!("to {}", text_of(sentence, recipient.clone()));
    splice(sentence, &[(recipient, ""), (object.end..object.end, &text)])
}

/// `the X of Y` becomes `Y's X` or `the Y X`.
fn genitive(sentence: &Sentence, editor: &mut Editor<'_>) -> Option<String> {
    let tokens = &sentence.tokens;
    let of = (2..tokens.len()).find(|&at| tokens[at].form == "of" && tokens[at - 1].pos == Pos::Noun)?;
    let article = children(sentence, of - 1, Relation::Det).next().filter(|&at| at < of)?;
    let owner = phrase(sentence, tokens[of].head? as usize).filter(|span| span.start == of && span.len() <= 4)?;
    let text = text_of(sentence, of + 1..owner.end) + editor.random.pick(["'s", "'s", ""])?;
    splice(sentence, &[(article..article + 1, &text), (owner, "")])
}
