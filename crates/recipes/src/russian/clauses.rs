//! Edits of a clause's structure: order, roles and voice.

use std::ops::Range;

use samesay_depparse::{Case, Pos, Relation, Sentence};

use super::Editor;
use super::inflection::{agreeing, in_case, is_noun, passive};
use crate::editing::{children, exchange, phrase, splice, text_of};

/// A verb with a subject and an object, by their places.
struct Clause {
    verb: usize,
    nouns: [usize; 2],
    spans: [Range<usize>; 2],
    object_case: Case,
}

impl Clause {
    fn find(sentence: &Sentence) -> Option<Self> {
        let tokens = &sentence.tokens;
        (0..tokens.len()).filter(|&at| tokens[at].pos == Pos::Verb).find_map(|verb| {
            let noun = |relation, case| {
                let is_bare =
                    |at| [Relation::Case, Relation::Nummod].map(|r| children(sentence, at, r).count()) == [0; 2];
                children(sentence, verb, relation)
                    .find(|&at| is_noun(&tokens[at]) && tokens[at].morphology.case == Some(case) && is_bare(at))
            };
            let object = noun(Relation::Obj, Case::Acc).or_else(|| noun(Relation::Iobj, Case::Dat))?;
            let nouns = [noun(Relation::Nsubj, Case::Nom)?, object];
            let spans = [phrase(sentence, nouns[0])?, phrase(sentence, object)?];
            Some(Self { verb, nouns, spans, object_case: tokens[object].morphology.case? })
        })
    }

    /// The subject in the object's case, and the object in the subject's.
    fn with_cases_exchanged(&self, sentence: &Sentence) -> Option<[String; 2]> {
        Some([in_case(sentence, self.nouns[0], self.object_case)?, in_case(sentence, self.nouns[1], Case::Nom)?])
    }

    /// Whether endings tell the subject from the object, wherever they stand.
    fn is_marked(&self, sentence: &Sentence) -> Option<bool> {
        let exchanged = self.with_cases_exchanged(sentence)?.map(|text| text.to_lowercase().replace('ё', "е"));
        Some(exchanged != self.spans.clone().map(|span| text_of(sentence, span).to_lowercase()))
    }

    fn write(&self, sentence: &Sentence, [first, verb, second]: [&str; 3]) -> Option<String> {
        let [subject, object] = self.spans.clone();
        splice(sentence, &[(subject, first), (self.verb..self.verb + 1, verb), (object, second)])
    }

    fn in_passive(&self, sentence: &Sentence, [agent, patient]: [usize; 2], editor: &mut Editor) -> Option<String> {
        let verb = passive(&sentence.tokens[self.verb], &sentence.tokens[patient], editor.random.chance(0.5))?;
        let parts = [&in_case(sentence, patient, Case::Nom)?, &verb, &in_case(sentence, agent, Case::Ins)?];
        self.write(sentence, parts.map(String::as_str)).filter(|_| self.object_case == Case::Acc)
    }
}

/// The object acts on the subject: the endings are exchanged, and usually the places too.
pub fn swap_roles(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let clause = Clause::find(sentence)?;
    let [object, subject] = clause.with_cases_exchanged(sentence)?;
    let verb = agreeing(&sentence.tokens[clause.verb], &sentence.tokens[clause.nouns[1]])?;
    let stays = clause.is_marked(sentence)? && editor.random.chance(0.25);
    clause.write(sentence, if stays { [&object, &verb, &subject] } else { [&subject, &verb, &object] })
}

/// The subject and object change places but keep their endings, and so their roles.
pub fn front_object(sentence: &Sentence, _: &mut Editor) -> Option<String> {
    let clause = Clause::find(sentence).filter(|clause| clause.is_marked(sentence) == Some(true))?;
    let [subject, object] = clause.spans;
    exchange(sentence, subject, object)
}

/// The same in the passive.
pub fn turn_passive(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let clause = Clause::find(sentence)?;
    clause.in_passive(sentence, clause.nouns, editor)
}

/// A passive in which the subject is acted on.
pub fn turn_passive_wrongly(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let clause = Clause::find(sentence)?;
    clause.in_passive(sentence, [clause.nouns[1], clause.nouns[0]], editor)
}

/// The place after the last word.
pub fn end(sentence: &Sentence) -> Option<usize> {
    Some(sentence.tokens.iter().rposition(|token| token.pos != Pos::Punct)? + 1)
}

/// A circumstance moves to the start or the end, or changes places with another part of the clause.
pub fn reorder(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let root = sentence.tokens.iter().position(|token| token.head.is_none())?;
    let parts = |relations: [Relation; 2]| {
        let heads = relations.into_iter().flat_map(|relation| children(sentence, root, relation));
        heads.filter(|&at| sentence.tokens[at].pos != Pos::Part).filter_map(|at| phrase(sentence, at))
    };
    let moved =
        editor.random.pick(parts([Relation::Obl, Relation::Advmod]).chain(parts([Relation::Advcl, Relation::Iobj])))?;
    if editor.random.chance(0.45) {
        return exchange(sentence, moved, editor.random.pick(parts([Relation::Nsubj, Relation::Obj]))?);
    }
    let to = if moved.start == 0 { end(sentence)? } else { 0 };
    splice(sentence, &[(to..to, &text_of(sentence, moved.clone())), (moved, "")])
}

/// Two words joined by `и` or `или` change places.
pub fn swap_conjuncts(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let joins = |at: &usize| {
        let [before, word, after] = [at - 1, *at, at + 1].map(|at| &sentence.tokens[at]);
        ["и", "или"].contains(&word.form.as_str()) && before.pos == after.pos && after.head == Some(*at as u32 - 1)
    };
    let at = editor.random.pick((1..sentence.tokens.len() - 1).filter(joins))?;
    exchange(sentence, at - 1..at, at + 1..at + 2)
}

/// The nouns of two different prepositions change places.
pub fn swap_directions(sentence: &Sentence, editor: &mut Editor) -> Option<String> {
    let tokens = &sentence.tokens;
    let governed = |prepositions: [&'static str; 3]| {
        (1..tokens.len()).filter(move |&at| is_noun(&tokens[at]) && prepositions.contains(&&*tokens[at - 1].lemma))
    };
    let from = editor.random.pick(governed(["из", "от", "с"]))?;
    let to = editor.random.pick(governed(["в", "к", "на"]))?;
    let moved = |one: usize, other: usize| super::inflection::in_form_of(&tokens[one], &tokens[other].lemma);
    splice(sentence, &[(from..from + 1, &moved(from, to)?), (to..to + 1, &moved(to, from)?)])
}
