//! A word in a growing tree, with a summary of its dependents.

use super::{cue::Cue, grammar::Grammar};
use crate::{Pos, perceptron::mix};

/// Empty nodes after a sentence's own, so that looking ahead needs no check.
pub(super) const PADDING: usize = 4;

/// The dependents on one side of a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    /// The outermost one's word and tag.
    pub(super) word: u32,
    pub(super) tag: u8,
    /// The tag of the one before it.
    pub(super) inner_tag: u8,
    /// A bit for each tag among them.
    pub(super) tags: u32,
}

/// Every value is zero where there is no such word.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The word with its tag.
    pub(super) word: u32,
    /// The inflection with the tag.
    pub(super) form: u32,
    /// The other possible tags, with the tag.
    pub(super) class: u32,
    pub(super) tag: u8,
    /// The tags of the next two verbs, conjunctions or punctuation marks, which outline the rest
    /// of the clause.
    pub(super) outline: u16,
    pub(super) left: Side,
    pub(super) right: Side,
    /// The outermost adposition, conjunction or particle among the dependents.
    pub(super) marker: u32,
    /// The nearest auxiliary among them.
    pub(super) auxiliary: u32,
    /// The marker of the nearest marked dependent on the right.
    pub(super) complement: u32,
    pub(super) grammar: Grammar,
    /// A bit for each case among the dependents that have no marker.
    pub(super) governed: u8,
    pub(super) head: Option<u32>,
}

impl Node {
    #[inline(always)]
    fn is_any(&self, tags: &[Pos]) -> bool {
        tags.iter().fold(0u32, |set, &pos| set | 2 << pos as u8) >> self.tag & 1 != 0
    }
}

/// A node for each cue, then the padding.
pub(super) fn nodes(cues: &[Cue]) -> Vec<Node> {
    let node = |cue: &Cue| {
        let tag = cue.pos as u8 + 1;
        let tagged = |value: u32| (mix(u64::from(value) << 8, tag.into()) >> 32) as u32;
        let [word, form, class] = [cue.word, cue.inflection, cue.ambiguity].map(tagged);
        Node { word, form, class, tag, grammar: cue.grammar, ..Node::default() }
    };
    let mut nodes = Vec::with_capacity(cues.len() + PADDING);
    nodes.extend(cues.iter().map(node));
    let mut outline = 0;
    for node in nodes.iter_mut().rev() {
        node.outline = outline;
        let shapes_clause = node.is_any(&[Pos::Verb, Pos::Aux, Pos::Cconj, Pos::Sconj, Pos::Punct]);
        outline = if shapes_clause { outline << 8 | u16::from(node.tag) } else { outline };
    }
    nodes.extend([Node::default(); PADDING]);
    nodes
}

/// Adds an arc. A word's dependents must come complete, and from the inside out.
#[inline]
pub(super) fn link(nodes: &mut [Node], head: usize, dependent: usize) {
    nodes[dependent].head = Some(head as u32);
    let child = nodes[dependent];
    let parent = &mut nodes[head];
    let side = if dependent < head { &mut parent.left } else { &mut parent.right };
    let tags = side.tags | 1 << child.tag;
    *side = Side { word: child.word, tag: child.tag, inner_tag: side.tag, tags };
    if child.is_any(&[Pos::Adp, Pos::Sconj, Pos::Cconj, Pos::Part]) {
        parent.marker = child.word;
    }
    if child.is_any(&[Pos::Aux]) && parent.auxiliary == 0 {
        parent.auxiliary = child.word;
    }
    if child.marker == 0 {
        parent.governed |= 1 << child.grammar.case & !1;
    }
    if dependent > head && parent.complement == 0 {
        parent.complement = child.marker;
    }
}

/// A distance in words, exact when short.
pub(super) fn distance(a: usize, b: usize) -> u8 {
    [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 6, 7][a.abs_diff(b).min(11)]
}
