//! Finds the distinct texts of line-aligned files, and which of them translate one source.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::sentence_key;

/// Shorter texts, such as "Yes, of course.", translate many sources alike.
pub(super) const MIN_WORDS: usize = 5;

/// A distinct text, as it first appears.
pub(super) struct Text {
    pub words: String,
    /// `set.line.file`, each counted from 1.
    pub place: String,
}

/// A source sentence, or several that share a translation.
#[derive(Default)]
pub(super) struct SourceSentence {
    /// Each pair of texts that share a line, lower number first.
    pub positives: Vec<[usize; 2]>,
    /// How many different texts those pairs hold.
    pub texts: usize,
}

/// The texts read so far, numbered in order of first appearance.
#[derive(Default)]
pub(super) struct Texts {
    pub distinct: Vec<Text>,
    pub lines: usize,
    pub short: usize,
    pub repeated: usize,
    numbers: HashMap<String, usize>,
    /// A union-find forest, in which the texts of one source have one root.
    parents: Vec<usize>,
    positives: BTreeSet<[usize; 2]>,
}

impl Texts {
    /// Adds files of equal length.
    pub fn add_set(&mut self, set: usize, files: &[Vec<String>]) {
        for line in 0..files.first().map_or(0, Vec::len) {
            self.lines += 1;
            let place = |file: usize| format!("{}.{}.{}", set + 1, line + 1, file + 1);
            let numbers = files.iter().enumerate().filter_map(|(file, lines)| self.number(&lines[line], place(file)));
            let numbers: BTreeSet<_> = numbers.collect();
            // Pairing a merged source's texts across its lines would be quadratic, and often wrong.
            for &a in &numbers {
                for &b in numbers.range(a + 1..) {
                    self.positives.insert([a, b]);
                    let (a, b) = (root(&mut self.parents, a), root(&mut self.parents, b));
                    self.parents[a.max(b)] = a.min(b);
                }
            }
        }
    }

    /// The sources that have two different texts or more, in order of first appearance.
    pub fn sources(&mut self) -> Vec<SourceSentence> {
        let mut sources = BTreeMap::<usize, SourceSentence>::new();
        for text in 0..self.distinct.len() {
            sources.entry(root(&mut self.parents, text)).or_default().texts += 1;
        }
        for &pair in &self.positives {
            sources.entry(root(&mut self.parents, pair[0])).or_default().positives.push(pair);
        }
        sources.into_values().filter(|source| source.texts > 1).collect()
    }

    /// The number of a text, unless it is too short.
    fn number(&mut self, text: &str, place: String) -> Option<usize> {
        let key = sentence_key(text);
        if text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count() < MIN_WORDS {
            self.short += 1;
            return None;
        }
        let next = self.distinct.len();
        let number = *self.numbers.entry(key).or_insert(next);
        if number == next {
            self.distinct.push(Text { words: text.split_whitespace().collect::<Vec<_>>().join(" "), place });
            self.parents.push(next);
        } else {
            self.repeated += 1;
        }
        Some(number)
    }
}

fn root(parents: &mut [usize], mut text: usize) -> usize {
    while parents[text] != text {
        parents[text] = parents[parents[text]];
        text = parents[text];
    }
    text
}
