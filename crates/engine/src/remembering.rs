//! Keeps the output of a slow external annotator, within a run and between runs.

use std::sync::{Mutex, PoisonError};

use foldhash::{HashMap, HashSet};
use samesay_depparse::{Annotator, Depth, Error, External, Sentence, conllu};
use samesay_resources::{Cache, sha256_file};

/// An external annotator that is asked about each text once.
pub(crate) struct Remembering {
    annotator: External,
    cache: Option<Cache>,
    key: String,
    known: Mutex<HashMap<String, Sentence>>,
    known_at_start: usize,
}

impl Remembering {
    pub fn new(command: &[String], cache: Option<Cache>) -> Self {
        let key = format!("annotator {}", command_fingerprint(command));
        let stored =
            cache.as_ref().and_then(|cache| serde_json::from_slice::<Vec<(String, String)>>(&cache.get(&key)?).ok());
        let parse = |(text, parse): (String, String)| Some((text, conllu::read(&parse, "the cache").ok()?.pop()?));
        let known: HashMap<_, _> = stored.into_iter().flatten().filter_map(parse).collect();
        Self {
            annotator: External::new(command.to_vec()),
            cache,
            key,
            known_at_start: known.len(),
            known: known.into(),
        }
    }
}

/// The command's words, each with the checksum of the file that it names, if it names one.
pub(crate) fn command_fingerprint(command: &[String]) -> String {
    let word = |word: &String| (word.clone(), std::path::Path::new(word).is_file().then(|| sha256_file(word).ok()));
    format!("{:?}", command.iter().map(word).collect::<Vec<_>>())
}

impl Annotator for Remembering {
    fn annotate(&self, texts: &[&str], _: Depth) -> Result<Vec<Sentence>, Error> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let mut seen = HashSet::default();
        let new: Vec<_> =
            texts.iter().copied().filter(|&text| !known.contains_key(text) && seen.insert(text)).collect();
        if !new.is_empty() {
            known.extend(new.iter().map(|&text| text.to_owned()).zip(self.annotator.annotate(&new, Depth::Parse)?));
        }
        Ok(texts.iter().map(|&text| known[text].clone()).collect())
    }
}

impl Drop for Remembering {
    fn drop(&mut self) {
        let known = self.known.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(cache) = self.cache.as_ref().filter(|_| known.len() > self.known_at_start) else { return };
        let written = |(text, sentence): (&String, &Sentence)| {
            let mut parse = Vec::new();
            conllu::write(&mut parse, sentence).ok()?;
            Some((text.clone(), String::from_utf8(parse).ok()?))
        };
        if let Ok(entry) = serde_json::to_vec(&known.iter().filter_map(written).collect::<Vec<_>>()) {
            cache.put(&self.key, &entry);
        }
    }
}
