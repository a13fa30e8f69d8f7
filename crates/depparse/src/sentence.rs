//! Annotated text, and the trait of whatever annotates it.

use compact_str::CompactString;

use crate::{Error, Morphology, Pos, Relation};

/// A word or punctuation mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// The token as [`Sentence::text`] spells it.
    pub form: CompactString,
    /// The dictionary form; the same as `form` until the token is tagged.
    pub lemma: CompactString,
    /// The part of speech.
    pub pos: Pos,
    /// The case and voice, where they are known.
    pub morphology: Morphology,
    /// The head's index in [`Sentence::tokens`]; `None` for a root or an unparsed token.
    pub head: Option<u32>,
    /// The relation to the head.
    pub relation: Relation,
    /// Whether white space, or the end of the text, follows.
    pub space_after: bool,
}

impl Token {
    /// An untagged, unparsed token.
    pub fn new(form: impl Into<CompactString>, space_after: bool) -> Self {
        let form = form.into();
        let lemma = form.clone();
        Token {
            form,
            lemma,
            pos: Pos::X,
            morphology: Morphology::default(),
            head: None,
            relation: Relation::Dep,
            space_after,
        }
    }
}

/// One annotated text. A text of several sentences has several roots.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    /// The text after [`normalize`](crate::normalize), and after the folding that
    /// [`Tokenizer::Russian`](crate::Tokenizer::Russian) adds.
    pub text: String,
    /// Its tokens, in order.
    pub tokens: Vec<Token>,
}

/// How much annotation a caller needs. Each depth includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    /// Tokens only.
    Tokens,
    /// Tags and lemmas.
    Tags,
    /// Heads and relations.
    Parse,
}

/// Turns texts into annotated sentences.
pub trait Annotator: Send + Sync {
    /// Gives one [`Sentence`] for each text, in order, even if a text is empty or holds several
    /// sentences. An annotator may fill in more than `depth` asks for.
    fn annotate(&self, texts: &[&str], depth: Depth) -> Result<Vec<Sentence>, Error>;
}
