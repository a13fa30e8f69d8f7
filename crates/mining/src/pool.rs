//! The rows of one or two lists, with their repeats collapsed.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use samesay_abstractions::{TextFault, check_text, plain_forms};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{Error, List, Match};

/// What the matches are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// To be read. A repeat is a text that is equal but for Unicode form and white space.
    #[default]
    Find,
    /// To delete rows whose every difference is known to be harmless. What only the model matches is set apart, as
    /// [rewordings](crate::Found::rewordings).
    RemoveRepeats,
    /// To delete those rows, and all that the model matches too.
    RemoveMatches,
}

/// An entry is a row that repeats no earlier row of its own list. Those of the other list come first.
pub(crate) struct Pool<'a> {
    /// The other list's rows, if there is one, and then the mined list's.
    rows: List<'a>,
    /// How many of them are the other list's.
    other_rows: Option<usize>,
    /// For each column, a number for each row, which its repeats share.
    forms: Vec<Vec<u32>>,
    /// The row of each entry.
    firsts: Vec<usize>,
    /// The entry of each row; `None` where it is blank.
    entries: Vec<Option<u32>>,
    /// For each entry of the mined list, the other list's entry that it repeats.
    known: HashMap<u32, u32>,
    /// Each entry's texts as one.
    pub texts: Vec<Cow<'a, str>>,
    /// A number for each entry, shared by those that may be compared.
    pub scopes: Vec<u32>,
}

impl<'a> Pool<'a> {
    pub fn new(list: &List<'a>, against: Option<&List<'a>>, goal: Goal) -> Result<Self, Error> {
        let rows = against.unwrap_or(&list.emptied()).followed_by(list).ok_or(Error::UnevenLists)?;
        let other_rows = against.map(List::len);
        let forms: Vec<_> = rows.columns.iter().map(|column| forms(column, goal)).collect();
        let scope_columns: Vec<_> =
            rows.within.iter().map(|cells| numbers(cells.iter().map(|cell| cell.trim()))).collect();
        let scopes = combined(&scope_columns, vec![0; rows.len()]);
        let identities = combined(&forms, scopes.clone());

        let (firsts, entries, known, texts, entry_scopes) = Default::default();
        let mut pool = Self { rows, other_rows, forms, firsts, entries, known, texts, scopes: entry_scopes };
        let mut latest: Vec<Option<u32>> = vec![None; identities.len()];
        for (row, identity) in identities.into_iter().enumerate() {
            let text = pool.rows.joined(row);
            match check_text(&text, "line's") {
                Err(TextFault::Empty(_)) => {
                    pool.entries.push(None);
                    continue;
                }
                // Repeats are found with no model, and so at any length.
                Err(fault) if goal != Goal::RemoveRepeats => {
                    return Err(Error::Line { line: pool.position(row) + 1, fault });
                }
                _ => {}
            }
            let earlier = latest[identity as usize];
            let in_own_list = earlier.filter(|&entry| pool.is_other(pool.firsts[entry as usize]) == pool.is_other(row));
            let entry = in_own_list.unwrap_or(pool.firsts.len() as u32);
            if in_own_list.is_none() {
                pool.known.extend(earlier.map(|known| (entry, known)));
                pool.firsts.push(row);
                pool.texts.push(text);
                pool.scopes.push(scopes[row]);
                latest[identity as usize] = Some(entry);
            }
            pool.entries.push(Some(entry));
        }
        Ok(pool)
    }

    fn is_other(&self, row: usize) -> bool {
        row < self.other_rows.unwrap_or(0)
    }

    /// A row's place in its own list.
    fn position(&self, row: usize) -> usize {
        if self.is_other(row) { row } else { row - self.other_rows.unwrap_or(0) }
    }

    fn first_position(&self, entry: u32) -> usize {
        self.position(self.firsts[entry as usize])
    }

    /// The length of the list, if it is matched with itself.
    pub fn within(&self) -> Option<usize> {
        self.other_rows.is_none().then(|| self.rows.len())
    }

    /// The entries of the mined list.
    pub fn queries(&self) -> Range<usize> {
        self.firsts.partition_point(|&row| self.is_other(row))..self.firsts.len()
    }

    /// How many entries, from the first, a query can match.
    pub fn indexed(&self) -> usize {
        if self.other_rows.is_some() { self.queries().start } else { self.firsts.len() }
    }

    /// A query and its candidate in the order of a [`Match`], unless one repeats the other.
    pub fn pair(&self, query: u32, candidate: u32) -> Option<[u32; 2]> {
        match self.other_rows {
            None => Some([query.min(candidate), query.max(candidate)]),
            Some(_) => (self.known.get(&query) != Some(&candidate)).then_some([query, candidate]),
        }
    }

    /// The texts of two entries in each column where one is no repeat of the other.
    pub fn differences(&self, pair: [u32; 2]) -> impl Iterator<Item = [&'a str; 2]> {
        let [a, b] = pair.map(|entry| self.firsts[entry as usize]);
        let differing = self.rows.columns.iter().zip(&self.forms).filter(move |(_, forms)| forms[a] != forms[b]);
        differing.map(move |(cells, _)| [cells[a], cells[b]])
    }

    /// Each row of the mined list that is not blank, by its position, with its entry.
    fn mined_rows(&self) -> impl Iterator<Item = (usize, u32)> {
        let entries = self.entries[self.other_rows.unwrap_or(0)..].iter().enumerate();
        entries.filter_map(|(position, entry)| Some((position, (*entry)?)))
    }

    /// Each repeat with its first occurrence or, against another list, with its first occurrence there.
    pub fn repeats(&self) -> Vec<Match> {
        let repeat = |(position, entry): (usize, u32)| {
            let (a, b) = match self.other_rows {
                None => (Some(self.first_position(entry)).filter(|&first| first != position)?, position),
                Some(_) => (position, self.first_position(*self.known.get(&entry)?)),
            };
            Some(Match { a, b, probability: 1.0, is_repeat: true })
        };
        self.mined_rows().filter_map(repeat).collect()
    }

    /// The matches of rows that these sorted pairs of entries stand for. Against another list, every repeat of a row
    /// has that row's matches.
    pub fn matches(&self, pairs: &[([u32; 2], f64)]) -> Vec<Match> {
        let matched = |a: usize, &([_, b], probability): &([u32; 2], f64)| Match {
            a,
            b: self.first_position(b),
            probability,
            is_repeat: false,
        };
        if self.other_rows.is_none() {
            return pairs.iter().map(|pair| matched(self.first_position(pair.0[0]), pair)).collect();
        }
        let mut matches = Vec::new();
        for (position, entry) in self.mined_rows() {
            let later = &pairs[pairs.partition_point(|([a, _], _)| *a < entry)..];
            matches.extend(later.iter().take_while(|([a, _], _)| *a == entry).map(|pair| matched(position, pair)));
        }
        matches
    }
}

fn forms(column: &[&str], goal: Goal) -> Vec<u32> {
    match goal {
        Goal::Find => numbers(column.iter().map(|text| tidied(text))),
        Goal::RemoveRepeats | Goal::RemoveMatches => numbers(plain_forms(column).into_iter()),
    }
}

/// A number for each of `values`, which equal ones share.
fn numbers(values: impl ExactSizeIterator<Item = impl Hash + Eq>) -> Vec<u32> {
    let mut known = HashMap::with_capacity_and_hasher(values.len(), Default::default());
    let number = |value| {
        let next = known.len() as u32;
        *known.entry(value).or_insert(next)
    };
    values.map(number).collect()
}

/// A number for each row, shared by those that agree in `start` and in all of `columns`.
fn combined(columns: &[Vec<u32>], start: Vec<u32>) -> Vec<u32> {
    columns.iter().fold(start, |so_far, column| numbers(so_far.iter().zip(column)))
}

/// Equal for texts that differ only in Unicode form and white space.
fn tidied(text: &str) -> Cow<'_, str> {
    let is_tidy = text.split(' ').all(|word| !word.is_empty() && !word.contains(char::is_whitespace));
    if is_tidy && is_nfc(text) {
        text.into()
    } else {
        text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
    }
}
