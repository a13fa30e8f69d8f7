//! A text's plain form: what is left when only differences that are known to be harmless are taken away.
//!
//! Those are spacing, Unicode form, the style of quotes, capitals on ordinary words, a final full stop, the mark on
//! what is a question without it, contractions, a greeting and "please". It needs no model and no language.

mod capitals;
mod contractions;
mod courtesy;
mod lists;
mod piece;
#[cfg(test)]
mod tests;

use foldhash::HashMap;
use rayon::prelude::*;

use self::capitals::{Capitals, Style, capitals};
use self::contractions::written_out;
use self::courtesy::without_courtesy;
use self::lists::LISTS;
use self::piece::{Piece, pieces, unify_characters};

/// The longest phrase that [`is_phrase_moved`] allows, in words.
const LONGEST_MOVED_PHRASE: usize = 4;

/// The plain form of each text. Two texts with the same form are repeats.
///
/// A text typed without regard to case takes the form of one that differs only in its names' capitals. It takes just one,
/// so "i like rust" never joins "I like Rust" to "I like rust".
pub fn plain_forms(texts: &[&str]) -> Vec<String> {
    let readings: Vec<_> = texts.par_iter().map(|text| Reading::new(text)).collect();
    let mut cased_forms: HashMap<&str, &str> = HashMap::default();
    if readings.iter().any(|reading| !reading.heeds_case) {
        let cased = || readings.iter().filter(|reading| reading.heeds_case);
        for reading in cased().filter(|reading| reading.without_names.is_none()) {
            cased_forms.insert(&reading.form, &reading.form);
        }
        for reading in cased() {
            if let Some(without_names) = &reading.without_names {
                cased_forms.entry(without_names).or_insert(&reading.form);
            }
        }
    }
    let borrowed = |reading: &Reading| {
        let cased = cased_forms.get(reading.form.as_str()).filter(|_| !reading.heeds_case);
        cased.map(|&form| form.to_owned())
    };
    let borrowed: Vec<_> = readings.iter().map(borrowed).collect();
    readings.into_iter().zip(borrowed).map(|(reading, borrowed)| borrowed.unwrap_or(reading.form)).collect()
}

/// Whether two simple sentences differ only in which end holds a phrase of time or place, such as "on Monday".
pub fn is_phrase_moved(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| Reading::new(text).form);
    let [a, b] = [&a, &b].map(|form| form.split(' ').filter(|&word| word != ",").collect::<Vec<_>>());
    let is_simple = a.len() == b.len() && !a.iter().any(|word| LISTS.attaching.has(word));
    is_simple && (is_fronted(&a, &b) || is_fronted(&b, &a))
}

fn is_fronted(fronted: &[&str], other: &[&str]) -> bool {
    let is_split_at = |length: usize| {
        let (phrase, rest) = fronted.split_at(length);
        // Two such phrases may belong to each other: "at the meeting on Monday".
        let is_the_only_one = !rest.iter().any(|word| LISTS.movable.has(word));
        let has_object = rest.iter().skip(1).any(|word| LISTS.determiners.has(word));
        LISTS.movable.has(phrase[0])
            && is_the_only_one
            && !has_object
            && other.ends_with(phrase)
            && other.starts_with(rest)
    };
    (1..fronted.len().min(LONGEST_MOVED_PHRASE + 1)).any(is_split_at)
}

struct Reading {
    form: String,
    /// The form with small letters on what may be names, if it has any.
    without_names: Option<String>,
    heeds_case: bool,
}

impl Reading {
    fn new(text: &str) -> Self {
        let unified = unify_characters(text);
        let is_code = is_code(&unified);
        if spacing_matters(&unified, is_code) {
            return Self { form: unified.trim().into(), without_names: None, heeds_case: true };
        }
        let pieces = without_courtesy(pieces(&unified, !is_code));
        let style = if is_code { Style::Code } else { Style::of_prose(&pieces) };

        let mut words = Vec::with_capacity(pieces.len());
        for (at, piece) in pieces.iter().enumerate() {
            let capitals = capitals(&pieces, at, style);
            match written_out(piece, pieces.get(at + 1)).filter(|_| capitals == Capitals::Harmless) {
                Some(full) => {
                    let full = full.into_iter().filter(|word| !word.is_empty());
                    words.extend(full.map(|word| (Piece::new(word, true), capitals)));
                }
                None => words.push((piece.clone(), capitals)),
            }
        }
        let (mut words, capitals): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        drop_final_marks(&mut words, is_code);

        let form = |lowered: &[Capitals]| {
            let spelt = words.iter().zip(&capitals).map(|(word, capitals)| match lowered.contains(capitals) {
                true => word.lower.as_str(),
                false => word.written.as_str(),
            });
            spelt.collect::<Vec<_>>().join(" ")
        };
        Self {
            form: form(&[Capitals::Harmless]),
            without_names: capitals.contains(&Capitals::Name).then(|| form(&[Capitals::Harmless, Capitals::Name])),
            heeds_case: !matches!(style, Style::Small | Style::Shouted),
        }
    }
}

/// Whether a text has a command, a flag, an operator or a call, so that its case and quotes may mean something.
fn is_code(text: &str) -> bool {
    let is_flag = |word: &str| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
    let has_call = text.match_indices('(').any(|(at, _)| text[..at].ends_with(|c: char| c.is_ascii_alphabetic()));
    has_call
        || text.contains(['=', '{', '}', '`', '\\', '|', '^'])
        || text.split_whitespace().any(|word| is_flag(word) || LISTS.commands.has(word))
}

/// Indentation and the spaces inside a string are part of a program, and spaces alone may be what is quoted.
fn spacing_matters(text: &str, is_code: bool) -> bool {
    let quoted = |quote| text.split(quote).skip(1).step_by(2);
    let quotes_only_spaces =
        |quote| text.matches(quote).count() > 1 && quoted(quote).any(|part| part.trim().is_empty());
    let has_spaced_string = ['"', '\''].into_iter().flat_map(quoted).any(|part| part.contains("  "));
    ['"', '\''].into_iter().any(quotes_only_spaces) || (is_code && (text.trim().contains('\n') || has_spaced_string))
}

/// Drops a final full stop, and every final mark of a text whose first words make it a question.
fn drop_final_marks(words: &mut Vec<Piece>, is_code: bool) {
    let length = words.len() - words.iter().rev().take_while(|piece| piece.is_one_of(".!?")).count();
    let (body, marks) = words.split_at(length);
    let (Some(last), Some(first_mark)) = (body.last(), marks.first()) else { return };
    // In `git add .` and `ls a*.`, the mark is an argument or a part of one.
    let follows_a_word = last.written.ends_with(|c: char| !c.is_ascii_punctuation() || "\"')%+#".contains(c));
    if !follows_a_word || (is_code && first_mark.is_one_of(".") && (first_mark.is_detached || !last.is_word())) {
        return;
    }
    let is_one_sentence = !body.iter().any(|piece| piece.is_one_of(".!?"));
    let is_question = is_one_sentence && LISTS.questions.match_start(body).is_some();
    // "What is 5!" asks for a factorial, and "What is .." for a folder.
    let ends_a_word = last.is_word() && last.written.chars().count() > 1 && !first_mark.is_detached;
    let marks_only_end_it = ends_a_word || marks.iter().all(|mark| mark.is_one_of("?"));
    if (is_question && marks_only_end_it) || (marks.len() == 1 && first_mark.is_one_of(".")) {
        words.truncate(length);
    }
}
