//! The corpora that a config can ask for by name.

use samesay_resources::{Store, resource};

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

pub(crate) struct NamedCorpus {
    name: &'static str,
    description: &'static str,
    pub language: &'static str,
    pub train: Part,
    pub test: Part,
}

static CORPORA: [NamedCorpus; 3] = [
    NamedCorpus {
        name: "msrp",
        description: "Microsoft Research Paraphrase Corpus: 4,076 training and 1,725 test pairs of news sentences (non-commercial)",
        language: "en",
        train: Part::Fetched("msrp/msr_paraphrase_train.txt"),
        test: Part::Fetched("msrp/msr_paraphrase_test.txt"),
    },
    NamedCorpus {
        name: "msrp-tokenised",
        description: "The pairs of msrp, split on punctuation and clitics as GLUE and SentEval ship them",
        language: "en",
        train: Part::Fetched("msrp-tokenised/msr_paraphrase_train.txt"),
        test: Part::Fetched("msrp-tokenised/msr_paraphrase_test.txt"),
    },
    NamedCorpus {
        name: "sample",
        description: "A small bundled set of model-written pairs, only for demonstration",
        language: "en",
        train: Part::Bundled("sample/train.tsv", samesay_data_sample::TRAIN),
        test: Part::Bundled("sample/test.tsv", samesay_data_sample::TEST),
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
