//! Telling the language of a sample from its function words, letters and script.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Language;
use super::catalogue::{self, CATALOGUE};
use super::evidence::{Clue, ENGLISH, Languages, Script, clues};

/// A sample of this many words is expected to hold some function words.
const LONG_SAMPLE: usize = 60;
/// This many languages at the head of the catalogue are likely enough to be named on one word.
const WIDESPREAD: usize = 12;
/// Fewer different words than this may be an interjection, a name or initials.
const FEWEST_WORDS: usize = 4;

/// The language that a sample is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recognised {
    /// The code for [`Language::new`].
    pub code: &'static str,
    /// The name in English.
    pub name: &'static str,
}

impl Language {
    /// The language that these texts are in, if the words or the script show it.
    pub fn recognise<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<Recognised> {
        let entry = &CATALOGUE[Sample::new(texts).language()?];
        Some(Recognised { code: entry.code(), name: entry.name })
    }

    /// What these texts look like, if that is clearly not this language: "Spanish", or "another script".
    pub fn mismatch<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let own = catalogue::position(&self.code)?;
        let sample = Sample::new(texts);
        let name = if sample.is_in_a_script_foreign_to(own) {
            sample.language().filter(|&other| other != own).map_or("another script", |other| CATALOGUE[other].name)
        } else {
            CATALOGUE[sample.rival_of(own)?].name
        };
        Some(name.into())
    }
}

/// Languages are named here by their places in the catalogue.
struct Sample(Vec<Clue>);

impl Sample {
    fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(texts.into_iter().flat_map(clues).collect())
    }

    fn count(&self, test: impl Fn(&Clue) -> bool) -> usize {
        self.0.iter().filter(|clue| test(clue)).count()
    }

    fn score(&self, language: usize) -> usize {
        self.count(|clue| has(clue.supports, language))
    }

    /// Latin names turn up in every script, so they count only when there is nothing else.
    fn script(&self) -> Option<Script> {
        let mut counts = BTreeMap::new();
        for clue in &self.0 {
            *counts.entry(clue.script).or_insert(0) += usize::from(!is_latin_name(clue));
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(script, _)| script)
    }

    fn is_in_a_script_foreign_to(&self, language: usize) -> bool {
        let is_own = |clue: &Clue| has(clue.script.languages(), language);
        let foreign = self.count(|clue| !is_own(clue) && !is_latin_name(clue));
        foreign >= 2 && foreign > 8 * self.count(|clue| is_own(clue) && !is_latin_name(clue))
    }

    /// The best supported of `candidates`; the catalogue's order settles ties.
    fn best(&self, candidates: impl Iterator<Item = usize>) -> Option<usize> {
        candidates.min_by_key(|&language| Reverse(self.score(language)))
    }

    fn rival_of(&self, own: usize) -> Option<usize> {
        let script = self.script()?.languages();
        self.best(members(script).filter(|&other| has(script, own) && self.outweighs(other, own)))
    }

    /// Only the words that tell the two languages apart are weighed.
    fn outweighs(&self, other: usize, own: usize) -> bool {
        let only = |this, that| {
            self.0.iter().filter(move |clue| has(clue.supports, this) && !has(clue.supports | clue.lookalikes, that))
        };
        let foreign = only(other, own).count();
        if foreign < 2 || foreign < 2 * only(own, other).count() || foreign * 12 < self.0.len() {
            return false;
        }
        let words: BTreeSet<_> = only(other, own).map(|clue| &clue.word).collect();
        let vocabulary: BTreeSet<_> = self.0.iter().map(|clue| &clue.word).collect();
        if vocabulary.len() < FEWEST_WORDS {
            return false;
        }
        // Without a list of its lookalikes, a language's own words are more often taken for foreign.
        if CATALOGUE[own].lookalikes.is_empty() && !has(ENGLISH, other) {
            return words.len() >= 3;
        }
        // One word will do if it is a large share of a short sample and nothing speaks for `own`.
        words.len() >= 2 || (other < WIDESPREAD && foreign * 5 >= self.0.len() && only(own, other).count() == 0)
    }

    fn language(&self) -> Option<usize> {
        let script = self.script()?;
        let best = self.best(members(script.languages()))?;
        let usual = match script {
            Script::Latin | Script::Cyrillic => members(script.languages()).next()?,
            // Languages outside the catalogue share these scripts.
            Script::Arabic | Script::Devanagari => return (self.score(best) > 0).then_some(best),
            Script::Hebrew => return (self.score(best) * 5 >= self.0.len()).then_some(best),
            _ => return Some(best),
        };
        if let Some(rival) = self.rival_of(usual) {
            return Some(rival);
        }
        let function_words = self.count(|clue| has(clue.listed, usual));
        let is_plain = |c: char| c.is_ascii() || matches!(c, 'а'..='я' | 'ё');
        let odd_words = self.count(|clue| !clue.capitalised && !clue.word.chars().all(is_plain));
        let lacks_function_words = self.0.len() >= LONG_SAMPLE && function_words * 25 < self.0.len();
        let outscored =
            self.count(|clue| has(clue.supports, best) && !has(clue.lookalikes, usual)) > self.score(usual) + 1;
        (!lacks_function_words && !outscored && odd_words <= function_words).then_some(usual)
    }
}

fn is_latin_name(clue: &Clue) -> bool {
    clue.script == Script::Latin && clue.capitalised
}

fn has(languages: Languages, language: usize) -> bool {
    languages >> language & 1 == 1
}

fn members(languages: Languages) -> impl Iterator<Item = usize> {
    (0..CATALOGUE.len()).filter(move |&language| has(languages, language))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_short_sentences_show_another_language() {
        let cases = [
            ("en", "Spanish", "El gato duerme en el sofá.", "El gato está durmiendo."),
            ("en", "Spanish", "El perro come.", "El perro ladra."),
            ("en", "French", "Le chat dort.", "Le chat est endormi."),
            ("en", "German", "Die Katze schläft.", "Der Hund ist müde."),
            ("en", "Italian", "Il gatto dorme.", "Il gatto sta dormendo."),
            ("en", "Portuguese", "O gato dorme no sofá.", "O gato não está acordado."),
            ("en", "Dutch", "De kat slaapt op de bank.", "De kat is aan het slapen."),
            ("en", "Russian", "Кошка спит.", "Кот уснул."),
            ("en", "Chinese", "猫在睡觉。", "这只猫睡着了。"),
            ("en", "Japanese", "猫が寝ている。", "猫は眠っています。"),
            ("ru", "Ukrainian", "Кіт спить на дивані.", "Кішка вже заснула."),
            ("ru", "Bulgarian", "Котката спи на дивана.", "Котката е заспала във фотьойла."),
            ("ru", "Serbian", "Мачка спава на каучу.", "Мачка је заспала у кући."),
            ("ru", "Belarusian", "Кот спіць на канапе.", "Кот заснуў у пакоі."),
            ("ru", "English", "The cat sleeps.", "A cat is asleep."),
            ("es", "English", "The cat sleeps.", "The cat is asleep."),
        ];
        for (code, name, a, b) in cases {
            assert_eq!(Language::new(code).unwrap().mismatch([a, b]).as_deref(), Some(name), "{a}");
            assert_eq!(Language::recognise([a, b]).map(|found| found.name), Some(name), "{a}");
        }
        let georgian = ["კატას სძინავს", "კატა იძინებს"];
        assert_eq!(Language::new("en").unwrap().mismatch(georgian).as_deref(), Some("another script"));
    }

    #[test]
    fn names_headlines_and_code_are_no_mismatch() {
        let cases = [
            ("en", "Flights cancelled", "Airline cancels flights"),
            ("en", "Los Angeles hires Maria de la Cruz", "Maria de la Cruz joins Los Angeles"),
            ("en", "Hundreds die, war continues", "War kills son"),
            ("en", "let y = de_dup(x);", "y = la/2"),
            ("ru", "Apple представила iPhone SE", "Вышел Apple iPhone SE"),
            ("ru", "Рейсы отменены", "Отмена рейсов"),
        ];
        for (code, a, b) in cases {
            assert_eq!(Language::new(code).unwrap().mismatch([a, b]), None, "{a}");
            assert_eq!(Language::recognise([a, b]).map(|found| found.code), Some(code), "{a}");
        }
        assert_eq!(Language::new("ru").unwrap().mismatch(["12", "3,5", ""]), None);
    }

    #[test]
    fn a_long_sample_without_function_words_is_not_english() {
        assert_eq!(Language::recognise(["paka analala juu kitandani leo"; 20]), None);
        assert_eq!(Language::recognise(["12 34"]), None);
    }

    #[test]
    fn the_catalogue_fits_a_set_and_starts_with_english() {
        assert!(CATALOGUE.len() <= Languages::BITS as usize);
        assert_eq!(CATALOGUE[0].code(), "en");
    }
}
