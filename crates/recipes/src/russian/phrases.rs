//! Phrases planted in both sentences of a pair, for kinds of change that the corpora seldom offer.

use samesay_depparse::{Pos, Sentence};

use super::clauses::end;
use crate::editing::splice;
use crate::sampling::Random;

/// Where a phrase goes.
#[derive(Clone, Copy)]
pub enum Place {
    /// Before the first word.
    Start,
    /// Before the first verb.
    Verb,
    /// After the last word.
    End,
}

/// Bars part the meanings, and semicolons the wordings of one. A wording may be empty.
#[rustfmt::skip]
pub const CHOICES: &[(Place, &str)] = &[
    (Place::End, "на три дня; на 3 дня; на трое суток | на пять дней; на 5 дней | на три недели; на 3 недели | на пять лет; на 5 лет"),
    (Place::End, "на 20%; на 20 процентов; на двадцать процентов | на 12%; на двенадцать процентов | на 20 рублей; на 20 руб."),
    (Place::End, "за 2 млн рублей; за два миллиона рублей | за 2 млрд рублей; за 2 миллиарда рублей | за 2 млн долларов; за $2 млн"),
    (Place::End, "за 5000 евро; за пять тысяч евро; за 5 тыс. евро | за 500 евро; за пятьсот евро | за 500 рублей; за пятьсот рублей"),
    (Place::End, "на 40 км; на сорок километров | на 40 метров; на сорок метров | на 45 км; на сорок пять километров"),
    (Place::End, "в понедельник | в среду | в четверг | в субботу | в воскресенье"),
    (Place::End, "в январе | в апреле | в июне | в июле | в октябре"),
    (Place::Start, "вчера | сегодня | завтра | утром | вечером | зимой | летом"),
    (Place::End, "в 9:30 | в 18:00 | в 11:15"),
    (Place::End, "в 1998 году; в 1998 г. | в 2011 году; в 2011 г. | в прошлом году | в следующем году; в будущем году"),
    (Place::Verb, "всегда | иногда; порой | часто; нередко | редко; изредка"),
    (Place::Verb, "; уже; же; ведь | почти; практически | возможно; вероятно | якобы"),
    (Place::Start, "; и; а; вот | только; лишь"),
    (Place::Start, "все | некоторые | многие"),
    (Place::Verb, "должен; обязан | может | хочет; намерен | "),
    (Place::Start, "нужно; надо; необходимо | можно | нельзя"),
    (Place::Start, "почему; зачем | когда | где | как"),
    (Place::End, "для нас | для вас | для них | для меня"),
    (Place::End, "до обеда; перед обедом | после обеда"),
    (Place::End, "из Омска в Тулу; в Тулу из Омска | из Тулы в Омск; в Омск из Тулы"),
    (Place::End, "от брата к сестре; к сестре от брата | от сестры к брату; к брату от сестры"),
    (Place::End, "с вокзала на завод; на завод с вокзала | с завода на вокзал; на вокзал с завода"),
    (Place::End, "с 10 до 15; до 15 с 10 | с 15 до 10"),
    (Place::End, "из-за дождя | несмотря на дождь; вопреки дождю"),
    (Place::End, ", потому что поздно; , так как поздно; , поскольку поздно | , хотя поздно | , если поздно"),
];

const SPEAKERS: [&str; 5] = ["министр", "директор", "представитель компании", "тренер", "глава района"];
const SAYINGS: [&str; 4] = ["сказал", "заявил", "сообщил", "отметил"];

/// Two different wordings from one of [`CHOICES`], of one meaning or of two.
pub fn wordings(choice: &'static str, same: bool, random: &mut Random) -> Option<[&'static str; 2]> {
    let meanings = random.sample(choice.split('|'), 2);
    let drawn = if same {
        random.sample(meanings[0].split(';'), 2)
    } else {
        meanings.iter().filter_map(|meaning| random.pick(meaning.split(';'))).collect()
    };
    drawn.try_into().ok()
}

/// The sentence with `phrase` in it.
pub fn plant(sentence: &Sentence, place: Place, phrase: &str) -> Option<String> {
    let at = match place {
        Place::Start => 0,
        Place::Verb => sentence.tokens.iter().position(|token| token.pos == Pos::Verb)?,
        Place::End => end(sentence)?,
    };
    splice(sentence, &[(at..at, phrase)])
}

/// Each sentence as what one speaker said, with the speaker after the first and before the second.
pub fn reported([a, b]: [&Sentence; 2], random: &mut Random) -> Option<[String; 2]> {
    let (speaker, said) = (random.pick(SPEAKERS)?, random.pick(SAYINGS)?);
    Some([
        plant(a, Place::End, &format!(", {said} {speaker}"))?,
        plant(b, Place::Start, &format!("{speaker} {said}, что"))?,
    ])
}
