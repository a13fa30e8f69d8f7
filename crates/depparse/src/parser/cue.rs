//! What a tagger tells the parser.

use super::grammar::Grammar;
use crate::{Pos, Token};

/// What the parser knows of a token.
#[derive(Clone, Copy)]
pub(crate) struct Cue {
    /// A hash of the word, or one value for all rare words.
    pub(crate) word: u32,
    /// A hash of whatever shows its inflection: an ending, or a case from a dictionary.
    pub(crate) inflection: u32,
    /// A hash of the tags that it could have had, which hints at the tagger's mistakes.
    pub(crate) ambiguity: u32,
    pub(crate) pos: Pos,
    pub(crate) grammar: Grammar,
}

/// A training sentence: cues as noisy as those of unseen text, and the true tree.
pub(crate) type Example<'a> = (Vec<Cue>, &'a [Token]);
