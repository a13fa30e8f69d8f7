//! From raw text to analysed sentences, loading only what is needed.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use samesay_abstractions::{Analysis, Context, EncoderRole, Language, Role};
use samesay_depparse::{Annotator, Builtin, BundledParser, ConlluFile, Depth, Model};
use samesay_features::{BatchMeasure, ModelSource, Need, Needs};
use samesay_lexicon::Thesaurus;
use samesay_resources::{Store, sha256, sha256_file};
use samesay_vectors::Vectors;

use crate::layout::Variant;
use crate::remembering::{Remembering, command_fingerprint};
use crate::setup::NO_VECTORS;
use crate::{AnnotatorChoice, Asset, Environment, Error, Layout, Setup};

/// A language with its annotator, lexicon and transformers.
pub struct Pipeline {
    /// The language of the text, with the setup's choices in place of its defaults.
    pub language: Language,
    /// What it was made from.
    pub setup: Setup,
    annotator: Box<dyn Annotator>,
    parser: Option<Arc<Model>>,
    thesaurus: OnceLock<Thesaurus>,
    vectors: OnceLock<Vectors>,
    encoders: BTreeMap<EncoderRole, OnceLock<Arc<dyn BatchMeasure>>>,
    checksums: BTreeMap<Asset, OnceLock<String>>,
}

impl Pipeline {
    /// Opens the annotator that `setup` names. The other assets wait until a feature needs them.
    pub fn new(setup: Setup, environment: &Environment) -> Result<Arc<Self>, Error> {
        let mut language = Language::new(&setup.language)?;
        language.thesaurus = setup.lexicon.thesaurus.clone().unwrap_or(language.thesaurus);
        language.vectors = setup.lexicon.vectors.clone().or(language.vectors).filter(|source| source != NO_VECTORS);
        for asset in Asset::ALL {
            if let (Asset::Encoder(role), Some(mut names)) = (asset, setup.sources(asset)) {
                language.encoders.insert(role, names.remove(0));
            }
        }
        language.add_words(Role::Negation, setup.lexicon.negations.iter().map(|word| word.trim()));
        let parser = match &setup.annotator {
            AnnotatorChoice::Builtin { model: Some(path) } => Some(Arc::new(Model::open(&setup.folder.join(path))?)),
            AnnotatorChoice::Builtin { model: None } => language.parser.map(BundledParser::model).transpose()?,
            _ => None,
        };
        let annotator: Box<dyn Annotator> = match &setup.annotator {
            AnnotatorChoice::Builtin { .. } => Box::new(Builtin::new(language.tokenizer, parser.clone())),
            AnnotatorChoice::Conllu { files } => {
                Box::new(ConlluFile::open(&files.iter().map(|path| setup.folder.join(path)).collect::<Vec<_>>())?)
            }
            AnnotatorChoice::Command { command } => Box::new(Remembering::new(command, environment.cache.clone())),
        };
        let encoders = language.encoders.keys().map(|&role| (role, OnceLock::new())).collect();
        let checksums = Asset::ALL.map(|asset| (asset, OnceLock::new())).into();
        let (thesaurus, vectors) = Default::default();
        Ok(Arc::new(Self { language, setup, annotator, parser, thesaurus, vectors, encoders, checksums }))
    }

    /// Whether the language and setup supply `need`.
    pub(crate) fn offers(&self, need: Need) -> bool {
        match need {
            Need::Lemmas | Need::AnyThesaurus => true,
            Need::ChosenVectors => {
                self.offers(Need::Vectors) && (self.setup.lexicon.vectors.is_some() || self.language.aligns_on_vectors)
            }
            Need::Tags | Need::Parse => {
                self.parser.is_some() || !matches!(self.setup.annotator, AnnotatorChoice::Builtin { .. })
            }
            Need::Thesaurus => !self.language.thesaurus.is_empty(),
            Need::SentenceEncoder => self.encoders.contains_key(&EncoderRole::Embed),
            Need::EntailmentModel => self.encoders.contains_key(&EncoderRole::Nli),
            Need::Vectors => self.language.vectors.is_some(),
        }
    }

    /// Whether columns with these `needs` read `asset`.
    pub(crate) fn reads(&self, asset: Asset, needs: Needs) -> bool {
        match asset {
            Asset::Parser => self.parser.is_some() && self.depth(needs) > Depth::Tokens,
            Asset::Thesaurus => {
                needs.contains(Need::Thesaurus) || (needs.contains(Need::AnyThesaurus) && self.offers(Need::Thesaurus))
            }
            Asset::Vectors => needs.contains(Need::Vectors) || needs.contains(Need::ChosenVectors),
            Asset::Encoder(EncoderRole::Embed) => needs.contains(Need::SentenceEncoder),
            Asset::Encoder(EncoderRole::Nli) => needs.contains(Need::EntailmentModel),
            Asset::Encoder(EncoderRole::Finetune) => false,
        }
    }

    /// Opens, and if need be downloads, all that the columns of `layout` read.
    pub(crate) fn load(&self, layout: &Layout, store: &Store) -> Result<(), Error> {
        let (language, folder) = (&self.language, &self.setup.folder);
        if self.reads(Asset::Thesaurus, layout.needs) {
            let fold = |word: &str| language.fold(word).into_owned();
            once(&self.thesaurus, || Thesaurus::open(&language.thesaurus, folder, &fold, store))
                .map_err(|error| Error::Thesaurus(error.into()))?;
        }
        if let Some(source) = language.vectors.as_ref().filter(|_| self.reads(Asset::Vectors, layout.needs)) {
            once(&self.vectors, || Vectors::open(source, folder, store))
                .map_err(|error| Error::Vectors(error.into()))?;
        }
        for (role, open) in layout.sets().filter_map(|set| set.encoder()) {
            let source = self.encoder_source(role, store)?;
            once(&self.encoders[&role], || open(&source)).map_err(Error::Pretrained)?;
        }
        Ok(())
    }

    /// Where the transformer that plays `role` comes from.
    pub(crate) fn encoder_source(&self, role: EncoderRole, store: &Store) -> Result<ModelSource, Error> {
        Ok(ModelSource {
            name: self.language.encoders.get(&role).ok_or(Error::NoEncoder)?.clone(),
            folder: self.setup.folder.clone(),
            precision: self.setup.encoders.precision,
            store: store.clone(),
        })
    }

    /// The transformer that [`Pipeline::load`] opened for `role`.
    pub(crate) fn encoder(&self, role: EncoderRole) -> Option<&dyn BatchMeasure> {
        Some(&**self.encoders.get(&role)?.get()?)
    }

    /// Annotates `texts` as deeply as `needs` asks.
    pub fn analyse(&self, texts: &[&str], needs: Needs) -> Result<Vec<Analysis>, Error> {
        let sentences = self.annotator.annotate(texts, self.depth(needs))?;
        Ok(sentences.into_par_iter().map(|sentence| Analysis::new(sentence, &self.language)).collect())
    }

    /// What a pair is seen with, once the assets for `needs` are loaded.
    pub(crate) fn context<'a>(&'a self, variant: &'a Variant, needs: Needs) -> Context<'a> {
        Context {
            language: &self.language,
            text: &variant.text,
            synonyms: variant.synonyms,
            thesaurus: self.thesaurus.get().filter(|_| self.reads(Asset::Thesaurus, needs)),
            vectors: self.vectors.get().filter(|_| self.reads(Asset::Vectors, needs)),
        }
    }

    /// The built-in annotator, if the setup uses it and has weights for it.
    pub fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::new(self.language.tokenizer, Some(self.parser.clone()?)))
    }

    /// The checksum or revision of an asset that has been loaded.
    pub fn checksum(&self, asset: Asset) -> Option<&str> {
        let cell = &self.checksums[&asset];
        Some(match asset {
            Asset::Parser => self.parser.as_ref().map(|parser| cell.get_or_init(|| sha256(parser.to_bytes())))?,
            Asset::Thesaurus => self.thesaurus.get().map(|words| cell.get_or_init(|| sha256(words.as_bytes())))?,
            Asset::Vectors => self.vectors.get()?.checksum(),
            Asset::Encoder(EncoderRole::Finetune) => cell.get()?,
            Asset::Encoder(role) => self.encoder(role)?.version(),
        })
    }

    /// Opens the encoder that is fine-tuned. Each fit changes its own copy, so only its revision is kept.
    #[cfg(feature = "encoder")]
    pub(crate) fn checkpoint(&self, store: &Store) -> Result<Arc<samesay_encoder::Checkpoint>, Error> {
        let checkpoint = samesay_encoder::Checkpoint::open(&self.encoder_source(EncoderRole::Finetune, store)?)?;
        self.checksums[&Asset::Encoder(EncoderRole::Finetune)].get_or_init(|| checkpoint.version().into());
        Ok(checkpoint)
    }

    /// The checksum or revision of all that `layout` reads, and of the encoder if a system `fine_tunes`, by a name that
    /// holds no path.
    pub fn fingerprints(
        &self,
        layout: &Layout,
        fine_tunes: bool,
        store: &Store,
    ) -> Result<BTreeMap<String, String>, Error> {
        self.load(layout, store)?;
        let mut assets: Vec<_> = Asset::ALL.into_iter().filter(|&asset| self.reads(asset, layout.needs)).collect();
        if fine_tunes {
            #[cfg(feature = "encoder")]
            self.checkpoint(store)?;
            assets.push(Asset::Encoder(EncoderRole::Finetune));
        }
        let checksums = assets.into_iter().filter_map(|asset| Some((asset.to_string(), self.checksum(asset)?.into())));
        let mut fingerprints: BTreeMap<_, _> = checksums.collect();
        match &self.setup.annotator {
            AnnotatorChoice::Builtin { .. } => {}
            AnnotatorChoice::Command { command } => {
                fingerprints.insert("command".into(), sha256(command_fingerprint(command)));
            }
            AnnotatorChoice::Conllu { files } => {
                for (path, number) in files.iter().map(|path| self.setup.folder.join(path)).zip(1..) {
                    let checksum = sha256_file(&path).map_err(|source| Error::Read { path, source })?;
                    fingerprints.insert(format!("conllu-{number}"), checksum);
                }
            }
        }
        Ok(fingerprints)
    }

    fn depth(&self, needs: Needs) -> Depth {
        if needs.contains(Need::Parse) {
            Depth::Parse
        } else if needs.contains(Need::Tags) || (needs.contains(Need::Lemmas) && self.offers(Need::Tags)) {
            Depth::Tags
        } else {
            Depth::Tokens
        }
    }
}

/// Fills `cell` if it is empty. Opening uses the thread pool, whose other work may come here too, so no lock is held.
fn once<T, E>(cell: &OnceLock<T>, open: impl FnOnce() -> Result<T, E>) -> Result<(), E> {
    if cell.get().is_none() {
        let value = open()?;
        cell.get_or_init(|| value);
    }
    Ok(())
}
