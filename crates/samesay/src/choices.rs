//! What a user of a front end says about the language and its resources, and the models that follow from it.

use std::path::{Path, PathBuf};

use samesay_abstractions::Language;
use samesay_features::Precision;
use serde::Deserialize;

use crate::{AnnotatorChoice, EncoderChoice, Environment, Error, Model, Setup};

/// The command line's language flags, which are also Python's keyword arguments.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// The language's code. A model then accepts text that looks like another language.
    pub language: Option<String>,
    /// A tagger and parser.
    pub parser: Option<PathBuf>,
    /// Thesauri and word families.
    pub thesaurus: Option<Vec<String>>,
    /// Word vectors.
    pub vectors: Option<String>,
    /// The sentence encoder of the set `embed`.
    pub embed_model: Option<String>,
    /// The cross-encoder of the set `nli`.
    pub nli_model: Option<String>,
    /// The encoder to fine-tune.
    pub finetune_model: Option<String>,
    /// Whether transformers run in floats throughout.
    pub f32: bool,
    /// More negation words.
    pub negations: Vec<String>,
}

impl Choices {
    /// The setup for new work. Its language is empty if none was given.
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.language.clone().unwrap_or_default());
        setup.lexicon.negations = self.negations.clone();
        self.locate_resources(&mut setup);
        setup
    }

    /// A saved model, whose resources are looked for where these choices say.
    pub fn open_model(&self, path: &Path, environment: Environment) -> Result<Model, Error> {
        self.insist(Model::open_with(path, environment, |setup| self.locate_resources(setup))?)
    }

    /// Makes `model` accept any text if a language was given, which must be its own.
    fn insist(&self, mut model: Model) -> Result<Model, Error> {
        if let Some(given) = &self.language {
            if Language::new(given)?.code != Language::new(model.language())?.code {
                return Err(Error::OtherLanguage { own: model.language().into(), given: given.clone() });
            }
            model.accept_any_language();
        }
        Ok(model)
    }

    /// The built-in model of the language given, or else of the language of `texts`.
    pub fn built_in(&self, texts: &[&str], environment: Environment) -> Result<Model, Error> {
        self.insist(Model::built_in_with(self.built_in_language(texts)?, environment)?)
    }

    /// The same for mining.
    pub fn miner(&self, texts: &[&str], environment: Environment) -> Result<Model, Error> {
        self.insist(Model::miner(self.built_in_language(texts)?, environment)?)
    }

    fn built_in_language(&self, texts: &[&str]) -> Result<&str, Error> {
        self.language.as_deref().map_or_else(|| Model::built_in_language(texts), Ok)
    }

    fn locate_resources(&self, setup: &mut Setup) {
        if self.parser.is_some() {
            setup.annotator = AnnotatorChoice::Builtin { model: self.parser.clone() };
        }
        setup.lexicon.thesaurus = self.thesaurus.clone().or(setup.lexicon.thesaurus.take());
        let EncoderChoice { embed, nli, finetune, precision } = &mut setup.encoders;
        let given = [&self.vectors, &self.embed_model, &self.nli_model, &self.finetune_model];
        for (own, given) in [&mut setup.lexicon.vectors, embed, nli, finetune].into_iter().zip(given) {
            *own = given.clone().or(own.take());
        }
        if self.f32 {
            *precision = Precision::F32;
        }
    }
}
