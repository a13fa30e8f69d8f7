//! The model file: a 64-byte header, then seven sections, each as it is used in memory.
//!
//! The header holds the magic (16 bytes), the version (4), an XXH3 checksum of all that follows
//! it (8), the length of each section (4 each) and the dictionary that it needs (1), little-endian.

use std::{borrow::Cow, fs, path::Path};

use xxhash_rust::xxh3::xxh3_64;

use super::{Model, Tagging};
#[cfg(feature = "russian")]
use crate::russian::Disambiguator;
use crate::{
    Error, Relation,
    dictionary::Dictionary,
    lemmatizer::Lemmatizer,
    lexicon::Lexicon,
    parser::{Attacher, Labeller, Parser},
    perceptron::Weights,
    tagger::Tagger,
};

const MAGIC: &[u8; 16] = b"samesay parser\n\0";
/// Changes with the layout, the hashing or any feature template.
const VERSION: u32 = 1;
const SECTIONS: usize = 7;
/// The header's bytes after the checksum. They fill it up to a cache line, which aligns the rows.
const LENGTHS: usize = 36;

/// The header's byte for a model that needs no dictionary.
const NO_DICTIONARY: u8 = 0;
/// The byte for rumorph 0.5.0. Other readings need other weights, and so another value.
const RUSSIAN_DICTIONARY: u8 = 1;

type Section = Cow<'static, [u8]>;

impl Model {
    /// Reads a model file.
    pub fn open(path: &Path) -> Result<Model, Error> {
        let bytes = fs::read(path).map_err(|cause| Error::Read { path: path.into(), cause })?;
        Model::from_bytes(&bytes).map_err(|error| match error {
            Error::Model(problem) => Error::Model(format!("{} {problem}", path.display())),
            other => other,
        })
    }

    /// Copies a model from what [`Model::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, Error> {
        let (dictionary, sections) = sections(bytes)?;
        assemble(dictionary, sections.map(|section| section.to_vec().into())).ok_or_else(damaged)
    }

    /// Uses a model in place.
    pub fn from_static(bytes: &'static [u8]) -> Result<Model, Error> {
        let (dictionary, sections) = sections(bytes)?;
        assemble(dictionary, sections.map(Cow::Borrowed)).ok_or_else(damaged)
    }

    /// The contents of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (dictionary, [tagger, lexicon, lemmas], rules) = match &self.tagging {
            Tagging::Learned { lexicon, tagger, lemmatizer } => (
                NO_DICTIONARY,
                [tagger.0.as_bytes(), lexicon.0.as_bytes(), lemmatizer.dictionary.as_bytes()],
                lemmatizer.rules_text(),
            ),
            // Cases decide between lemmas, so their weights take the lemmatiser's place.
            #[cfg(feature = "russian")]
            Tagging::Russian(Disambiguator { tags, cases, common }) => {
                (RUSSIAN_DICTIONARY, [tags.as_bytes(), common.as_bytes(), cases.as_bytes()], String::new())
            }
        };
        let sections: [&[u8]; SECTIONS] = [
            tagger,
            self.parser.attacher.0.as_bytes(),
            self.parser.labeller.weights.as_bytes(),
            lexicon,
            lemmas,
            &self.parser.labeller.relations.map(|relation| relation as u8),
            rules.as_bytes(),
        ];
        let mut body: Vec<u8> = sections.iter().flat_map(|section| (section.len() as u32).to_le_bytes()).collect();
        body.push(dictionary);
        body.resize(LENGTHS, 0);
        body.extend(sections.concat());
        [&MAGIC[..], &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }
}

fn damaged() -> Error {
    Error::Model("is damaged or cut short".to_owned())
}

fn sections(bytes: &[u8]) -> Result<(u8, [&[u8]; SECTIONS]), Error> {
    let foreign = || Error::Model("is some other kind of file".to_owned());
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(foreign)?;
    let (&version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let version = u32::from_le_bytes(version);
    if version != VERSION {
        return Err(Error::Model(format!("has format {version}, and this program reads {VERSION}")));
    }
    let (&checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
    if u64::from_le_bytes(checksum) != xxh3_64(body) {
        return Err(damaged());
    }
    let (lengths, mut rest) = body.split_at_checked(LENGTHS).ok_or_else(damaged)?;
    let mut sections = [&[][..]; SECTIONS];
    for (section, &length) in sections.iter_mut().zip(lengths.as_chunks().0) {
        *section = rest.split_off(..u32::from_le_bytes(length) as usize).ok_or_else(damaged)?;
    }
    let dictionary = lengths[4 * SECTIONS];
    if dictionary == RUSSIAN_DICTIONARY && !cfg!(feature = "russian") {
        return Err(Error::NoRussian);
    }
    Ok((dictionary, sections))
}

fn assemble(dictionary: u8, sections: [Section; SECTIONS]) -> Option<Model> {
    let [tagger, attacher, labeller, lexicon, lemmas, relations, rules] = sections;
    let relations: Option<Vec<Relation>> =
        relations.iter().map(|&index| Relation::ALL.get(usize::from(index)).copied()).collect();
    let labeller = Labeller { weights: Weights::from_bytes(labeller)?, relations: relations?.try_into().ok()? };
    let tagging = match dictionary {
        NO_DICTIONARY => Tagging::Learned {
            lexicon: Lexicon(Dictionary::from_bytes(lexicon)?),
            tagger: Tagger(Weights::from_bytes(tagger)?),
            lemmatizer: Lemmatizer::from_parts(Dictionary::from_bytes(lemmas)?, &rules)?,
        },
        #[cfg(feature = "russian")]
        RUSSIAN_DICTIONARY => Tagging::Russian(Disambiguator {
            tags: Weights::from_bytes(tagger)?,
            cases: Weights::from_bytes(lemmas)?,
            common: Dictionary::from_bytes(lexicon)?,
        }),
        _ => return None,
    };
    Some(Model { tagging, parser: Parser { attacher: Attacher(Weights::from_bytes(attacher)?), labeller } })
}
