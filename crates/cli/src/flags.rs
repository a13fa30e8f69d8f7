//! Flags that several commands share.

use std::path::PathBuf;

use samesay::{AnnotatorChoice, LexiconChoice, Setup};
use samesay_corpus::{Column, Columns, ReadOptions};

/// How a file of pairs is read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading pairs")]
pub struct ReadFlags {
    /// The column of first sentences, by name or numbered from 1
    #[arg(long, value_name = "COLUMN")]
    text_a: Option<Column>,
    /// The column of second sentences
    #[arg(long, value_name = "COLUMN")]
    text_b: Option<Column>,
    /// The column of labels
    #[arg(long, value_name = "COLUMN")]
    label: Option<Column>,
    /// The column that identifies each pair
    #[arg(long, value_name = "COLUMN")]
    id: Option<Column>,
    /// The column of groups, whose pairs stay in one fold
    #[arg(long, value_name = "COLUMN")]
    group: Option<Column>,
    /// The file's encoding, such as windows-1251 [default: UTF-8, or what a byte order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
}

impl From<ReadFlags> for ReadOptions {
    fn from(ReadFlags { text_a, text_b, label, id, group, encoding }: ReadFlags) -> Self {
        Self { columns: Columns { text_a, text_b, label, id, group }, encoding }
    }
}

/// The language of the text, and the user's own resources for it.
#[derive(clap::Args)]
#[command(next_help_heading = "Language")]
pub struct LanguageFlags {
    /// The language of the text; `samesay list` shows the codes
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: String,
    /// A tagger and parser from `samesay parser train`
    #[arg(long, value_name = "FILE")]
    parser: Option<PathBuf>,
    /// Thesauri and word families, by name or file, with commas between them
    #[arg(long, value_name = "SOURCES", value_delimiter = ',')]
    thesaurus: Option<Vec<String>>,
    /// Word vectors: navec, a file or a Hugging Face model
    #[arg(long, value_name = "SOURCE")]
    vectors: Option<String>,
}

impl From<LanguageFlags> for Setup {
    fn from(flags: LanguageFlags) -> Self {
        Self {
            annotator: AnnotatorChoice::Builtin { model: flags.parser },
            lexicon: LexiconChoice { thesaurus: flags.thesaurus, vectors: flags.vectors },
            ..Self::new(flags.language)
        }
    }
}
