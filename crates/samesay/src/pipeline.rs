//! From raw text to analysed sentences, loading only what is needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;
use samesay_abstractions::{Analysis, Context, Language, Pair, Role};
use samesay_depparse::{Annotator, Builtin, BundledParser, ConlluFile, Depth, Model};
use samesay_features::{BatchMeasure, Need, Needs};
use samesay_learn::Matrix;
use samesay_lexicon::{Reading, Thesaurus};
use samesay_resources::{sha256, sha256_file};
use samesay_vectors::Vectors;

use crate::layout::Variant;
use crate::remembering::{Remembering, command_fingerprint};
use crate::setup::NO_VECTORS;
use crate::tuned::TunedEncoder;
use crate::{AnnotatorChoice, Environment, Error, FeatureTable, Layout, Setup, States, System};

/// A language with its annotator and lexicon.
pub struct Pipeline {
    /// The feature sets, store and progress.
    pub environment: Environment,
    /// The language of the text.
    pub language: Language,
    pub(crate) setup: Setup,
    /// The loaded model of each pretrained set.
    pub(crate) models: Mutex<BTreeMap<String, Arc<dyn BatchMeasure>>>,
    annotator: Box<dyn Annotator>,
    parser: Option<Arc<Model>>,
    thesaurus: OnceLock<Thesaurus>,
    vectors: OnceLock<Vectors>,
    /// Those of the parser and the thesaurus.
    checksums: [OnceLock<String>; 2],
}

impl Pipeline {
    /// Opens the annotator that `setup` names. The lexicon waits until a feature needs it.
    pub fn new(setup: Setup, environment: Environment) -> Result<Self, Error> {
        let mut language = Language::new(&setup.language)?;
        language.thesaurus = setup.lexicon.thesaurus.clone().unwrap_or(language.thesaurus);
        language.vectors = setup.lexicon.vectors.clone().or(language.vectors).filter(|source| source != NO_VECTORS);
        let chosen =
            setup.encoders.clone().by_purpose().map(|(purpose, name)| Some((purpose.to_owned(), name.take()?)));
        language.encoders.extend(chosen.into_iter().flatten());
        language.add_words(Role::Negation, setup.lexicon.negations.iter().map(|word| word.trim()));
        let parser = match &setup.annotator {
            AnnotatorChoice::Builtin { model: Some(path) } => Some(Arc::new(Model::open(&setup.folder.join(path))?)),
            AnnotatorChoice::Builtin { model: None } => language.parser.map(BundledParser::model),
            _ => None,
        };
        let annotator: Box<dyn Annotator> = match &setup.annotator {
            AnnotatorChoice::Builtin { .. } => Box::new(Builtin::new(language.tokenizer, parser.clone())),
            AnnotatorChoice::Conllu { files } => {
                Box::new(ConlluFile::open(&files.iter().map(|path| setup.folder.join(path)).collect::<Vec<_>>())?)
            }
            AnnotatorChoice::Command { command } => Box::new(Remembering::new(command, environment.cache.clone())),
        };
        let (thesaurus, vectors, checksums, models) = Default::default();
        Ok(Self { environment, language, setup, annotator, parser, thesaurus, vectors, checksums, models })
    }

    /// The columns of `system`, or why they cannot be computed here.
    pub fn layout(&self, system: &System) -> Result<Layout, Error> {
        Layout::new(system, self)
    }

    /// Whether the language and setup supply `need`.
    pub fn offers(&self, need: Need) -> bool {
        match need {
            Need::Lemmas | Need::AnyThesaurus => true,
            Need::ChosenVectors => {
                self.offers(Need::Vectors) && (self.setup.lexicon.vectors.is_some() || self.language.aligns_on_vectors)
            }
            Need::Tags | Need::Parse => {
                self.parser.is_some() || !matches!(self.setup.annotator, AnnotatorChoice::Builtin { .. })
            }
            Need::Thesaurus => !self.language.thesaurus.is_empty(),
            Need::SentenceEncoder => self.language.encoders.contains_key("embed"),
            Need::EntailmentModel => self.language.encoders.contains_key("nli"),
            Need::Vectors => self.language.vectors.is_some(),
        }
    }

    /// Annotates `texts` as deeply as `needs` asks.
    pub fn analyse(&self, texts: &[&str], needs: Needs) -> Result<Vec<Analysis>, Error> {
        let sentences = self.annotator.annotate(texts, self.depth(needs))?;
        Ok(sentences.into_par_iter().map(|sentence| Analysis::new(sentence, &self.language)).collect())
    }

    /// The columns of `layout` for each pair. Fitted sets take their state from `states`.
    pub fn features(&self, pairs: &[samesay_corpus::Pair], layout: &Layout, states: &States) -> Result<Matrix, Error> {
        FeatureTable::compute(self, pairs, &[layout])?.matrix(layout, states, &(0..pairs.len()).collect::<Vec<_>>())
    }

    /// Shows `look` each two of `texts` as a pair, with the annotations and lexicon that `layout` needs.
    pub fn map_pairs<T: Send>(
        &self,
        texts: &[&str],
        layout: &Layout,
        look: impl Fn(&Pair<'_>) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let (analyses, context) = (self.analyse(texts, layout.needs)?, self.context(&layout.variant, layout.needs)?);
        Ok(analyses.par_chunks_exact(2).map(|sides| look(&Pair::new([&sides[0], &sides[1]], context))).collect())
    }

    pub(crate) fn context<'a>(&'a self, variant: &'a Variant, needs: Needs) -> Result<Context<'a>, Error> {
        let (thesaurus, vectors) = (self.thesaurus(needs)?, self.vectors(needs)?);
        Ok(Context { language: &self.language, text: &variant.text, synonyms: variant.synonyms, thesaurus, vectors })
    }

    /// The built-in annotator, if the setup uses it and has weights for it.
    pub fn builtin(&self) -> Option<Builtin> {
        Some(Builtin::new(self.language.tokenizer, Some(self.parser.clone()?)))
    }

    /// Takes Hugging Face vectors from the commit that their recorded `checksum` names, if it names one.
    pub(crate) fn pin_vectors(&mut self, checksum: &str) {
        if let (Some(source), Some((commit, _))) = (&mut self.language.vectors, checksum.split_once('+')) {
            *source = format!("{}@{commit}", source.split('@').next().unwrap_or_default());
        }
    }

    /// Opens the thesaurus by the rules that give its recorded `checksum`. If none do, it is left unopened.
    pub(crate) fn restore_thesaurus(&mut self, checksum: &str) -> Result<(), Error> {
        for reading in [Reading::Current, Reading::FirstRelease] {
            let thesaurus = match self.open_thesaurus(reading) {
                Err(samesay_lexicon::Error::Empty { .. }) => continue,
                opened => opened.map_err(|error| Error::Thesaurus(error.into()))?,
            };
            if sha256(thesaurus.as_bytes()) != checksum {
                continue;
            }
            if reading == Reading::FirstRelease {
                let note = "this model was trained when unknown labels in its thesaurus counted as synonyms, \
                    and goes on reading it so; retrain it to leave them out";
                self.environment.progress.note(note);
            }
            self.thesaurus = thesaurus.into();
            self.checksums[1] = checksum.to_owned().into();
            break;
        }
        Ok(())
    }

    fn thesaurus(&self, needs: Needs) -> Result<Option<&Thesaurus>, Error> {
        let wanted =
            needs.contains(Need::Thesaurus) || (needs.contains(Need::AnyThesaurus) && self.offers(Need::Thesaurus));
        let opened = wanted.then(|| once(&self.thesaurus, || self.open_thesaurus(Reading::Current)));
        opened.transpose().map_err(|error| Error::Thesaurus(error.into()))
    }

    fn open_thesaurus(&self, reading: Reading) -> Result<Thesaurus, samesay_lexicon::Error> {
        let fold = |word: &str| self.language.fold(word).into_owned();
        Thesaurus::open_with(&self.language.thesaurus, &self.setup.folder, &fold, &self.environment.store, reading)
    }

    fn vectors(&self, needs: Needs) -> Result<Option<&Vectors>, Error> {
        let source = self
            .language
            .vectors
            .as_ref()
            .filter(|_| needs.contains(Need::Vectors) || needs.contains(Need::ChosenVectors));
        let open = |source| once(&self.vectors, || Vectors::open(source, &self.setup.folder, &self.environment.store));
        source.map(String::as_str).map(open).transpose().map_err(|error| Error::Vectors(error.into()))
    }

    /// The checksum or revision of every asset that `layout` brings in, by a name that holds no path.
    pub fn checksums(&self, layout: &Layout) -> Result<BTreeMap<String, String>, Error> {
        let needs = layout.needs;
        let mut checksums = BTreeMap::new();
        if let Some(parser) = self.parser.as_ref().filter(|_| self.depth(needs) > Depth::Tokens) {
            checksums.insert("parser".into(), self.checksums[0].get_or_init(|| sha256(parser.to_bytes())).clone());
        }
        if let AnnotatorChoice::Command { command } = &self.setup.annotator {
            checksums.insert("command".into(), sha256(command_fingerprint(command)));
        }
        if let AnnotatorChoice::Conllu { files } = &self.setup.annotator {
            for (path, number) in files.iter().map(|path| self.setup.folder.join(path)).zip(1..) {
                let checksum = sha256_file(&path).map_err(|source| Error::Read { path, source })?;
                checksums.insert(format!("conllu-{number}"), checksum);
            }
        }
        checksums.extend(self.thesaurus(needs)?.map(|thesaurus| {
            ("thesaurus".into(), self.checksums[1].get_or_init(|| sha256(thesaurus.as_bytes())).clone())
        }));
        checksums.extend(self.vectors(needs)?.map(|vectors| ("vectors".into(), vectors.checksum().into())));
        for set in layout.sets() {
            checksums.extend(self.model_of(set)?.map(|model| (format!("{} model", set.name), model.version().into())));
        }
        if let Some((source, _)) = &layout.finetune {
            checksums.insert("finetune model".into(), TunedEncoder::version(source)?);
        }
        Ok(checksums)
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

/// The value in `cell`, which `open` supplies the first time.
fn once<T, E>(cell: &OnceLock<T>, open: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    match cell.get() {
        Some(value) => Ok(value),
        None => open().map(|value| cell.get_or_init(|| value)),
    }
}
