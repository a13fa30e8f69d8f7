//! Dependency parsing in two steps: an unlabelled tree, then a label for each arc.
//!
//! The parser sees only [`Cue`]s, so any tagger can feed it.

mod attacher;
mod cue;
mod grammar;
mod labeller;
mod node;

pub(crate) use attacher::Attacher;
pub(crate) use cue::{Cue, Example};
pub(crate) use grammar::Grammar;
pub(crate) use labeller::Labeller;

use crate::Token;

pub(crate) struct Parser {
    pub(crate) attacher: Attacher,
    pub(crate) labeller: Labeller,
}

impl Parser {
    pub(crate) fn train(examples: &[Example], seed: u64) -> Self {
        let (attacher, labeller) = rayon::join(|| Attacher::train(examples, seed), || Labeller::train(examples, seed));
        Parser { attacher, labeller }
    }

    /// Sets the heads and relations of one sentence, whose first token has the index `offset`.
    pub(crate) fn parse(&self, cues: &[Cue], tokens: &mut [Token], offset: u32) {
        let tree = self.attacher.attach(cues);
        self.labeller.label(&tree, |at, relation| {
            tokens[at].head = tree[at].head.map(|head| head + offset);
            tokens[at].relation = relation;
        });
    }
}
