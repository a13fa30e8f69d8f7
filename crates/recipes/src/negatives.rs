//! Pairs of different sentences.

use std::collections::{BTreeMap, BTreeSet};

use crate::Row;
use crate::sampling::Random;

/// A word in more texts than this says little about their topic.
const COMMON: usize = 60;
/// Texts that share more of their words than this may well say the same.
const MOST_SHARED: f64 = 0.55;

/// At most `count` pairs of texts drawn at random.
pub fn unrelated(texts: &[&str], count: usize, random: &mut Random) -> Vec<Row> {
    let drawn = random.sample(texts, 2 * count);
    let pairs = drawn.chunks_exact(2).filter(|pair| overlap(&words(pair[0]), &words(pair[1])) <= MOST_SHARED);
    pairs.map(|pair| (pair[0].to_string(), pair[1].to_string(), false)).collect()
}

/// At most `count` texts, each with the one that is most like it among those that share a rare word with it. No two of
/// `texts` may be paraphrases.
pub fn hard(texts: &[&str], count: usize, random: &mut Random) -> Vec<Row> {
    let bags: Vec<_> = texts.iter().map(|text| words(text)).collect();
    let mut holders: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, bag) in bags.iter().enumerate() {
        bag.iter().for_each(|word| holders.entry(word).or_default().push(at));
    }
    let nearest = |at: usize| {
        let rare = bags[at].iter().map(|word| &holders[word.as_str()]).filter(|holders| holders.len() <= COMMON);
        let scored = rare.flatten().map(|&other| (overlap(&bags[at], &bags[other]), other));
        let (_, other) = scored.filter(|&(shared, _)| shared <= MOST_SHARED).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((texts[at].to_owned(), texts[other].to_owned(), false))
    };
    random.sample(0..texts.len(), texts.len()).into_iter().filter_map(nearest).take(count).collect()
}

/// Two lines made from the template `text`, with another number or code in the same place.
pub fn templated(text: &str, random: &mut Random) -> Row {
    let words: Vec<_> = text.split(' ').take(3 + random.below(20)).collect();
    let (at, digits) = (1 + random.below(words.len()), 1 + random.below(6) as u32);
    let number = random.below(10_usize.pow(digits));
    let other = number + 1 + random.below(9) * 10_usize.pow(random.below(digits as usize) as u32);
    let fillers = match random.below(10) {
        0 => ["", ["#", "++", "2"][number % 3]].map(|sign| format!("{}{sign}", char::from(b'B' + (other % 7) as u8))),
        1 => [number, other].map(|number| format!("#{number}")),
        2 => [number, other].map(|number| format!("AB-{number}")),
        _ => [number, other].map(|number| number.to_string()),
    };
    let [a, b] = fillers.map(|filler| [&words[..at], &[&filler], &words[at..]].concat().join(" "));
    (a, b, false)
}

/// Whether each text has a number that the other lacks.
pub fn numbers_conflict(a: &str, b: &str) -> bool {
    let [ours, theirs] = [a, b].map(|text| {
        text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect::<BTreeSet<_>>()
    });
    !(ours.is_subset(&theirs) || theirs.is_subset(&ours))
}

fn words(text: &str) -> BTreeSet<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The Jaccard coefficient.
fn overlap(a: &BTreeSet<String>, b: &BTreeSet<String>) -> f64 {
    let shared = a.intersection(b).count();
    shared as f64 / (a.len() + b.len() - shared).max(1) as f64
}
