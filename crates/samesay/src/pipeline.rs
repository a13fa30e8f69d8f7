//! From raw text to analysed sentences, loading only what is needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use samesay_abstractions::{Analysis, BundledParser, BundledThesaurus, Language};
use samesay_depparse::{Annotator, Builtin, ConlluFile, Depth, External, Model};
use samesay_features::{Need, Needs};
use samesay_lexicon::Thesaurus;
use samesay_resources::{sha256, sha256_file};

use crate::{AnnotatorChoice, Environment, Error, Layout, Setup, System};

/// A language with its annotator and lexicon.
pub struct Pipeline {
    /// The feature sets, store and progress.
    pub environment: Environment,
    /// The language of the text.
    pub language: Language,
    setup: Setup,
    annotator: Box<dyn Annotator>,
    parser: Option<Arc<Model>>,
}

impl Pipeline {
    /// Opens what `setup` names.
    pub fn new(setup: Setup, environment: Environment) -> Result<Self, Error> {
        let language = Language::new(&setup.language)?;
        let parser = match &setup.annotator {
            AnnotatorChoice::Builtin { model: Some(path) } => Some(Arc::new(Model::open(path)?)),
            AnnotatorChoice::Builtin { model: None } => language.parser.map(|BundledParser::English| Model::english()),
            _ => None,
        };
        let annotator: Box<dyn Annotator> = match &setup.annotator {
            AnnotatorChoice::Builtin { .. } => Box::new(Builtin::new(language.tokenizer, parser.clone())),
            AnnotatorChoice::Conllu { files } => Box::new(ConlluFile::open(files)?),
            AnnotatorChoice::Command { command } => Box::new(External::new(command.clone())),
        };
        Ok(Self { environment, language, setup, annotator, parser })
    }

    /// The columns of `system`, or why they cannot be computed here.
    pub fn layout(&self, system: &System) -> Result<Layout, Error> {
        Layout::new(system, self)
    }

    /// Whether the language and setup supply `need`.
    pub fn offers(&self, need: Need) -> bool {
        match need {
            Need::Tags | Need::Parse => {
                self.parser.is_some() || !matches!(self.setup.annotator, AnnotatorChoice::Builtin { .. })
            }
            Need::Thesaurus => self.language.thesaurus.is_some(),
        }
    }

    /// Annotates `texts` as deeply as `needs` asks.
    pub fn analyse(&self, texts: &[&str], needs: Needs) -> Result<Vec<Analysis>, Error> {
        let sentences = self.annotator.annotate(texts, depth(needs))?;
        Ok(sentences.into_par_iter().map(|sentence| Analysis::new(sentence, &self.language)).collect())
    }

    /// The built-in annotator, if the setup uses it and has weights for it.
    pub fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::new(self.language.tokenizer, Some(self.parser.clone()?)))
    }

    pub(crate) fn thesaurus(&self) -> Option<&Thesaurus> {
        self.language.thesaurus.map(|BundledThesaurus::WordNet| Thesaurus::wordnet())
    }

    /// The SHA-256 of every asset that `needs` brings in, by a name that holds no path.
    pub fn checksums(&self, needs: Needs) -> Result<BTreeMap<String, String>, Error> {
        let mut checksums = BTreeMap::new();
        if let Some(parser) = self.parser.as_ref().filter(|_| depth(needs) > Depth::Tokens) {
            checksums.insert("parser".into(), sha256(parser.to_bytes()));
        }
        if let AnnotatorChoice::Conllu { files } = &self.setup.annotator {
            for (index, path) in files.iter().enumerate() {
                let checksum = sha256_file(path).map_err(|source| Error::Read { path: path.clone(), source })?;
                checksums.insert(format!("conllu-{}", index + 1), checksum);
            }
        }
        if let Some(thesaurus) = self.thesaurus().filter(|_| needs.contains(Need::Thesaurus)) {
            checksums.insert("thesaurus".into(), sha256(thesaurus.as_bytes()));
        }
        Ok(checksums)
    }
}

fn depth(needs: Needs) -> Depth {
    if needs.contains(Need::Parse) {
        Depth::Parse
    } else if needs.contains(Need::Tags) {
        Depth::Tags
    } else {
        Depth::Tokens
    }
}
