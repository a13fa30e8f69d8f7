//! The corpora that a config can ask for by name.

use samesay_resources::{Store, catalog, resource};

use crate::Error;
use crate::error::listed;
use crate::lines::Input;

/// Where a file of a named corpus comes from.
pub(crate) enum Part {
    /// The path of a resource.
    Fetched(&'static str),
    /// A name, and the text itself.
    Bundled(&'static str, &'static str),
}

/// What a named corpus is made from.
pub(crate) enum Contents {
    Pairs {
        train: Part,
        test: Part,
    },
    /// The catalog's files under these folders. Those that differ only in their last extension are a set.
    Translations(&'static [&'static str]),
}

pub(crate) struct NamedCorpus {
    name: &'static str,
    description: &'static str,
    pub language: &'static str,
    /// The column of its labels, if it has several and the user names none.
    pub label: Option<&'static str>,
    pub contents: Contents,
}

static CORPORA: &[NamedCorpus] = &[
    NamedCorpus {
        name: "msrp",
        description: "Microsoft Research Paraphrase Corpus: 4,076 training and 1,725 test pairs of news sentences (non-commercial)",
        language: "en",
        label: None,
        contents: Contents::Pairs {
            train: Part::Fetched("msrp/msr_paraphrase_train.txt"),
            test: Part::Fetched("msrp/msr_paraphrase_test.txt"),
        },
    },
    NamedCorpus {
        name: "msrp-tokenised",
        description: "The pairs of msrp, split on punctuation and clitics as GLUE and SentEval ship them",
        language: "en",
        label: None,
        contents: Contents::Pairs {
            train: Part::Fetched("msrp-tokenised/msr_paraphrase_train.txt"),
            test: Part::Fetched("msrp-tokenised/msr_paraphrase_test.txt"),
        },
    },
    NamedCorpus {
        name: "multiref",
        description: "Pairs built from four English translations of Indian-language and Spanish sentences: a stand-in for MTC",
        language: "en",
        label: None,
        contents: Contents::Translations(&["multiref-indian/", "multiref-fisher/"]),
    },
    NamedCorpus {
        name: "paraphraser",
        description: "ParaPhraser: 7,227 training and 1,924 gold pairs of Russian news headlines, in three classes",
        language: "ru",
        label: None,
        contents: Contents::Pairs {
            train: Part::Fetched("paraphraser/paraphrases.xml"),
            test: Part::Fetched("paraphraser/paraphrases_gold.xml"),
        },
    },
    NamedCorpus {
        name: "sample",
        description: "A small bundled set of model-written pairs, only for demonstration",
        language: "en",
        label: None,
        contents: Contents::Pairs {
            train: Part::Bundled("sample/train.tsv", samesay_data_sample::TRAIN),
            test: Part::Bundled("sample/test.tsv", samesay_data_sample::TEST),
        },
    },
    NamedCorpus {
        name: "sick",
        description: "SICK: 4,500 training and 4,927 test pairs of English captions, labelled for entailment (non-commercial)",
        language: "en",
        label: Some("entailment_judgment"),
        contents: Contents::Pairs {
            train: Part::Fetched("sick/SICK_train.txt"),
            test: Part::Fetched("sick/SICK_test_annotated.txt"),
        },
    },
    NamedCorpus {
        name: "stsb",
        description: "STS benchmark: 5,749 training and 1,379 test pairs, graded from 0 to 5. Some sentences are MSRP's",
        language: "en",
        label: None,
        contents: Contents::Pairs {
            train: Part::Fetched("stsb-multi-mt/stsb-en-train.csv"),
            test: Part::Fetched("stsb-multi-mt/stsb-en-test.csv"),
        },
    },
];

/// The name and description of each corpus that [`Source::Named`](crate::Source::Named) accepts.
pub fn named_corpora() -> impl Iterator<Item = (&'static str, &'static str)> {
    CORPORA.iter().map(|corpus| (corpus.name, corpus.description))
}

impl NamedCorpus {
    pub fn find(name: &str) -> Result<&'static Self, Error> {
        CORPORA.iter().find(|corpus| corpus.name == name).ok_or_else(|| Error::UnknownCorpus {
            name: name.to_owned(),
            choices: listed(named_corpora().map(|(name, _)| name)),
        })
    }
}

/// The sets of files of [`Contents::Translations`], in the catalog's order.
pub(crate) fn translation_sets(folders: &[&str]) -> Vec<Vec<Part>> {
    let paths = catalog().iter().map(|resource| resource.path);
    let paths: Vec<_> = paths.filter(|path| folders.iter().any(|folder| path.starts_with(folder))).collect();
    let stem = |path: &'static str| path.rsplit_once('.').map(|(stem, _)| stem);
    paths.chunk_by(|a, b| stem(a) == stem(b)).map(|set| set.iter().copied().map(Part::Fetched).collect()).collect()
}

impl Part {
    /// The content, under a name that is the same on every machine.
    pub fn open(&self, store: &Store) -> Result<Input, Error> {
        match *self {
            Self::Bundled(name, text) => Ok(Input::from_bytes(name, text.into())),
            Self::Fetched(path) => {
                let copy = Input::open(&store.fetch(resource(path)?)?)?;
                Ok(Input { name: path.to_owned(), ..copy })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiref_has_four_translators_for_two_files_of_seven_languages() {
        let Contents::Translations(folders) = NamedCorpus::find("multiref").unwrap().contents else { panic!() };
        assert_eq!(translation_sets(folders).iter().map(Vec::len).collect::<Vec<_>>(), [4; 14]);
    }
}
