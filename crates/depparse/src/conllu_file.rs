//! The adapter for parses made beforehand.

use std::path::Path;

use foldhash::HashMap;

use crate::{Annotator, Depth, Error, Sentence, conllu, normalize};

/// Ready CoNLL-U sentences, looked up by their text. White space and the style of quotes are
/// ignored, except to choose between sentences that differ in spacing alone.
#[derive(Debug, Default)]
pub struct ConlluFile {
    sentences: HashMap<String, Vec<Sentence>>,
}

impl ConlluFile {
    /// Reads the files. Where a text occurs twice, its first parse is used.
    pub fn open(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let files = paths.iter().map(|path| conllu::read_file(path.as_ref()));
        Ok(Self::new(files.collect::<Result<Vec<_>, _>>()?.into_iter().flatten()))
    }

    /// Serves sentences that are already in memory.
    pub fn new(sentences: impl IntoIterator<Item = Sentence>) -> Self {
        let mut file = Self::default();
        for sentence in sentences {
            file.sentences.entry(sentence.text.replace(' ', "")).or_default().push(sentence);
        }
        file
    }

    fn find(&self, text: &str) -> Result<Sentence, Error> {
        let text = normalize(text).into_owned();
        let tokens = match self.sentences.get(&text.replace(' ', "")) {
            Some(found) => found.iter().find(|s| s.text == text).unwrap_or(&found[0]).tokens.clone(),
            None if text.is_empty() => Vec::new(),
            None => return Err(Error::MissingText(text)),
        };
        Ok(Sentence { text, tokens })
    }
}

impl Annotator for ConlluFile {
    fn annotate(&self, texts: &[&str], _: Depth) -> Result<Vec<Sentence>, Error> {
        texts.iter().map(|text| self.find(text)).collect()
    }
}
