//! MyThes, the format of LibreOffice's thesauri.
//!
//! The first line names the encoding. Then each `headword|count` is followed by its senses, as
//! `(tag)|word|word (remark)`. A relation is named in the tag or in a word's remark.

mod labels;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use encoding_rs::Encoding;

use super::Relations;
use labels::Relation;

pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(bytes.split(|byte| b"\r\n".contains(byte)).next()?)
}

pub(super) fn is_heading(line: &str) -> bool {
    counted(line).is_some()
}

fn counted(line: &str) -> Option<(&str, u32)> {
    let (tag, count) = line.split_once('|')?;
    Some((tag, count.trim().parse().ok()?))
}

/// A heading's word and its number of senses. A sense may also hold nothing but a number, and is no heading.
fn heading(line: &str) -> Option<(String, u32)> {
    let (tag, senses) = counted(line).filter(|&(tag, _)| tag != "-")?;
    Some((without_remarks(tag), senses)).filter(|(word, _)| !word.is_empty())
}

fn without_remarks(field: &str) -> String {
    field.split(['(', ')']).step_by(2).collect()
}

/// Whether the last heading has fewer senses than it promises.
pub(super) fn is_cut_short(lines: &[&str]) -> bool {
    let last = lines.iter().rev().zip(0..).find_map(|(line, found)| Some((found, heading(line)?.1)));
    last.is_some_and(|(found, promised)| found < promised)
}

pub(super) fn read(lines: &[&str], relations: &mut Relations) {
    let mut headword = None;
    let mut synonyms = Vec::new();
    for line in lines {
        let Some((tag, fields)) = line.split_once('|') else { continue };
        if let Some((word, _)) = heading(line) {
            headword = relations.word(&word);
            continue;
        }
        let Some(headword) = &headword else { continue };
        let of_sense = Relation::of_sense(tag);
        for field in fields.split('|') {
            let Some(word) = relations.word(&without_remarks(field)).filter(|word| word != headword) else { continue };
            match Relation::of_term(field).max(of_sense.clone()) {
                Relation::Synonym => synonyms.push([headword.clone(), word]),
                Relation::Unknown(label) => *relations.unknown_labels.entry(label).or_default() += 1,
                Relation::Antonym => relations.antonyms.push([headword.clone(), word]),
                Relation::Looser => {}
            }
        }
    }
    relations.synsets.extend(cliques(&synonyms));
}

/// Covers the pairs with groups in which every two words are one of the pairs.
///
/// A sense is no synset: it lists a hut and a palace under "house". A synset for each pair would say
/// the same as these groups, but give each word many more to search.
fn cliques(pairs: &[[String; 2]]) -> Vec<Vec<String>> {
    let mut neighbours = BTreeMap::<&str, BTreeSet<&str>>::new();
    for [first, second] in pairs {
        neighbours.entry(first).or_default().insert(second);
        neighbours.entry(second).or_default().insert(first);
    }
    let mut covered = HashSet::new();
    let mut groups = Vec::new();
    for pair in pairs {
        let pair @ [first, second] = pair.each_ref().map(String::as_str);
        if covered.contains(&pair) {
            continue;
        }
        let mut group = pair.to_vec();
        for candidate in neighbours[first].intersection(&neighbours[second]) {
            if group[2..].iter().all(|member| neighbours[candidate].contains(member)) {
                group.push(candidate);
            }
        }
        covered.extend(group.iter().flat_map(|&a| group.iter().map(move |&b| [a, b])));
        groups.push(group.into_iter().map(String::from).collect());
    }
    groups
}
