//! The text formats of thesauri, told apart by their content.

mod mythes;
mod synsets;
mod tikhonov;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use encoding_rs::UTF_8;

use crate::{Error, Thesaurus, ThesaurusBuilder};

/// How many lines are looked at to tell a file's format.
const OPENING_LINES: usize = 20;

/// How many unknown labels a message names.
const LABELS_SHOWN: usize = 5;

/// What the files read so far say about words, in folded spelling and with no word classes.
pub(crate) struct Relations<'a> {
    fold: &'a dyn Fn(&str) -> String,
    synsets: Vec<Vec<String>>,
    antonyms: Vec<[String; 2]>,
    segmented: Vec<tikhonov::Segmented>,
    /// How many terms each label that is not understood has kept out.
    unknown_labels: BTreeMap<String, usize>,
}

impl<'a> Relations<'a> {
    pub(crate) fn new(fold: &'a dyn Fn(&str) -> String) -> Self {
        let (synsets, antonyms, segmented, unknown_labels) = Default::default();
        Self { fold, synsets, antonyms, segmented, unknown_labels }
    }

    /// A message about the terms that were left out for their labels, if there are any.
    pub(crate) fn left_out(&self) -> Option<String> {
        if self.unknown_labels.is_empty() {
            return None;
        }
        let mut labels: Vec<_> = self.unknown_labels.iter().collect();
        labels.sort_by_key(|&(_, terms)| Reverse(terms));
        let shown: Vec<_> =
            labels.iter().take(LABELS_SHOWN).map(|(label, terms)| format!("`{label}` ({terms})")).collect();
        let rest = if labels.len() > LABELS_SHOWN { ", …" } else { "" };
        let terms: usize = self.unknown_labels.values().sum();
        Some(format!(
            "an unknown label may mark an opposite, so {terms} of the thesaurus's terms did not count as synonyms: {}{rest}",
            shown.join(", ")
        ))
    }

    /// Adds the content of the file at `path`.
    pub(crate) fn read(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let (text, encoding, malformed) = mythes::declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
        if malformed || text.contains('\0') {
            return Err(Error::Encoding { path: path.into(), encoding: encoding.name() });
        }
        let has_content = |line: &&str| !line.is_empty() && (!line.starts_with('#') || mythes::is_heading(line));
        let lines: Vec<_> = text.split(['\n', '\r']).map(str::trim).filter(has_content).collect();
        let opens_with = |test: fn(&str) -> bool| lines.iter().take(OPENING_LINES).any(|line| test(line));

        let before = self.len();
        if let Some(delimiter) = lines.first().and_then(|line| synsets::yarn_delimiter(line)) {
            synsets::read_yarn(&lines[1..], delimiter, self);
        } else if opens_with(mythes::is_heading) {
            if mythes::is_cut_short(&lines) {
                return Err(Error::CutShort { path: path.into() });
            }
            mythes::read(&lines, self);
        } else if opens_with(tikhonov::is_segmented) {
            tikhonov::read(&lines, self);
        } else if opens_with(synsets::is_unl) {
            synsets::read_unl(&lines, self);
        } else {
            synsets::read_list(&lines, self);
        }
        if self.len() == before { Err(Error::Empty { path: path.into() }) } else { Ok(()) }
    }

    /// Adds the synonyms and antonyms of a compiled thesaurus.
    pub(crate) fn include(&mut self, thesaurus: &Thesaurus) {
        let synsets: BTreeSet<_> = thesaurus.entries().flat_map(|entry| thesaurus.synsets(entry)).collect();
        for synset in synsets {
            self.add_synset(thesaurus.members(synset).map(|member| thesaurus.lemma(member)));
        }
        for entry in thesaurus.entries() {
            let pairs = thesaurus.antonyms(entry).map(|antonym| [entry, antonym]);
            self.antonyms.extend(pairs.map(|pair| pair.map(|word| (self.fold)(thesaurus.lemma(word)))));
        }
    }

    fn len(&self) -> usize {
        self.synsets.len() + self.antonyms.len() + self.segmented.len()
    }

    /// A word or phrase without its quotes and spare spaces, folded.
    fn word(&self, text: &str) -> Option<String> {
        let parts: Vec<_> = text.trim().trim_matches('"').split_whitespace().collect();
        Some((self.fold)(&parts.join(" "))).filter(|word| !word.is_empty())
    }

    fn add_synset<'w>(&mut self, words: impl Iterator<Item = &'w str>) {
        let words: Vec<_> = words.filter_map(|word| self.word(word)).collect();
        if words.iter().any(|word| *word != words[0]) {
            self.synsets.push(words);
        }
    }

    pub(crate) fn add_to(&self, builder: &mut ThesaurusBuilder) {
        for synset in &self.synsets {
            let members: Vec<_> = synset.iter().flat_map(|word| builder.in_every_class(word)).collect();
            builder.add_synset(members);
        }
        for [first, second] in &self.antonyms {
            for first in builder.in_every_class(first) {
                for second in builder.in_every_class(second) {
                    builder.add_antonyms(first, second);
                }
            }
        }
        for (word, root) in tikhonov::roots(&self.segmented) {
            for word in builder.in_every_class(word) {
                builder.add_root(word, &root);
            }
        }
    }
}
