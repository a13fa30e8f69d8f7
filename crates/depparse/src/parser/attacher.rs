//! Unlabelled trees by greedy arc-hybrid transitions (Kuhlmann et al., 2011), trained with a
//! dynamic oracle (Goldberg and Nivre, 2013).

use super::{
    cue::{Cue, Example},
    node::{Node, distance, link, nodes},
};
use crate::{
    Pos, Token,
    perceptron::{Classes, Perceptron, Schedule, Weights, features, joined},
};

const SCHEDULE: Schedule = Schedule { rounds: 2, epochs: 12, margin: 40, dropout: 32, patience: 8, rows: 1 << 19 };

/// Moves the next word to the stack.
const SHIFT: usize = 0;
/// Makes the top of the stack a dependent of the next word.
const LEFT: usize = 1;
/// Makes the top of the stack a dependent of the word under it.
const RIGHT: usize = 2;

pub(crate) struct Attacher(pub(crate) Weights<4>);

impl Attacher {
    pub(super) fn train(examples: &[Example], seed: u64) -> Self {
        let tokens = examples.iter().map(|(cues, _)| cues.len()).sum();
        let perceptron = Perceptron::new(SCHEDULE, tokens, seed);
        Attacher(perceptron.train(examples.len(), |perceptron, lesson| {
            let (cues, gold) = &examples[lesson];
            let has_stop = gold.last().is_some_and(|token| token.pos == Pos::Punct);
            let length = gold.len() - usize::from(has_stop && perceptron.one_in(4));
            State::run(&cues[..length], |state, allowed| {
                let right = state.cheapest(&gold[..length], allowed);
                // It follows its own mistakes, to learn to recover from them.
                state.with_features(|features| perceptron.learn(features, allowed, right))
            });
        }))
    }

    /// A projective tree with one root.
    pub(super) fn attach(&self, cues: &[Cue]) -> Vec<Node> {
        State::run(cues, |state, allowed| state.with_features(|features| self.0.predict(features, allowed)))
    }
}

struct State {
    nodes: Vec<Node>,
    stack: Vec<usize>,
    next: usize,
    length: usize,
}

impl State {
    /// Builds a tree, asking `choose` wherever more than one transition is allowed.
    fn run(cues: &[Cue], mut choose: impl FnMut(&State, Classes) -> usize) -> Vec<Node> {
        let length = cues.len();
        let mut state = State { nodes: nodes(cues), stack: Vec::with_capacity(16), next: 0, length };
        while state.next < length || state.stack.len() > 1 {
            let transition = match state.stack.len() {
                0 => SHIFT,
                _ if state.next == length => RIGHT,
                depth => choose(&state, 1 << SHIFT | 1 << LEFT | Classes::from(depth > 1) << RIGHT),
            };
            if transition == SHIFT {
                state.stack.push(state.next);
                state.next += 1;
            } else {
                let head = if transition == LEFT { state.next } else { state.stacked(1) };
                let dependent = state.stacked(0);
                link(&mut state.nodes, head, dependent);
                state.stack.pop();
            }
        }
        state.nodes
    }

    /// The word at a depth of the stack, or an empty node.
    fn stacked(&self, depth: usize) -> usize {
        self.stack.iter().rev().nth(depth).copied().unwrap_or(self.length)
    }

    /// The allowed transitions that put the fewest true arcs out of reach. A non-projective
    /// tree leaves states where each loses some.
    fn cheapest(&self, gold: &[Token], allowed: Classes) -> Classes {
        let head = |at: usize| gold[at].head.map_or(self.length, |head| head as usize);
        let (top, next) = (self.stacked(0), self.next);
        let orphans = (next..self.length).filter(|&at| head(at) == top).count();
        let mut costs = [0; 3];
        costs[SHIFT] = self.stack.iter().filter(|&&at| head(at) == next).count()
            + usize::from(head(next) != top && self.stack.contains(&head(next)))
            // A word with others under it on the stack can no longer become the root.
            + usize::from(head(next) == self.length);
        costs[LEFT] = orphans + usize::from(head(top) > next || head(top) == self.stacked(1));
        costs[RIGHT] = orphans + usize::from(head(top) >= next);
        let options = (0..costs.len()).filter(|transition| allowed & 1 << transition != 0);
        let least = options.clone().map(|transition| costs[transition]).min();
        options.filter(|&transition| Some(costs[transition]) == least).map(|t| 1 << t).sum()
    }

    #[inline(always)]
    fn with_features(&self, decide: impl FnOnce(&[u32]) -> usize) -> usize {
        let features = self.features();
        if self.nodes[0].grammar.is_known() {
            decide(&joined::<_, _, 80>(features, self.grammar_features()))
        } else {
            decide(&features)
        }
    }

    /// Cases and agreement, for a model with a dictionary.
    fn grammar_features(&self) -> [u32; 18] {
        let [s0, s1, b0, b1] = [self.stacked(0), self.stacked(1), self.next, self.next + 1].map(|at| &self.nodes[at]);
        let [g0, g1, next, after] = [s0, s1, b0, b1].map(|node| &node.grammar);
        let (ahead, behind) = (g0.agreement(next), g0.agreement(g1));
        let tags = u32::from_le_bytes([s1.tag, s0.tag, b0.tag, 0]);
        features![
            [s0.form, b0.form],
            [s0.tag, b0.tag, ahead],
            [s0.form, b0.tag, ahead, s0.marker != 0],
            [s0.tag, b0.tag, g0.case, next.case],
            [s0.tag, b0.tag, g0.case, b0.governed],
            [s0.tag, b0.tag, next.cases, b0.marker != 0],
            [s0.word, next.case, b0.marker],
            [s0.tag, b0.tag, b1.tag, g0.agreement(after)],
            [tags, next.agreement(after), after.case],
            [s1.form, s0.form],
            [s1.tag, s0.tag, behind, s0.left.tag],
            [s1.tag, s0.tag, g1.case, g0.case],
            [s1.tag, s0.tag, g0.case, s1.governed],
            [s1.tag, s0.marker, g0.case],
            [s1.word, s0.marker, g0.case],
            [tags, ahead, behind],
            [tags, g1.case == g0.case, g0.case == next.case, g1.case == next.case],
            [tags, g0.case, next.kind, b0.marker != 0],
        ]
    }

    #[inline(always)]
    fn features(&self) -> [u32; 62] {
        let (top, under) = (self.stacked(0), self.stacked(1));
        let [s0, s1, s2] = [top, under, self.stacked(2)].map(|at| &self.nodes[at]);
        let [b0, b1, b2, b3] = [0, 1, 2, 3].map(|ahead| &self.nodes[self.next + ahead]);
        let before = |at: usize| self.nodes.get(at.wrapping_sub(1)).map_or(0, |node| node.tag);
        let (ahead, behind) = (distance(top, self.next), distance(top, under) * s1.tag.min(1));
        features![
            [s0.word],
            [s1.word],
            [b0.word],
            [b1.word],
            // The top of the stack and the next word.
            [s0.word, b0.word],
            [s0.word, b0.tag],
            [s0.tag, b0.word],
            [s0.form, b0.tag],
            [s0.tag, b0.form],
            [s0.tag, b0.tag, ahead],
            [s0.tag, b0.tag, b0.left.tags],
            [s0.tag, b0.tag, b0.left.word],
            [s0.tag, b0.tag, s0.left.tags],
            [s0.tag, b0.tag, s0.right.tags],
            [s0.tag, b0.tag, s0.left.word],
            [s0.tag, b0.tag, s0.right.word],
            [s0.tag, b0.tag, s0.marker, b0.marker],
            [s0.tag, b0.tag, b0.left.tag, b0.left.inner_tag],
            [s0.tag, b0.tag, before(self.next), self.nodes[top + 1].tag],
            [s0.tag, b0.form, b0.auxiliary],
            [s0.word, b0.marker, b0.left.tag],
            [s0.word, b0.tag, b0.left.tags],
            // What lies ahead.
            [s0.tag, b0.tag, b1.tag],
            [s0.word, b0.tag, b1.tag],
            [s0.tag, b0.word, b1.tag],
            [s0.tag, b0.tag, b1.word],
            [s0.tag, b0.tag, b1.form],
            [s0.tag, b0.tag, b1.tag, b2.tag],
            [s0.tag, b0.word, b1.tag, b2.tag],
            [s0.class, b0.tag],
            [s0.tag, b0.class],
            [b0.tag, b1.tag, b2.tag, b3.tag],
            [s0.tag, b0.tag, b0.outline],
            [s1.tag, s0.tag, b0.tag, b0.outline as u8],
            [s0.tag, b0.tag, b1.class],
            // The two words on top of the stack.
            [s1.word, s0.word],
            [s1.word, s0.tag],
            [s1.tag, s0.word],
            [s1.form, s0.tag],
            [s1.tag, s0.form],
            [s1.tag, s0.tag, behind],
            [s1.tag, s0.tag, s0.left.tags],
            [s1.tag, s0.tag, s0.left.word],
            [s1.tag, s0.tag, s1.left.tags],
            [s1.tag, s0.tag, s1.right.tags],
            [s1.tag, s0.tag, s1.right.word],
            [s1.tag, s0.tag, s1.marker, s0.marker],
            [s1.tag, s0.tag, s0.left.tag, s1.left.tag],
            [s1.word, s0.marker],
            [s1.tag, s0.form, s0.auxiliary],
            [s1.tag, s0.tag, before(top), s0.right.tag],
            // Both choices of head at once.
            [s1.tag, s0.tag, b0.tag],
            [s1.word, s0.tag, b0.tag],
            [s1.tag, s0.word, b0.tag],
            [s1.tag, s0.tag, b0.word],
            [s1.tag, s0.tag, b0.tag, b1.tag],
            [s1.tag, s0.tag, b0.tag, s0.marker],
            [s2.tag, s1.tag, s0.tag],
            [s2.tag, s1.tag, s0.tag, b0.word],
            [s2.word, s1.tag, s0.tag],
            [s0.word, s0.left.tags],
            [s0.word, s0.right.tags, s0.right.inner_tag],
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow_oracle(heads: &[Option<u32>]) -> Vec<Option<u32>> {
        let gold: Vec<Token> = heads.iter().map(|&head| Token { head, ..Token::new("w", true) }).collect();
        let cues =
            vec![Cue { word: 0, inflection: 0, ambiguity: 0, pos: Pos::X, grammar: Default::default() }; gold.len()];
        let tree = State::run(&cues, |state, allowed| state.cheapest(&gold, allowed).trailing_zeros() as usize);
        tree[..gold.len()].iter().map(|node| node.head).collect()
    }

    #[test]
    fn the_oracle_rebuilds_a_projective_tree() {
        let heads = [Some(1), Some(2), None, Some(2), Some(5), Some(3), Some(2)];
        assert_eq!(follow_oracle(&heads), heads);
    }

    #[test]
    fn the_oracle_loses_only_the_crossing_arc() {
        // "A man came who sang": the last word depends on "man", across the root.
        let heads = [Some(1), Some(2), None, Some(4), Some(1)];
        assert_eq!(follow_oracle(&heads)[..4], heads[..4]);
    }
}
