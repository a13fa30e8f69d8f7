//! What a user of a front end says about the language and its resources, and the models that follow from it.

use std::path::Path;

use samesay_abstractions::{EncoderRole, Language};
use samesay_engine::Asset;
use samesay_features::Precision;
use serde::Deserialize;

use crate::{Environment, Error, Model, ModelName, Setup};

/// The language of the text, and the user's own resources for it.
///
/// Each field is a flag of the command and a keyword argument in Python.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Language", about = None, long_about = None))]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// The language of the text, such as en or ru [default: recognised from the words]
    #[cfg_attr(feature = "clap", arg(long, value_name = "CODE"))]
    pub language: Option<String>,
    /// A tagger and parser from `samesay parser train`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub parser: Option<String>,
    /// Thesauri and word families, by name or file, with commas between them
    #[cfg_attr(feature = "clap", arg(long, value_name = "SOURCES", value_delimiter = ','))]
    pub thesaurus: Option<Vec<String>>,
    /// Word vectors: navec, a file, a Hugging Face model, or none
    #[cfg_attr(feature = "clap", arg(long, value_name = "SOURCE"))]
    pub vectors: Option<String>,
    /// The sentence encoder of the set `embed`: a folder or a Hugging Face name
    #[cfg_attr(feature = "clap", arg(long, value_name = "MODEL"))]
    pub embed_model: Option<String>,
    /// The cross-encoder of the set `nli`
    #[cfg_attr(feature = "clap", arg(long, value_name = "MODEL"))]
    pub nli_model: Option<String>,
    /// The encoder that the preset `tuned` fine-tunes
    #[cfg_attr(feature = "clap", arg(long, value_name = "MODEL"))]
    pub finetune_model: Option<String>,
    /// Run transformers in 32-bit floats, and not in 8-bit integers
    #[cfg_attr(feature = "clap", arg(long))]
    pub f32: bool,
    /// More negation words, with commas between them
    #[cfg_attr(feature = "clap", arg(long, value_name = "WORDS", value_delimiter = ','))]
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

    /// The user's own model, or `None` if `name` stands for the [built-in](Choices::built_in) one.
    pub fn own_model(&self, name: &Path, environment: &Environment) -> Result<Option<Model>, Error> {
        match ModelName::resolve(name, Path::new(""))? {
            ModelName::File(path) => self.open_model(&path, environment).map(Some),
            ModelName::Fast if self.sources().iter().any(|(_, given)| given.is_some()) => {
                Err(Error::ReadyMadeResources)
            }
            ModelName::Fast => Ok(None),
        }
    }

    /// A saved model, whose resources are looked for where these choices say.
    pub fn open_model(&self, path: &Path, environment: &Environment) -> Result<Model, Error> {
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
    pub fn built_in(&self, texts: &[&str], environment: &Environment) -> Result<Model, Error> {
        self.insist(Model::built_in_with(self.built_in_language(texts)?, environment)?)
    }

    /// Like [`Choices::built_in`], but the model for mining.
    pub fn miner(&self, texts: &[&str], environment: &Environment) -> Result<Model, Error> {
        self.insist(Model::miner(self.built_in_language(texts)?, environment.clone())?)
    }

    fn built_in_language(&self, texts: &[&str]) -> Result<&str, Error> {
        self.language.as_deref().map_or_else(|| Model::built_in_language(texts), Ok)
    }

    fn sources(&self) -> [(Asset, Option<Vec<String>>); 6] {
        let one = |source: &Option<String>| source.clone().map(|source| vec![source]);
        [
            (Asset::Parser, one(&self.parser)),
            (Asset::Thesaurus, self.thesaurus.clone()),
            (Asset::Vectors, one(&self.vectors)),
            (Asset::Encoder(EncoderRole::Embed), one(&self.embed_model)),
            (Asset::Encoder(EncoderRole::Nli), one(&self.nli_model)),
            (Asset::Encoder(EncoderRole::Finetune), one(&self.finetune_model)),
        ]
    }

    fn locate_resources(&self, setup: &mut Setup) {
        for (asset, sources) in self.sources() {
            if let Some(sources) = sources {
                setup.set_sources(asset, sources);
            }
        }
        if self.f32 {
            setup.encoders.precision = Precision::F32;
        }
    }
}
