//! What can go wrong.

use std::{io, path::PathBuf};

use crate::Pos;

/// A failure to annotate, train, or read a model or treebank.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A tag is not a universal one.
    #[error("unknown part of speech `{0}`; use one of {tags}", tags = Pos::ALL.map(Pos::as_str).join(", "))]
    UnknownTag(String),
    /// CoNLL-U is malformed.
    #[error("{origin}, line {line}: {problem}")]
    Conllu {
        /// The file or command that it came from.
        origin: String,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// No ready parse has the text.
    #[error("the CoNLL-U files have no sentence {0:?}; add its parse under a `# text =` line")]
    MissingText(String),
    /// An external annotator failed.
    #[error("the annotator command `{command}` {problem}")]
    Command {
        /// The program and its arguments.
        command: String,
        /// What it did.
        problem: String,
    },
    /// Bytes are not a model that this version reads.
    #[error("the parser model {0}; make one with `samesay parser train`")]
    Model(String),
    /// Tags or a parse are asked of an annotator that only tokenises.
    #[error("tags and parses need a parser model; make one with `samesay parser train`")]
    NoModel,
    /// The Russian dictionary and parser were left out of the build.
    #[error("Russian needs samesay's cargo feature `russian`")]
    NoRussian,
    /// A treebank holds no tree.
    #[error("the treebank has no parsed sentence; give CoNLL-U with UPOS, HEAD and DEPREL filled")]
    EmptyTreebank,
}
