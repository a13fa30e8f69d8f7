//! Puts Russian words and phrases into other forms.

use std::sync::LazyLock;

use rumorph::{Analysis, Dictionary};
use samesay_depparse::{Case, Pos, Relation, Sentence, Token};

use crate::editing::{capitalised, phrase, text_of};

static DICTIONARY: LazyLock<Dictionary> =
    LazyLock::new(|| Dictionary::bundled().expect("rumorph reads the dictionary that it bundles"));

/// The features that a word takes over from the one that it replaces.
const INFLECTED: [&str; 8] = ["Case", "Number", "Gender", "Tense", "Person", "VerbForm", "Mood", "Variant"];

fn feature(reading: &Analysis, name: &str) -> Option<&'static str> {
    DICTIONARY.ud_tag(reading.ud)?.feat(name)
}

/// The likeliest of the readings that agree best with the token's annotation.
fn reading(token: &Token) -> Option<Analysis> {
    let lemma = token.lemma.to_lowercase();
    DICTIONARY.analyze(&token.form).into_iter().min_by_key(|reading| {
        (reading.lemma.replace('ё', "е") != lemma, feature(reading, "Case") != token.morphology.case.map(Case::as_str))
    })
}

fn spelt_like(token: &Token, word: String) -> String {
    if token.pos == Pos::Propn { capitalised(&word) } else { word }
}

/// `lemma` in the form that `token` has, if they are of one part of speech.
pub fn in_form_of(token: &Token, lemma: &str) -> Option<String> {
    let tag = DICTIONARY.ud_tag(reading(token)?.ud)?;
    let is_alike = |other: &Analysis| DICTIONARY.ud_tag(other.ud).is_some_and(|other| other.pos() == tag.pos());
    let new = DICTIONARY.analyze(lemma).into_iter().find(is_alike).filter(|_| !lemma.contains(' '))?;
    let is_inflected = |name| INFLECTED.contains(&name) && !(name == "Gender" && is_noun(token));
    let features: Vec<_> = tag.feats().filter(|&(name, _)| is_inflected(name)).collect();
    Some(spelt_like(token, DICTIONARY.inflect(&new, &features)?.word))
}

/// The phrase of the noun at `head` in another case, with the words that agree with it.
pub fn in_case(sentence: &Sentence, head: usize, case: Case) -> Option<String> {
    let (span, noun) = (phrase(sentence, head)?, &sentence.tokens[head]);
    let animacy = reading(noun).and_then(|noun| feature(&noun, "Animacy")).unwrap_or("Inan");
    let mut changed = sentence.clone();
    for at in span.clone() {
        let token = &sentence.tokens[at];
        let agrees = token.head == Some(head as u32)
            && token.morphology.case == noun.morphology.case
            && matches!(token.relation, Relation::Amod | Relation::Det | Relation::Flat | Relation::Appos);
        if at == head || agrees {
            let (reading, features) = (reading(token)?, [("Case", case.as_str()), ("Animacy", animacy)]);
            let new = DICTIONARY.inflect(&reading, &features).or_else(|| DICTIONARY.inflect(&reading, &features[..1]));
            changed.tokens[at].form = spelt_like(token, new?.word).into();
        }
    }
    Some(text_of(&changed, span))
}

/// The verb as it agrees with another subject.
pub fn agreeing(verb: &Token, subject: &Token) -> Option<String> {
    let verb = reading(verb)?;
    let mut features = agreement(subject)?;
    features.retain(|&(name, _)| name != "Gender" || feature(&verb, "Tense") == Some("Past"));
    Some(DICTIONARY.inflect(&verb, &features)?.word)
}

/// The verb's short passive participle, after the auxiliary that its tense needs.
pub fn passive(verb: &Token, subject: &Token, with_past_auxiliary: bool) -> Option<String> {
    let (verb, agreement) = (reading(verb)?, agreement(subject)?);
    let participle = [("VerbForm", "Part"), ("Voice", "Pass"), ("Variant", "Short"), ("Tense", "Past")];
    let participle = DICTIONARY.inflect(&verb, &[&participle[..], &agreement].concat())?.word;
    let auxiliary = match (feature(&verb, "Tense")?, agreement.last()?.1) {
        ("Past", _) if !with_past_auxiliary => "",
        ("Past", "Plur") => "были",
        ("Past", "Fem") => "была",
        ("Past", "Neut") => "было",
        ("Past", _) => "был",
        ("Fut", "Plur") => "будут",
        ("Fut", _) => "будет",
        _ => return None,
    };
    Some(format!("{auxiliary} {participle}"))
}

fn agreement(subject: &Token) -> Option<Vec<(&'static str, &'static str)>> {
    let subject = reading(subject)?;
    Some(match feature(&subject, "Number")? {
        "Plur" => vec![("Number", "Plur")],
        number => vec![("Number", number), ("Gender", feature(&subject, "Gender")?)],
    })
}

/// Whether the token is a common or proper noun.
pub fn is_noun(token: &Token) -> bool {
    matches!(token.pos, Pos::Noun | Pos::Propn)
}
